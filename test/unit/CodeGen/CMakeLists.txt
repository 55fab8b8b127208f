perm_add_unittest(CodeGenTests GatherTest.cpp LINK PermCodeGen)
