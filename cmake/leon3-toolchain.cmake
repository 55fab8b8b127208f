# Builds a CMake project for the LEON3 with -mperm, and runs its tests on the model:
#   cmake --toolchain <prefix>/share/sparc-perm/leon3-toolchain.cmake ...
# <prefix> is an installation or the build folder.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR sparc)

get_filename_component(sparc_perm_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(sparc_perm_tools "${sparc_perm_prefix}/libexec/sparc-perm")
if(NOT EXISTS "${sparc_perm_tools}")
  set(sparc_perm_tools "${sparc_perm_prefix}")
endif()
if(NOT EXISTS "${sparc_perm_tools}/lib/sparc-perm")
  message(FATAL_ERROR "Use share/sparc-perm/leon3-toolchain.cmake of an installation "
                      "or of the build folder, not ${CMAKE_CURRENT_LIST_FILE}.")
endif()

# -mperm is part of the command, so that setting CMAKE_C_FLAGS does not drop it.
# -mno-perm in those flags does.
set(CMAKE_C_COMPILER "${sparc_perm_tools}/bin/clang" -mperm)
set(CMAKE_CXX_COMPILER "${sparc_perm_tools}/bin/clang++" -mperm)
set(CMAKE_ASM_COMPILER "${sparc_perm_tools}/bin/clang" -mperm)
find_program(CMAKE_AR sparc64-linux-gnu-ar REQUIRED)
find_program(CMAKE_RANLIB sparc64-linux-gnu-ranlib REQUIRED)
find_program(CMAKE_STRIP sparc64-linux-gnu-strip REQUIRED)

set(CMAKE_CROSSCOMPILING_EMULATOR "${sparc_perm_prefix}/bin/perm-sim" --fast --dir .
    CACHE STRING "The command that runs a LEON3 program")

# The host's libraries and headers are of no use to the guest.
list(APPEND CMAKE_FIND_ROOT_PATH "${sparc_perm_tools}/lib/sparc-perm")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
