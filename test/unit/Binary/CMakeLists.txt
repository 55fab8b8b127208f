perm_add_unittest(BinaryTests OperationTest.cpp LINK PermBinary PermModel)
