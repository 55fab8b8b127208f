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
find_program(PERM_LLVM_AR NAMES llvm-ar-19 llvm-ar REQUIRED)

set(sysroot "${PROJECT_BINARY_DIR}/lib/sparc-perm")
configure_file(leon3.ld "${sysroot}/leon3.ld" COPYONLY)

include(cmake/Libraries.cmake)
include(cmake/Newlib.cmake)

set(own_flags -Wall -Wextra -Wno-unused-parameter
    "-I${CMAKE_CURRENT_SOURCE_DIR}/../../fpga-model")
add_member(crt0 crt0 crt0.S ${own_flags})
file(GLOB sources CONFIGURE_DEPENDS leon3/*.c leon3/*.S)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_member(libleon3 ${name} "${source}" ${own_flags})
endforeach()

# What clang calls on a V8 with an FPU. Software floating point is left out, so
# that an object of that ABI fails to link.
foreach(name
    ashldi3 ashrdi3 lshrdi3 muldi3 negdi2 cmpdi2 ucmpdi2
    divdi3 moddi3 udivdi3 umoddi3 divmoddi4 udivmoddi4 mulosi4 mulodi4
    bswapsi2 bswapdi2 clzsi2 clzdi2 ctzsi2 ctzdi2 ffssi2 ffsdi2
    paritysi2 paritydi2 popcountsi2 popcountdi2
    fixsfdi fixdfdi fixunssfdi fixunsdfdi
    floatdisf floatdidf floatundisf floatundidf
    extendhfsf2 truncsfhf2 truncdfhf2
    powisf2 powidf2 mulsc3 muldc3 divsc3 divdc3 int_util)
  add_member(libclang_rt.builtins ${name}
             "${PERM_LLVM_SOURCE_DIR}/compiler-rt/lib/builtins/${name}.c"
             -w -fno-builtin)
endforeach()

add_sysroot_target(perm-runtime libc libm libleon3 libclang_rt.builtins)
