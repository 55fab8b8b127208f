# Each folder adds its own files.
perm_add_library(PermCodeGen Options.cpp PermPass.cpp
  LINK PermCoalesce PermDataflow PermShuffle PermVerifyMachine LLVMCodeGen)
# The installed libraries have no assertions, and some of the code generator's
# classes change their layout with NDEBUG. Support/Assert.h has our assertions.
target_compile_definitions(PermCodeGen PUBLIC NDEBUG)
target_precompile_headers(PermCodeGen PRIVATE
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/IR/DebugInfoMetadata.h> <llvm/IR/Module.h>)

perm_add_subdirectories()
