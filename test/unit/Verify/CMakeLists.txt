perm_add_unittest(VerifyTests DataflowTest.cpp TrialTest.cpp
  LINK PermDataflow PermVerifyTrial LLVMAsmParser)
