//===- Callgrind.cpp - A profile for KCachegrind --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Report/Callgrind.h"
#include "Arch/Hex.h"
#include "Report/Profile.h"
#include "Support/Names.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace perm;
using namespace perm::model;

/// The format has no escapes, and a name ends with its line.
static std::string oneLine(StringRef Text) {
  std::string Line = Text.str();
  for (char &C : Line)
    if (uint8_t(C) < ' ')
      C = '?';
  return Line;
}

namespace {

/// Spells a name out only the first time, and by its number from then on.
class NameTable {
public:
  std::string operator()(StringRef Name) {
    auto [At, IsNew] = Numbers.try_emplace(Name, Numbers.size() + 1);
    return "(" + std::to_string(At->second) + ")" +
           (IsNew ? " " + oneLine(Name) : "");
  }

private:
  StringMap<unsigned> Numbers;
};

class Writer {
public:
  Writer(raw_ostream &OS, const CallGraph &Graph,
         const binary::LineTable &Lines, bool Pipelined)
      : OS(OS), Graph(Graph), Lines(Lines), Pipelined(Pipelined) {}

  void write(StringRef Command);

private:
  void nameFunctions(const std::map<uint32_t, Cost> &Costs);
  StringRef fileAt(uint32_t PC, StringRef Otherwise) const;
  StringRef fileOf(const model::Function &F) const {
    return fileAt(F.Address, "???");
  }
  void moveTo(uint32_t PC);
  raw_ostream &position(uint32_t PC) {
    return OS << hex(PC) << ' ' << Lines.at(PC).Number;
  }
  void writeCost(const Cost &C);

  raw_ostream &OS;
  const CallGraph &Graph;
  const binary::LineTable &Lines;
  bool Pipelined;
  NameTable FileNames, FunctionNames;
  DenseMap<const model::Function *, std::string> Names;
  const model::Function *Current = nullptr;
  StringRef CurrentFile;
};

} // namespace

/// Readers know a function by its name, so namesakes also get their address.
void Writer::nameFunctions(const std::map<uint32_t, Cost> &Costs) {
  StringMap<unsigned> Uses;
  auto Add = [&](uint32_t PC) {
    const model::Function &F = Graph.functionAt(PC);
    if (!Names.contains(&F))
      ++Uses[Names[&F] = demangled(F.Name)];
  };
  for (const auto &[PC, Own] : Costs)
    Add(PC);
  for (const auto &[Ends, Arc] : Graph.arcs())
    Add(Ends.second);
  for (auto &[F, Name] : Names)
    if (Uses[Name] > 1)
      Name += " at " + hex(F->Address);
}

StringRef Writer::fileAt(uint32_t PC, StringRef Otherwise) const {
  binary::SourceLine Line = Lines.at(PC);
  return Line ? Lines.files()[Line.File].Path : Otherwise;
}

void Writer::moveTo(uint32_t PC) {
  const model::Function &F = Graph.functionAt(PC);
  if (std::exchange(Current, &F) != &F) {
    CurrentFile = fileOf(F);
    OS << "\nfl=" << FileNames(CurrentFile) << '\n';
    OS << "fn=" << FunctionNames(Names[&F]) << '\n';
  }
  StringRef File = fileAt(PC, fileOf(F));
  if (std::exchange(CurrentFile, File) != File)
    OS << (File == fileOf(F) ? "fe=" : "fi=") << FileNames(File) << '\n';
}

void Writer::writeCost(const Cost &C) {
  SmallVector<uint64_t, 32> Values = {C.Instructions, C.Moves, C.Permis};
  if (Pipelined) {
    Values.insert(Values.begin(), C.cycles());
    append_range(Values, C.Stalls);
  }
  while (Values.size() > 1 && Values.back() == 0)
    Values.pop_back();
  for (uint64_t Value : Values)
    OS << ' ' << Value;
  OS << '\n';
}

void Writer::write(StringRef Command) {
  std::map<uint32_t, Cost> Costs = Graph.costs();
  Cost Total;
  for (const auto &[PC, Own] : Costs)
    Total += Own;
  // An instruction that has trapped may have a call and no cost.
  for (const auto &[Ends, Arc] : Graph.arcs())
    Costs.try_emplace(Ends.first);
  nameFunctions(Costs);

  OS << "# callgrind format\nversion: 1\ncreator: perm-sim " PERM_VERSION "\n"
     << "cmd: " << oneLine(Command) << "\npositions: instr line\n"
     << "events: " << (Pipelined ? "cycles " : "")
     << "instructions moves permis";
  for (unsigned Cause = 0; Pipelined && Cause < StallCauseCount; ++Cause)
    OS << ' ' << stallName(Event(Cause));
  OS << "\nsummary:";
  writeCost(Total);

  auto Next = Graph.arcs().begin();
  for (const auto &[PC, Own] : Costs) {
    moveTo(PC);
    position(PC);
    writeCost(Own);
    for (; Next != Graph.arcs().end() && Next->first.first == PC; ++Next) {
      const model::Function &Callee = Graph.functionAt(Next->first.second);
      if (fileOf(Callee) != CurrentFile)
        OS << "cfi=" << FileNames(fileOf(Callee)) << '\n';
      OS << "cfn=" << FunctionNames(Names[&Callee]) << '\n';
      OS << "calls=" << Next->second.Calls << ' ';
      position(Callee.Address) << '\n';
      position(PC);
      writeCost(Next->second.Inclusive);
    }
  }
}

void model::writeCallgrind(raw_ostream &OS, const CallGraph &Graph,
                           const binary::LineTable &Lines, StringRef Command,
                           bool Pipelined) {
  Writer(OS, Graph, Lines, Pipelined).write(Command);
}
