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
    return Ok;
  case 'D':
  case 'k':
    Sim.engine().clearBreakpoints();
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
  return "";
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

std::string GdbStub::stopReply() {
  if (LastStop == Stop::Exit)
    return "W" + hexDigits(Sim.engine().exitStatus() & 255, 2);
  if (Status == Session::Finished)
    return "X09";
  if (LastStop == Stop::Fault)
    return "S" + hexDigits(signalOf(Sim.engine().fault().Type), 2);
  if (LastHit)
    return "T05" + stopReasonOf(LastHit->On).str() + ":" +
           hexDigits(LastHit->Address) + ";";
  return WasInterrupted ? "S02" : "S05";
}

std::string GdbStub::resume(StringRef Address, bool SingleStep) {
  if (!Address.empty()) {
    uint32_t PC;
    if (!parseHex(Address, PC) || PC % 4)
      return Malformed;
    Sim.engine().state().PC = PC;
    Sim.engine().state().NPC = PC + 4;
  }
  // A fault stops the guest once, so that it can be looked at, and then ends
  // it.
  bool HadFaulted = LastStop == Stop::Fault;
  auto Remaining = [&] { return Limit - Sim.engine().instructions(); };
  do {
    LastStop = Sim.run(std::min(SingleStep ? 1 : Slice, Remaining()));
    LastHit = Watched.takeHit();
    WasInterrupted = LastStop == Stop::Limit && !SingleStep && !LastHit;
  } while (WasInterrupted && Remaining() && !WantsToStop());

  if (LastStop == Stop::Fault && !HadFaulted)
    Sim.engine().rewindToFault();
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
  Sim.engine().setBreakpoint(Address, Enabled);
  return Ok;
}
