perm_add_library(SparcPermCodeGen
  Pipeline.cpp PlantFaults.cpp PlantIRFaults.cpp SparcPermTarget.cpp
  SparcSemantics.cpp
  # What any LEON3 can use.
  Leon3/Addresses.cpp Leon3/Arguments.cpp Leon3/Branches.cpp Leon3/Carry.cpp
  Leon3/Compares.cpp Leon3/CostModel.cpp Leon3/Extensions.cpp
  Leon3/FillSlots.cpp Leon3/Finish.cpp Leon3/IRPass.cpp Leon3/InstrInfo.cpp
  Leon3/Invert.cpp Leon3/Layout.cpp Leon3/Lowering.cpp Leon3/Optimizer.cpp
  Leon3/Order.cpp Leon3/Parts.cpp Leon3/Region.cpp Leon3/Schedule.cpp
  Leon3/Selects.cpp Leon3/Shifts.cpp Leon3/Signs.cpp Leon3/Speculate.cpp
  Leon3/StateMachines.cpp Leon3/Strides.cpp Leon3/Subtarget.cpp Leon3/Timing.cpp
  Leon3/Window.cpp Leon3/WindowNotes.cpp
  # What needs permi.
  Perm/PermiInstrs.cpp Perm/Slide.cpp
  LINK PermCodeGen PermSparcHeaders PermSparcBackend PermVerifyTrial)
target_precompile_headers(SparcPermCodeGen PRIVATE
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h> <llvm/Target/TargetMachine.h>)
