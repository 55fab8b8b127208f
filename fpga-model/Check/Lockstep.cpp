//===- Lockstep.cpp - Checks the pipeline against the fast engine ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Lockstep.h"
#include "Arch/Hex.h"
#include "Trace/CommitLog.h"
#include "Trace/TableText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace perm::model;

bool Lockstep::ReplayBus::read(uint32_t Address, uint64_t, uint32_t &Value) {
  if (!Made || !Made->ReadMask || (Made->Address & ~3U) != Address)
    return false;
  Value = Made->ReadData << (8 * ((4 - Made->size() - Made->Address) & 3));
  return true;
}

bool Lockstep::ReplayBus::write(uint32_t Address, uint64_t, uint32_t) {
  return Made && Made->WriteMask && (Made->Address & ~3U) == Address;
}

bool Lockstep::ReplayBus::load(uint32_t Address, unsigned, uint64_t,
                               uint64_t &Value) {
  Value = Made ? Made->ReadData : 0;
  return Made && Made->ReadMask && Made->Address == Address;
}

bool Lockstep::ReplayBus::store(uint32_t Address, unsigned, uint64_t,
                                uint64_t) {
  return Made && Made->WriteMask && Made->Address == Address;
}

Lockstep::Lockstep(Pipeline &Checked, Memory &Ram, std::unique_ptr<Memory> Copy,
                   ZeroPages CodePages, const Program &Loaded,
                   const MemoryOptions &Options)
    : Checked(Checked), Ram(Ram), Copy(std::move(Copy)), Loaded(Loaded),
      Reference({{this->Copy ? *this->Copy : Ram, Replay, Arbiter,
                  this->Copy ? nullptr : &Replay},
                 std::move(CodePages),
                 Checked.state().Windows,
                 Checked.state().Index,
                 Checked.code().PermiWidth},
                Options) {}

void Lockstep::differ(uint32_t PC, const Twine &What, const Twine &Got,
                      const Twine &Wanted) {
  if (!Checked.mismatch().empty())
    return;
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "the engines differ at pc " << Loaded.describe(PC) << ", in cycle "
     << Checked.cycles() << "\n  " << What << ": " << Got
     << " in the pipeline, " << Wanted << " in the reference\n"
     << "the pipeline's last instructions:\n";
  CommitLog Printer(OS);
  uint64_t First = RecentCount - std::min<uint64_t>(RecentCount, Recent.size());
  for (uint64_t N = First; N <= RecentCount; ++N) {
    if (LastTrap != Trap::None && N == LastTrapCount)
      Printer.trapped(LastTrap, LastTrapPC);
    if (N < RecentCount)
      Printer.retired(Recent[N % Recent.size()]);
  }
  printTable(OS, Checked.unit(), Checked.state());
  Checked.reportMismatch(StringRef(Text).rtrim().str());
}

void Lockstep::differ(uint32_t PC, const Twine &What, uint32_t Got,
                      uint32_t Wanted) {
  differ(PC, What, hex(Got), hex(Wanted));
}

static std::string outcomeOf(Trap T) {
  return T == Trap::None ? "no trap" : describe(T);
}

static std::string textOf(const MemoryAccess &A) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (A.ReadMask)
    OS << "read " << format_hex(A.ReadData, 2 + 2 * A.size()) << ' ';
  if (A.WriteMask)
    OS << "wrote " << format_hex(A.WriteData, 2 + 2 * A.size()) << ' ';
  return A.size() ? Text + "at " + hex(A.Address) : "none";
}

void Lockstep::explain(const Retirement &Got, const Retirement &Wanted) {
  static constexpr std::pair<const char *, uint32_t Retirement::*> Fields[] = {
      {"pc", &Retirement::PC},
      {"npc", &Retirement::NPC},
      {"the instruction", &Retirement::Word},
      {"the first operand", &Retirement::Left},
      {"the second operand", &Retirement::Right},
      {"%psr", &Retirement::Psr},
      {"%y", &Retirement::Y},
      {"%wim", &Retirement::Wim},
      {"%tbr", &Retirement::Tbr},
      {"%fsr", &Retirement::Fsr}};

  for (const auto &[Name, Field] : Fields)
    if (Got.*Field != Wanted.*Field)
      return differ(Got.PC, Name, Got.*Field, Wanted.*Field);
  for (unsigned K = 0; K < Got.Values.size(); ++K)
    if (Got.Values[K] != Wanted.Values[K])
      return differ(Got.PC, regName(Got.Affected[K]), Got.Values[K],
                    Wanted.Values[K]);
  differ(Got.PC, "the access", textOf(Got.Access), textOf(Wanted.Access));
}

void Lockstep::repeatHostWrites() {
  for (const auto &[Address, Data] : HostWrites)
    Copy->write(Address, Data);
  HostWrites.clear();
}

