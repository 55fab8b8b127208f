# clang. A new option shifts the ids of all the others, so each file that names
# an option is rebuilt: the driver and three files of the front end.

set(clang_dir "${PERM_LLVM_SOURCE_DIR}/clang")

perm_tablegen("${generated}/clang/Driver/Options.inc"
  "${clang_dir}/include/clang/Driver/Options.td" -gen-opt-parser-defs
  INCLUDE "${clang_dir}/include")
add_custom_target(perm-clang-options DEPENDS "${generated}/clang/Driver/Options.inc")

file(CONFIGURE OUTPUT "${generated}/clang/Config/config.h" CONTENT [[
#include_next "clang/Config/config.h"
#undef CLANG_ENABLE_ARCMT
#undef CLANG_ENABLE_STATIC_ANALYZER
#define CLANG_ENABLE_ARCMT 0
#define CLANG_ENABLE_STATIC_ANALYZER 0
]])

add_library(PermClangHeaders INTERFACE)
target_include_directories(PermClangHeaders SYSTEM INTERFACE "${clang_dir}/lib/Driver")
target_link_libraries(PermClangHeaders INTERFACE PermUpstreamHeaders)
add_dependencies(PermClangHeaders perm-clang-options)

add_library(SparcPermDriver OBJECT
  ../ABI/HardFloat.cpp
  ../ABI/LongDouble.cpp ../Driver/Allocators.cpp ../Driver/CxxLibraries.cpp
  ../Driver/LeonToolChain.cpp ../Driver/LinkChecks.cpp ../Driver/Linker.cpp
  ../Driver/PermOptions.cpp ../Driver/Width.cpp)
target_link_libraries(SparcPermDriver PRIVATE PermClangHeaders PermEncoding)

target_sources(SparcPermDriver PRIVATE ../Driver/Threads.cpp)

# The front-end plug-in of -mtiles.
add_library(SparcPermTiles OBJECT
  ../Tiles/Closure.cpp ../Tiles/Plugin.cpp ../Tiles/Types.cpp)
target_link_libraries(SparcPermTiles PRIVATE PermClangHeaders perm-settings)
target_compile_options(SparcPermTiles PRIVATE -O0)

perm_add_upstream(PermClangDriver OBJECT -O0
  clang/lib/Driver/*.cpp clang/lib/Driver/ToolChains/*.cpp
  clang/lib/Driver/ToolChains/Arch/*.cpp)
target_link_libraries(PermClangDriver PRIVATE PermClangHeaders)
target_precompile_headers(PermClangDriver PRIVATE
  <clang/Driver/Compilation.h> <clang/Driver/Driver.h>
  <clang/Driver/DriverDiagnostic.h> <clang/Driver/Options.h>
  <clang/Driver/SanitizerArgs.h> <clang/Driver/ToolChain.h>
  <clang/Basic/CodeGenOptions.h> <llvm/Option/ArgList.h>
  <llvm/ProfileData/InstrProf.h> <llvm/Support/Path.h>
  <llvm/Support/VirtualFileSystem.h>)

perm_add_upstream(PermClangFrontend OBJECT -O0
  clang/lib/Basic/Targets/Sparc.cpp
  clang/lib/CodeGen/Targets/Sparc.cpp
  clang/lib/Frontend/CompilerInvocation.cpp
  clang/lib/Frontend/CreateInvocationFromCommandLine.cpp
  clang/lib/FrontendTool/ExecuteCompilerInvocation.cpp
  clang/tools/driver/*.cpp)
target_link_libraries(PermClangFrontend PRIVATE PermClangHeaders)
target_include_directories(PermClangFrontend PRIVATE "${clang_dir}/lib/Basic")
set_source_files_properties("${clang_dir}/lib/CodeGen/Targets/Sparc.cpp"
  PROPERTIES INCLUDE_DIRECTORIES "${clang_dir}/lib/CodeGen")

# By path: clang's imported targets would bring the shared libLLVM with them.
set(installed
  clangFrontendTool clangCodeGen clangExtractAPI clangRewriteFrontend
  clangInstallAPI clangIndex clangFrontend clangParse clangSerialization
  clangSema clangAPINotes clangAnalysis clangEdit clangASTMatchers clangAST
  clangRewrite clangLex clangSupport clangBasic)
list(TRANSFORM installed REPLACE ".+" "${LLVM_LIBRARY_DIR}/lib\\0.a")
list(JOIN installed "," installed)
perm_add_upstream_tool(clang MAIN clang
  LINK SparcPermDriver SparcPermTiles
       PermClangDriver PermClangFrontend PermSparcBackend
       "$<LINK_GROUP:RESCAN,${installed}>"
       LLVMCoverage LLVMDebugInfoDWARF LLVMExtensions LLVMFrontendDriver LLVMFrontendHLSL
       LLVMFrontendOpenMP LLVMIRPrinter LLVMLTO LLVMOption LLVMPasses
       LLVMTextAPIBinaryReader LLVMWindowsDriver)
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
file(CREATE_LINK clang "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang++" SYMBOLIC)

# Of clang's own headers, those that are not another processor's.
set(headers "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include")
file(GLOB standard "${headers}/std*.h" "${headers}/__std*.h")
set(named float.h inttypes.h iso646.h limits.h tgmath.h unwind.h varargs.h)
list(TRANSFORM named PREPEND "${headers}/")
file(COPY ${standard} ${named}
     DESTINATION "${PROJECT_BINARY_DIR}/lib/clang/${LLVM_VERSION_MAJOR}/include")
