perm_add_library(PermBinary Digest.cpp LineTable.cpp
  LINK LLVMDebugInfoDWARF LLVMObject)
