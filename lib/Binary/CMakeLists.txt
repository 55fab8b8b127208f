perm_add_library(PermBinary
  Digest.cpp Executable.cpp LineTable.cpp Operation.cpp Symbols.cpp
  LINK PermEncoding LLVMDebugInfoDWARF LLVMObject)