void Lockstep::retired(const Retirement &R) {
  Recent[RecentCount++ % Recent.size()] = R;
  Retirement Wanted;
  Replay.Made = &R.Access;
  Trap T = Reference.step(Wanted);
  Replay.Made = nullptr;
  repeatHostWrites();
  if (T != Trap::None)
    return differ(R.PC, "the outcome", outcomeOf(Trap::None), outcomeOf(T));
  // Whether a flush has ended is a matter of timing, like a device's answer.
  if (LLVM_UNLIKELY(isAny(Wanted.Opcode, Op::LdControl, Op::LddControl))) {
    Reference.setReg(Wanted.Affected[0], R.Values[0]);
    Wanted.Values[0] = Reference.reg(Wanted.Affected[0]);
  }
  if (LLVM_UNLIKELY(!R.agreesWith(Wanted)))
    return explain(R, Wanted);
  if (!R.Access.size() || !Ram.contains(R.Access.Address))
    return;
  if (!Copy)
    compareWithTile(R);
  else if (R.Access.WriteMask)
    compareRam(R.PC, R.Access.Address & ~7U, 8);
}

/// No other core has run since the access, so the tile must still hold what it
/// has written or read.
void Lockstep::compareWithTile(const Retirement &R) {
  const MemoryAccess &A = R.Access;
  uint64_t Held = 0, Wanted = A.WriteMask ? A.WriteData : A.ReadData;
  for (uint8_t Byte : Ram.read(A.Address, A.size()))
    Held = Held << 8 | Byte;
  if (Held != Wanted)
    differ(R.PC, "the memory at " + hex(A.Address),
           "0x" + utohexstr(Held, true), "0x" + utohexstr(Wanted, true));
}

void Lockstep::trapped(Trap T, uint32_t PC) {
  LastTrap = T;
  LastTrapPC = PC;
  LastTrapCount = RecentCount;
  if (PC != Reference.state().PC)
    return differ(PC, "the pc of the trap", PC, Reference.state().PC);
  Trap Wanted = T;
  if (!isInterrupt(T))
    Wanted = Reference.step();
  else if (!Reference.state().accepts(interruptLevel(T)))
    Wanted = Trap::None;
  if (Wanted != T)
    return differ(PC, "the outcome", outcomeOf(T), outcomeOf(Wanted));
  Reference.takeTrap(T);
  compareRegisters(PC);
}

void Lockstep::compareAll() {
  bool HasJustTrapped = LastTrap != Trap::None && LastTrapCount == RecentCount;
  uint32_t PC = HasJustTrapped ? LastTrapPC : Checked.state().PC;
  compareRegisters(PC);
  if (!Copy)
    return;
  repeatHostWrites();
  Ram.prepareToReadAll();
  Copy->prepareToReadAll();
  compareRam(PC, RamBase, Ram.size());
}

void Lockstep::compareRam(uint32_t PC, uint32_t Address, uint32_t Length) {
  ArrayRef<uint8_t> Got = Ram.read(Address, Length),
                    Wanted = Copy->read(Address, Length);
  if (LLVM_LIKELY(Got == Wanted))
    return;
  size_t Offset =
      std::mismatch(Got.begin(), Got.end(), Wanted.begin()).first - Got.begin();
  Offset &= ~size_t(3);
  differ(PC, "the word at " + hex(Address + Offset),
         support::endian::read32be(&Got[Offset]),
         support::endian::read32be(&Wanted[Offset]));
}

void Lockstep::compareRegisters(uint32_t PC) {
  const State &Got = Checked.state(), &Wanted = Reference.state();
  const std::tuple<const char *, uint32_t, uint32_t> Fields[] = {
      {"pc", Got.PC, Wanted.PC},         {"npc", Got.NPC, Wanted.NPC},
      {"%psr", Got.psr(), Wanted.psr()}, {"%y", Got.Y, Wanted.Y},
      {"%wim", Got.WIM, Wanted.WIM},     {"%tbr", Got.TBR, Wanted.TBR},
      {"%fsr", Got.FSR, Wanted.FSR}};
  for (const auto &[Name, A, B] : Fields)
    if (A != B)
      return differ(PC, Name, A, B);
  if (Got.F != Wanted.F)
    for (unsigned R = 0; R < 32; ++R)
      if (Got.F[R] != Wanted.F[R])
        return differ(PC, regName(RegList::FirstFpReg + R), Got.F[R],
                      Wanted.F[R]);
  for (auto [Logical, Value] : enumerate(Reference.logicalRegs()))
    if (LLVM_UNLIKELY(Checked.logicalRegValue(Logical) != Value))
      return differ(PC, logicalName(Logical, Got, Got.CWP),
                    Checked.logicalRegValue(Logical), Value);
}
