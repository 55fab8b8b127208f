//===- GdbStub.cpp - GDB's remote serial protocol -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Debug/GdbStub.h"
#include "Arch/Hex.h"
#include "Debug/DebugView.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <numeric>

using namespace llvm;
using namespace perm::model;

static constexpr char Ok[] = "OK", Malformed[] = "E16", BadAddress[] = "E0e",
                      NoRoom[] = "E1c";

static bool parseHex(StringRef Text, uint32_t &Value) {
  return !Text.getAsInteger(16, Value);
}

static uint8_t checksum(StringRef Text) {
  return std::accumulate(Text.bytes_begin(), Text.bytes_end(), 0U);
}

void GdbStub::receive(StringRef Bytes, function_ref<void(StringRef)> Send) {
  for (char C : Bytes) {
    if (Status != Session::Open)
      return;
    if (C == '$')
      Incoming.clear();
    if (Incoming.empty() && C != '$') {
      if (C == '-')
        Send(LastSent);
      continue;
    }
    Incoming += C;
    size_t Size = Incoming.size();
    if (Size <= MaxPacketSize + 4 && (Size < 4 || Incoming[Size - 3] != '#'))
      continue;

    std::string Whole = std::exchange(Incoming, "");
    StringRef Packet = StringRef(Whole).slice(1, Size - 3);
    uint32_t Sum;
    bool IsIntact = Whole[Size - 3] == '#' &&
                    parseHex(StringRef(Whole).take_back(2), Sum) &&
                    Sum == checksum(Packet);
    if (SendsAcks)
      Send(IsIntact ? "+" : "-");
    if (!IsIntact)
      continue;
    std::string Reply = answer(Packet);
    LastSent = "$" + Reply + "#" + hexDigits(checksum(Reply), 2);
    if (Packet != "k")
      Send(LastSent);
  }
}

/// An empty answer means that the packet is not supported.
std::string GdbStub::answer(StringRef Packet) {
  StringRef Rest = Packet.substr(1);
  uint32_t Number;
  switch (Packet.empty() ? '\0' : Packet.front()) {
  case '?':
    return stopReply();
  case 'g':
    return readRegisters();
  case 'G':
    return writeRegisters(Rest);
  case 'p':
    if (!parseHex(Rest, Number) || Number >= DebugView::RegCount)
      return Malformed;
    return hexDigits(DebugView(Sim).reg(Number));
  case 'P':
    return writeRegister(Rest);
  case 'm':
    return readMemory(Rest);
  case 'M':
    return writeMemory(Rest);
  case 'c':
  case 's':
    return resume(Rest, Packet.front() == 's');
  case 'C':
  case 'S':
    return resume(Rest.split(';').second, Packet.front() == 'S');
  case 'Z':
  case 'z':
    return setBreakpoint(Rest, Packet.front() == 'Z');
  case 'H':
    if (std::optional<unsigned> Core = coreOf(Rest.substr(1));
        Core && Rest.starts_with("g"))
      Sim.select(*Core);
    return Ok;
  case 'D':
  case 'k':
    for (unsigned Core = 0; Core < Sim.coreCount(); ++Core)
      Sim.engine(Core).clearBreakpoints();
    Watched.clear();
    Status = Packet.front() == 'D' ? Session::Detached : Session::Killed;
    return Ok;
  default:
    return query(Packet);
  }
}

std::string GdbStub::query(StringRef Packet) {
  if (Packet.starts_with("qSupported"))
    return "PacketSize=" + hexDigits(MaxPacketSize, 0) + ";QStartNoAckMode+";
  if (Packet == "QStartNoAckMode") {
    SendsAcks = false;
    return Ok;
  }
  return Sim.coreCount() > 1 ? queryThreads(Packet) : "";
}

static std::string threadOf(unsigned Core) { return hexDigits(Core + 1, 0); }

std::optional<unsigned> GdbStub::coreOf(StringRef Thread) const {
  uint32_t Number;
  if (!parseHex(Thread, Number) || Number - 1 >= Sim.coreCount() ||
      !Sim.hasStarted(Number - 1))
    return std::nullopt;
  return Number - 1;
}

