# Rebuilds the parts of LLVM and clang that the patch series touches, and links
# the rest from the installed static libraries.

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

include(PermUpstream)

# What LLVM's own configuration would write for a SPARC-only cross compiler.
foreach(list IN ITEMS Targets:TARGET AsmPrinters:ASM_PRINTER
                      AsmParsers:ASM_PARSER Disassemblers:DISASSEMBLER)
  string(REGEX MATCH "(.*):(.*)" list "${list}")
  file(CONFIGURE OUTPUT "${generated}/llvm/Config/${CMAKE_MATCH_1}.def" CONTENT
       "LLVM_${CMAKE_MATCH_2}(Sparc)\n#undef LLVM_${CMAKE_MATCH_2}\n")
endforeach()
file(CONFIGURE OUTPUT "${generated}/llvm/Config/config.h" CONTENT [[
#include "llvm/Config/llvm-config.h"
#include <unistd.h>
]])
file(CONFIGURE OUTPUT "${generated}/llvm/Config/llvm-config.h" CONTENT [[
#include_next "llvm/Config/llvm-config.h"
#undef LLVM_NATIVE_ASMPARSER
#undef LLVM_NATIVE_ASMPRINTER
#undef LLVM_NATIVE_DISASSEMBLER
#undef LLVM_NATIVE_TARGET
#undef LLVM_DEFAULT_TARGET_TRIPLE
#define LLVM_DEFAULT_TARGET_TRIPLE "sparc-unknown-elf"
]])

# These folders come before the installed headers, some of which carry the
# distribution's patches. The installed libraries have no assertions, and some of
# LLVM's classes change their layout with NDEBUG.
add_library(PermUpstreamHeaders INTERFACE)
target_include_directories(PermUpstreamHeaders SYSTEM INTERFACE
  "${generated}" "${PERM_LLVM_SOURCE_DIR}/clang/include")
target_include_directories(PermUpstreamHeaders INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(PermUpstreamHeaders INTERFACE NDEBUG)

add_subdirectory(llvm)
add_subdirectory(clang)
add_subdirectory(CodeGen)
add_subdirectory(Plugins)
target_link_libraries(PermSparcBackend PUBLIC SparcPermCodeGen)
