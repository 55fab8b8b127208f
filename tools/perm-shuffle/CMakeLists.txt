perm_add_tool(perm-shuffle perm-shuffle.cpp Draw.cpp Report.cpp
  LINK PermNotation PermProof)
