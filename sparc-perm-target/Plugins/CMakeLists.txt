# What plug-ins need: headers in include/sparc-perm of the build folder, a loader,
# and tools that export their symbols.

set(lib "${PROJECT_SOURCE_DIR}/lib")
set(sparc "${PERM_LLVM_SOURCE_DIR}/llvm/lib/Target/Sparc")
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH ours)

# Adds the files that match the patterns, under their paths in <root>.
macro(add_headers root)
  set(patterns ${ARGN})
  list(TRANSFORM patterns PREPEND "${root}/")
  file(GLOB found CONFIGURE_DEPENDS RELATIVE "${root}" ${patterns})
  foreach(name IN LISTS found)
    list(APPEND names "${name}")
    list(APPEND files "${root}/${name}")
  endforeach()
endmacro()

add_headers("${lib}" Coalesce/*.h Shuffle/*.h Support/*.h CodeGen/*.h
            CodeGen/Analysis/*.h CodeGen/Shuffle/Emit.h Verify/Machine/Checker.h)
add_headers("${ours}" CodeGen/Pipeline.h CodeGen/SparcPermTarget.h
            Plugins/Coalescer.h Plugins/Pass.h)
add_headers("${sparc}" *.h MCTargetDesc/*.h)
foreach(table IN ITEMS InstrInfo RegisterInfo SearchableTables SubtargetInfo)
  list(APPEND names SparcGen${table}.inc)
  list(APPEND files "${generated}/SparcGen${table}.inc")
endforeach()

set(include "${PROJECT_BINARY_DIR}/include/sparc-perm")
set(stamp "${generated}/Plugins/Stamp.h")
add_custom_command(OUTPUT "${stamp}"
  COMMAND "${CMAKE_COMMAND}" "-Dnames=${names}" "-Dfiles=${files}"
          "-Dinclude=${include}" "-Dstamp=${stamp}" "-Dversion=${PROJECT_VERSION}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/Headers.cmake"
  DEPENDS ${files} Headers.cmake Stamp.h.in perm-sparc-tables
  COMMENT "Collecting the headers for plug-ins" VERBATIM)
install(DIRECTORY "${include}" DESTINATION include)

perm_add_library(SparcPermPlugins Load.cpp "${stamp}"
  LINK PermSparcHeaders LLVMDemangle LLVMObject ${CMAKE_DL_LIBS})

target_sources(perm-llc PRIVATE LoadOption.cpp)
target_compile_definitions(PermLlc PRIVATE DONT_GET_PLUGIN_LOADER_OPTION)

# A plug-in may use what the tool does not. Of the libraries that plug-ins are
# made with, only these two would lose much in a static link.
function(link_whole tool library)
  target_link_options(${tool} PRIVATE
    "LINKER:--whole-archive,${LLVM_LIBRARY_DIR}/lib${library}.a,--no-whole-archive")
endfunction()
link_whole(perm-clang clangAnalysis)

foreach(tool IN ITEMS perm-llc perm-clang)
  link_whole(${tool} LLVMSupport)
  target_link_libraries(${tool} PRIVATE SparcPermPlugins)
  set_target_properties(${tool} PROPERTIES ENABLE_EXPORTS ON)
endforeach()
