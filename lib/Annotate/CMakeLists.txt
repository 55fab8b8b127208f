perm_add_library(PermAnnotate
  Bound.cpp BoundReport.cpp Build.cpp Comparison.cpp Drawing.cpp Html.cpp
  Listing.cpp Movs.cpp Readers.cpp Text.cpp
  LINK PermBinary PermStats)
