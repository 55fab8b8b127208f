perm_add_unittest(VerifyTests DataflowTest.cpp LINK PermDataflow)
