find_library(PERM_Z3 z3 REQUIRED)
perm_add_library(PermCoalesceArchive
  Problem.cpp Registry.cpp Webs.cpp
  # The coalescers.
  Optimal.cpp
  Recolor.cpp
  Refine.cpp
  Scan.cpp
  LINK PermShuffle "${PERM_Z3}")

# A coalescer registers itself and nothing names it, so the linker must be told
# to keep it.
add_library(PermCoalesce INTERFACE)
target_link_libraries(PermCoalesce INTERFACE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,PermCoalesceArchive>")