std::string GdbStub::queryThreads(StringRef Packet) {
  if (Packet == "qC")
    return "QC" + threadOf(Sim.current());
  if (Packet == "qfThreadInfo") {
    std::vector<std::string> Threads;
    for (unsigned Core = 0; Core < Sim.coreCount(); ++Core)
      if (Sim.hasStarted(Core))
        Threads.push_back(threadOf(Core));
    return "m" + join(Threads, ",");
  }
  if (Packet == "qsThreadInfo")
    return "l";
  if (Packet.consume_front("qThreadExtraInfo,")) {
    std::optional<unsigned> Core = coreOf(Packet);
    if (!Core)
      return Malformed;
    return toHex(Sim.coreName(*Core) +
                 (Sim.engine(*Core).isAsleep() ? ", asleep" : ""));
  }
  if (Packet.consume_front("T"))
    return coreOf(Packet) ? Ok : Malformed;
  if (Packet == "vCont?")
    return "vCont;c;C;s;S";
  return Packet.consume_front("vCont;") ? resumeThreads(Packet) : "";
}

/// GDB names at most one thread first, and then what all others are to do.
std::string GdbStub::resumeThreads(StringRef Actions) {
  auto [First, Others] = Actions.split(';');
  auto [Action, Thread] = First.split(':');
  std::optional<unsigned> Core = coreOf(Thread);
  bool SingleStep = Action.starts_with_insensitive("s");
  if ((!SingleStep && !Action.starts_with_insensitive("c")) ||
      (!Core && !Thread.empty() && Thread != "-1"))
    return Malformed;
  if (Core)
    Sim.select(*Core);
  return resume("", SingleStep, /*Alone=*/Core && Others.empty());
}

/// GDB's own signal numbers.
static unsigned signalOf(Trap T) {
  constexpr unsigned Ill = 4, Abrt = 6, Fpe = 8, Bus = 10, Segv = 11;
  switch (T) {
  case Trap::InstructionAccess:
  case Trap::DataAccess:
    return Segv;
  case Trap::NotAligned:
    return Bus;
  case Trap::DivisionByZero:
  case Trap::FpException:
    return Fpe;
  case Trap::IllegalInstruction:
  case Trap::PrivilegedInstruction:
    return Ill;
  default:
    return Abrt;
  }
}

static StringRef stopReasonOf(Watchpoints::Kind On) {
  if (On == Watchpoints::Kind::Write)
    return "watch";
  return On == Watchpoints::Kind::Read ? "rwatch" : "awatch";
}

static bool hasFailed(Stop Why) {
  return Why == Stop::Fault || Why == Stop::Mismatch;
}

std::string GdbStub::stopReply() {
  if (LastStop == Stop::Exit)
    return "W" + hexDigits(Sim.engine().exitStatus() & 255, 2);
  if (Status == Session::Finished)
    return "X09";
  std::string Thread =
      Sim.coreCount() > 1 ? "thread:" + threadOf(Sim.current()) + ";" : "";
  std::string Kind = Thread.empty() ? "S" : "T";
  if (hasFailed(LastStop))
    return Kind + hexDigits(signalOf(FaultType), 2) + Thread;
  if (LastHit)
    return "T05" + stopReasonOf(LastHit->On).str() + ":" +
           hexDigits(LastHit->Address) + ";" + Thread;
  return Kind + (WasInterrupted ? "02" : "05") + Thread;
}

