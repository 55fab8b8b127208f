# The SPARC back end with our hooks, and llc, llvm-mc and llvm-objdump.

set(sparc llvm/lib/Target/Sparc)
set(sparc_dir "${PERM_LLVM_SOURCE_DIR}/${sparc}")
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH ours)

file(GLOB descriptions "${sparc_dir}/*.td" "${ours}/*.td" "${ours}/CodeGen/*/*.td")
foreach(table IN ITEMS
    AsmMatcher:asm-matcher AsmWriter:asm-writer CallingConv:callingconv
    DAGISel:dag-isel DisassemblerTables:disassembler InstrInfo:instr-info
    MCCodeEmitter:emitter RegisterInfo:register-info
    SearchableTables:searchable-tables SubtargetInfo:subtarget)
  string(REGEX MATCH "(.*):(.*)" table "${table}")
  set(output "${generated}/SparcGen${CMAKE_MATCH_1}.inc")
  perm_tablegen("${output}" "${sparc_dir}/Sparc.td" -gen-${CMAKE_MATCH_2}
                INCLUDE "${sparc_dir}" "${ours}" DEPENDS ${descriptions})
  list(APPEND tables "${output}")
endforeach()
add_custom_target(perm-sparc-tables DEPENDS ${tables})

# Link this to include the patched back end's headers.
add_library(PermSparcHeaders INTERFACE)
target_include_directories(PermSparcHeaders SYSTEM INTERFACE "${sparc_dir}")
target_link_libraries(PermSparcHeaders INTERFACE PermUpstreamHeaders)
add_dependencies(PermSparcHeaders perm-sparc-tables)

perm_add_library(SparcPermMC ../MC/PermiInst.cpp
  LINK PermSparcHeaders PermEncoding LLVMMC LLVMMCDisassembler LLVMMCParser)
perm_add_library(SparcPermABI ../ABI/SoftFloatMarker.cpp
  LINK PermUpstreamHeaders LLVMAsmPrinter)

perm_add_upstream(PermSparcMC STATIC -O1 ${sparc}/*/*.cpp)
target_link_libraries(PermSparcMC PUBLIC SparcPermMC)
target_precompile_headers(PermSparcMC PRIVATE
  <llvm/MC/MCAsmInfo.h> <llvm/MC/MCContext.h> <llvm/MC/MCExpr.h>
  <llvm/MC/MCStreamer.h> <llvm/MC/MCSubtargetInfo.h> <llvm/MC/TargetRegistry.h>)

perm_add_upstream(PermSparcBackend STATIC -O1 ${sparc}/*.cpp)
target_link_libraries(PermSparcBackend PUBLIC
  PermSparcMC SparcPermABI LLVMCodeGen LLVMMIRParser LLVMSelectionDAG)
target_precompile_headers(PermSparcBackend PRIVATE
  <llvm/CodeGen/MachineFunctionPass.h> <llvm/CodeGen/MachineInstrBuilder.h>
  <llvm/CodeGen/MachineRegisterInfo.h> <llvm/CodeGen/SelectionDAG.h>
  <llvm/CodeGen/TargetInstrInfo.h> <llvm/CodeGen/TargetLowering.h>
  <llvm/IR/Module.h> <llvm/MC/TargetRegistry.h> <llvm/Target/TargetMachine.h>)

# As objects, these come before the installed library's members of the same names.
perm_add_upstream(PermExpressions OBJECT -O1 llvm/lib/MC/*.cpp)
target_link_libraries(PermSparcMC INTERFACE
  PermExpressions $<TARGET_OBJECTS:PermExpressions>)
perm_add_upstream(PermAllocators OBJECT -O1 llvm/lib/CodeGen/*.cpp)
target_link_libraries(PermSparcBackend INTERFACE
  PermAllocators $<TARGET_OBJECTS:PermAllocators>)

# The one file that knows the default target.
perm_add_upstream(PermDefaultTriple OBJECT -O0 llvm/lib/TargetParser/Host.cpp)
target_compile_options(PermDefaultTriple PRIVATE -include llvm/Config/config.h)
target_link_libraries(PermDefaultTriple PUBLIC LLVMTargetParser)

perm_add_upstream(PermLlc OBJECT -O0 llvm/tools/llc/*.cpp)
perm_add_upstream_tool(llc
  LINK PermLlc PermSparcBackend LLVMIRPrinter LLVMIRReader LLVMMIRParser LLVMPasses)

perm_add_upstream(PermLlvmMc OBJECT -O0 llvm/tools/llvm-mc/*.cpp)
perm_add_upstream_tool(llvm-mc LINK PermLlvmMc PermSparcMC)

perm_add_upstream(PermObjdump OBJECT -O0 llvm/tools/llvm-objdump/*.cpp)
foreach(options IN ITEMS ObjdumpOpts OtoolOpts)
  perm_tablegen("${generated}/${options}.inc"
    "${PERM_LLVM_SOURCE_DIR}/llvm/tools/llvm-objdump/${options}.td"
    -gen-opt-parser-defs)
  target_sources(PermObjdump PRIVATE "${generated}/${options}.inc")
endforeach()
target_precompile_headers(PermObjdump PRIVATE
  <llvm/DebugInfo/DWARF/DWARFContext.h> <llvm/Object/ELFObjectFile.h>
  <llvm/Object/Archive.h> <llvm/MC/MCSubtargetInfo.h>)
# It has a type of its own with the name of one in those headers.
set_source_files_properties("${PERM_LLVM_SOURCE_DIR}/llvm/tools/llvm-objdump/COFFDump.cpp"
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# The imported LLVMDebuginfod would bring the shared libLLVM with it.
find_package(CURL REQUIRED)
perm_add_upstream_tool(llvm-objdump MAIN llvm_objdump
  LINK PermObjdump PermSparcMC "${LLVM_LIBRARY_DIR}/libLLVMDebuginfod.a"
       CURL::libcurl LLVMDebugInfoBTF LLVMDebugInfoDWARF LLVMOption LLVMSymbolize)
