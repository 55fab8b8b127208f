perm_add_library(PermModel
  Arch/Decoder.cpp
  Arch/Fpu.cpp
  Arch/Trap.cpp
  Check/Coherence.cpp
  Check/Lockstep.cpp
  Core/CodeCache.cpp
  Core/Engine.cpp
  Core/Fast/FastEngine.cpp
  Core/Ledger.cpp
  Core/Pipeline/DecodeUnit.cpp
  Core/Pipeline/Exception.cpp
  Core/Pipeline/LoadStoreUnit.cpp
  Core/Pipeline/Options.cpp
  Core/Pipeline/Pipeline.cpp
  Core/Pipeline/Tracer.cpp
  Core/Retirement.cpp
  Debug/DebugView.cpp
  Debug/GdbServer.cpp
  Debug/GdbStub.cpp
  Debug/Watchpoints.cpp
  Devices/Devices.cpp
  Devices/TimerUnit.cpp
  Devices/Uart.cpp
  Host/Files.cpp
  Host/Host.cpp
  Host/Sandbox.cpp
  Memory/DataCache.cpp
  Memory/InstructionCache.cpp
  Memory/Memory.cpp
  Memory/Port.cpp
  Memory/TagStore.cpp
  Memory/ZeroPages.cpp
  Report/CallGraph.cpp
  Report/Callgrind.cpp
  Report/Profile.cpp
  Report/Progress.cpp
  Report/Report.cpp
  System/Board.cpp
  System/Program.cpp
  System/Simulator.cpp
  System/SourceLines.cpp
  System/TiledDiagnosis.cpp
  System/TiledMachine.cpp
  Tiles/CoreLink.cpp
  Tiles/CoreRegisters.cpp
  Tiles/CoreSleep.cpp
  Tiles/DmaChannel.cpp
  Tiles/Level2.cpp
  Tiles/Options.cpp
  Tiles/Scheduler.cpp
  Trace/CommitLog.cpp
  Trace/Diagram.cpp
  Trace/Disassembler.cpp
  Trace/Kanata.cpp
  Trace/TableText.cpp
  LINK PermBinary PermEncoding LLVMDebugInfoDWARF LLVMObject LLVMSparcDesc
       LLVMSparcDisassembler LLVMSparcInfo)
target_include_directories(PermModel PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
# A fused multiply-add would round differently from the guest's two operations.
set_source_files_properties(Arch/Fpu.cpp PROPERTIES
  COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno")
