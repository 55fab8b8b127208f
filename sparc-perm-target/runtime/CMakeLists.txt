# The sysroot: headers, the linker script, and the libraries in each flavour.
# This folder is also a project of its own, for a sysroot from another clang or
# with other flags; see docs/runtime.md.

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(sparc-perm-runtime LANGUAGES NONE)
  if(NOT EXISTS "${PERM_CLANG}" OR NOT EXISTS "${PERM_LLVM_SOURCE_DIR}")
    message(FATAL_ERROR "Set PERM_CLANG to a compiler and PERM_LLVM_SOURCE_DIR "
                        "to llvm-project, both as absolute paths.")
  endif()
  set(clang "${PERM_CLANG}")
  set(clang_dependency "${PERM_CLANG}")
else()
  set(clang "$<TARGET_FILE:perm-clang>")
  set(clang_dependency perm-clang)
endif()

set(PERM_RUNTIME_FLAVOURS plain perm control CACHE STRING
    "The flavours of the libraries to build")
option(PERM_RUNTIME_UNTUNED "Also build the libraries for -mperm -mno-leon3-tune" OFF)
set(PERM_RUNTIME_FLAGS "" CACHE STRING
    "A list of further back-end flags for every flavour but plain")
set(flavours ${PERM_RUNTIME_FLAVOURS})
if(PERM_RUNTIME_UNTUNED)
  list(APPEND flavours perm-untuned control-untuned)
endif()
set(PERM_RUNTIME_WIDTHS "" CACHE STRING
    "Also build the libraries for these values of -mperm-width")
foreach(width IN LISTS PERM_RUNTIME_WIDTHS)
  if(NOT width MATCHES "^[2-4]$")
    message(FATAL_ERROR "PERM_RUNTIME_WIDTHS needs numbers from 2 to 4, as in "
                        "'2;3', not '${PERM_RUNTIME_WIDTHS}'")
  endif()
  list(APPEND flavours perm-width${width})
endforeach()
list(REMOVE_DUPLICATES flavours)
find_program(PERM_LLVM_AR NAMES llvm-ar-19 llvm-ar REQUIRED)
find_program(PERM_LLVM_OBJCOPY NAMES llvm-objcopy-19 llvm-objcopy REQUIRED)

set(sysroot "${PROJECT_BINARY_DIR}/lib/sparc-perm")
configure_file(leon3.ld "${sysroot}/leon3.ld" COPYONLY)

include(cmake/Libraries.cmake)
include(cmake/NewlibSource.cmake)
include(cmake/Newlib.cmake)
include(cmake/CompilerRT.cmake)

set(own_flags -Wall -Wextra -Wno-unused-parameter
    "-I${CMAKE_CURRENT_SOURCE_DIR}/../../fpga-model" ${profile_flags})

# Adds to <library> each source file of our <folder>.
function(add_own_folder library folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.S)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_member(${library} ${name} "${source}" ${own_flags} ${ARGN})
  endforeach()
endfunction()

# Adds a <source> of ours that is compiled once for each float ABI.
function(add_own_for_each_abi library source)
  cmake_path(GET source STEM name)
  foreach(abi hard soft)
    add_member_for(${abi} ${library} ${name} "${source}" ${own_flags} ${ARGN})
  endforeach()
endfunction()

add_own_for_each_abi(crt0 crt0.S)
add_own_for_each_abi(libm fpu/Environment.c)
add_own_for_each_abi(libleon3 fpu/Interrupt.S)
add_member_for(hard libm SquareRoot fpu/SquareRoot.c ${own_flags})
add_member_for(soft libclang_rt.builtins SoftFloat fpu/SoftFloat.S)
foreach(name Compare Copy Fill Search)
  add_member(libc ${name} assembly/${name}.S)
endforeach()
add_member(libclang_rt.builtins Integers assembly/Integers.S)
add_own_folder(libleon3 leon3)
add_own_folder(libleon3 posix -D_GNU_SOURCE)
add_own_folder(libclang_rt.builtins abi)
add_own_folder(libc libc)
set(own_math_flags -fno-builtin -ffp-contract=off)
add_own_folder(libm libm ${own_math_flags})
add_member(libm ErrnoFloat libm/Errno.c ${own_flags} ${own_math_flags} -DFOR_FLOAT)

add_sysroot_target(perm-runtime crt0 libc libm libleon3 libclang_rt.builtins)

if(IS_DIRECTORY "${PERM_LLVM_SOURCE_DIR}/libcxx")
  include(cmake/Cxx.cmake)
  include(cmake/Threads.cmake)
endif()
