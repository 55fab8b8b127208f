perm_add_library(SparcPermCodeGen
  Pipeline.cpp PlantFaults.cpp SparcPermTarget.cpp SparcSemantics.cpp
  # What any LEON3 can use.
  Leon3/FillSlots.cpp
  # What needs permi.
  Perm/PermiInstrs.cpp
  LINK PermCodeGen PermSparcHeaders PermSparcMC)
target_precompile_headers(SparcPermCodeGen PRIVATE
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h> <llvm/Target/TargetMachine.h>)
