perm_add_library(PermVerifyMachine FlowChecker.cpp OrderChecker.cpp RewriteChecker.cpp
  LINK LLVMCodeGen)
# As the installed libraries were built.
target_compile_definitions(PermVerifyMachine PUBLIC NDEBUG)
