perm_add_library(PermVerifyTrial Inputs.cpp Interpreter.cpp Memory.cpp
  Promises.cpp TrialChecker.cpp
  LINK LLVMAnalysis)
# As the installed libraries were built.
target_compile_definitions(PermVerifyTrial PUBLIC NDEBUG)
