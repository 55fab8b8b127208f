# The part that the compiler links.
perm_add_library(PermStatsSchema Schema.cpp)

perm_add_library(PermStats
  Input.cpp Libraries.cpp Profile.cpp Records.cpp Shape.cpp Sources.cpp
  Table.cpp Views.cpp
  LINK PermNotation PermStatsSchema)
# std::stable_sort of libstdc++ 12 warns about itself under Clang 19.
target_compile_options(PermStats PRIVATE -Wno-deprecated-declarations)
