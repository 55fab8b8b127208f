perm_add_library(PermModel
  Arch/Decoder.cpp
  Arch/Fpu.cpp
  Arch/Trap.cpp
  Check/Lockstep.cpp
  Debug/DebugView.cpp
  Debug/GdbServer.cpp
  Debug/GdbStub.cpp
  Engine/Engine.cpp
  Engine/FastEngine.cpp
  Engine/Ledger.cpp
  Engine/Observer.cpp
  Host/Host.cpp
  Host/Sandbox.cpp
  Pipeline/Control.cpp
  Pipeline/Options.cpp
  Pipeline/Probes.cpp
  Pipeline/Stages.cpp
  Report/Profile.cpp
  Report/Progress.cpp
  Report/Report.cpp
  Simulator.cpp
  System/Devices.cpp
  System/Memory.cpp
  System/Program.cpp
  System/TimerUnit.cpp
  Trace/CommitLog.cpp
  Trace/Diagram.cpp
  Trace/Disassembler.cpp
  Trace/Kanata.cpp
  Trace/TableText.cpp
  LINK PermEncoding LLVMObject LLVMSparcDesc LLVMSparcDisassembler
       LLVMSparcInfo)
target_include_directories(PermModel PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
# A fused multiply-add would round differently from the guest's two operations.
set_source_files_properties(Arch/Fpu.cpp PROPERTIES
  COMPILE_OPTIONS "-ffp-contract=off;-fno-math-errno")
