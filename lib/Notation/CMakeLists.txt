perm_add_library(PermNotation
  Dot.cpp Explain.cpp InputFile.cpp Text.cpp Tool.cpp
  LINK PermShuffle)