std::string GdbStub::resume(StringRef Address, bool SingleStep, bool Alone) {
  if (!Address.empty()) {
    uint32_t PC;
    if (!parseHex(Address, PC) || PC % 4)
      return Malformed;
    Sim.engine().state().PC = PC;
    Sim.engine().state().NPC = PC + 4;
  }
  // A fault stops the guest once, so that it can be looked at, and then ends
  // it.
  bool HadFaulted = hasFailed(LastStop);
  auto Remaining = [&] { return Limit - std::min(Limit, Sim.instructions()); };
  do {
    uint64_t Count = std::min(SingleStep ? 1 : Slice, Remaining());
    bool FollowsOne = SingleStep || (Alone && !Sim.engine().isAsleep());
    Alone &= FollowsOne;
    LastStop = FollowsOne ? Sim.runCurrent(Count, Alone) : Sim.run(Count);
    LastHit = Watched.takeHit();
    WasInterrupted = LastStop == Stop::Limit && !SingleStep && !LastHit;
  } while (WasInterrupted && Remaining() && !WantsToStop());

  if (hasFailed(LastStop) && !HadFaulted)
    FaultType = Sim.rewindToFault();
  else if (LastStop != Stop::Breakpoint &&
           (LastStop != Stop::Limit || !Remaining()))
    Status = Session::Finished;
  return stopReply();
}

std::string GdbStub::readRegisters() {
  std::string Hex;
  for (unsigned R = 0; R < DebugView::RegCount; ++R)
    Hex += hexDigits(DebugView(Sim).reg(R));
  return Hex;
}

std::string GdbStub::writeRegisters(StringRef Hex) {
  if (Hex.size() != size_t(8) * DebugView::RegCount || !all_of(Hex, isHexDigit))
    return Malformed;
  bool Accepted = true;
  for (unsigned R = 0; R < DebugView::RegCount; ++R) {
    uint32_t Value = 0;
    parseHex(Hex.substr(size_t(8) * R, 8), Value);
    Accepted &= DebugView(Sim).setReg(R, Value);
  }
  return Accepted ? Ok : Malformed;
}

std::string GdbStub::writeRegister(StringRef Assignment) {
  auto [Name, Hex] = Assignment.split('=');
  uint32_t R, Value;
  return parseHex(Name, R) && R < DebugView::RegCount && Hex.size() == 8 &&
                 parseHex(Hex, Value) && DebugView(Sim).setReg(R, Value)
             ? Ok
             : Malformed;
}

static bool parsePair(StringRef Text, uint32_t &First, uint32_t &Second) {
  auto [Left, Right] = Text.split(',');
  return parseHex(Left, First) && parseHex(Right, Second);
}

std::string GdbStub::readMemory(StringRef Range) {
  uint32_t Address, Length;
  if (!parsePair(Range, Address, Length))
    return Malformed;
  std::vector<uint8_t> Data = DebugView(Sim).read(
      Address, std::min<uint32_t>(Length, MaxPacketSize / 2));
  return Data.empty() ? BadAddress : toHex(Data, /*LowerCase=*/true);
}

std::string GdbStub::writeMemory(StringRef RangeAndData) {
  auto [Range, Hex] = RangeAndData.split(':');
  uint32_t Address, Length;
  std::string Data;
  if (!parsePair(Range, Address, Length) ||
      Hex.size() != 2 * uint64_t(Length) || !tryGetFromHex(Hex, Data))
    return Malformed;
  return DebugView(Sim).write(Address, arrayRefFromStringRef(Data))
             ? Ok
             : BadAddress;
}

std::string GdbStub::setBreakpoint(StringRef Arguments, bool Enabled) {
  auto [Type, Place] = Arguments.split(',');
  std::optional<Watchpoints::Kind> On =
      StringSwitch<std::optional<Watchpoints::Kind>>(Type)
          .Case("2", Watchpoints::Kind::Write)
          .Case("3", Watchpoints::Kind::Read)
          .Case("4", Watchpoints::Kind::Access)
          .Default(std::nullopt);
  if (!On && Type != "0" && Type != "1")
    return "";
  uint32_t Address, Length;
  if (!parsePair(Place, Address, Length) || (On && !Length))
    return Malformed;
  if (On) {
    if (Enabled)
      return Watched.insert({*On, Address, Length}) ? Ok : NoRoom;
    Watched.remove({*On, Address, Length});
    return Ok;
  }
  if (!Sim.memory().contains(Address) || Address % 4)
    return BadAddress;
  for (unsigned Core = 0; Core < Sim.coreCount(); ++Core)
    Sim.engine(Core).setBreakpoint(Address, Enabled);
  return Ok;
}
