//===- Statistics.cpp - The records behind -perm-stats --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Stats/Statistics.h"
#include "CodeGen/Options.h"
#include "CodeGen/Stats/StatisticsPasses.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

namespace {

constexpr int FormatVersion = 1;
constexpr const char *TableRow = "{0,7} {1,13} {2,12} {3,7} {4,8} {5,5}  {6}\n";

/// What the disassembly of a function shows.
struct FinalCode {
  unsigned Size = 0;
  bool IsSizeExact = true;
  unsigned Moves = 0;
  unsigned Permi5 = 0;
  unsigned Permi23 = 0;
  unsigned Xors = 0;
};

} // namespace

char Statistics::ID = 0;
char CountMovesPass::ID = 0;
char FinishStatisticsPass::ID = 0;

// An instruction carries its graph's number, from 1, in the CFI type. That
// field has a meaning on calls only, and unlike an address it survives cloning.
GraphRecord &FunctionRecord::addGraph(ArrayRef<MachineInstr *> Instrs) {
  Graphs.emplace_back();
  for (MachineInstr *MI : Instrs)
    MI->setCFIType(*MI->getMF(), Graphs.size());
  return Graphs.back();
}

unsigned codegen::countMoves(const MachineFunction &MF,
                             const PermTarget &Target) {
  unsigned Count = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (std::optional<perm::Instruction> I = Target.decode(MI))
        Count += I->Op == Opcode::Mov && !Target.foldsIntoRestore(MI);
  return Count;
}

static void countInstruction(MachineInstr &MI, const PermTarget &Target,
                             FunctionRecord &Record, FinalCode &Code) {
  std::optional<perm::Instruction> I = Target.decode(MI);
  if (I) {
    Code.Moves += I->Op == Opcode::Mov;
    Code.Permi5 += I->Op == Opcode::Permi5;
    Code.Permi23 += I->Op == Opcode::Permi23;
  }
  if (unsigned Number = MI.getDesc().isCall() ? 0 : MI.getCFIType()) {
    MI.setCFIType(*MI.getMF(), 0);
    bool IsXor = Target.decodeXor(MI).has_value();
    Code.Xors += IsXor;
    if (I || IsXor) // Otherwise it has become a restore.
      Record.Graphs[Number - 1].Offsets.push_back(Code.Size);
  }
  std::optional<unsigned> Size = Target.size(MI);
  Code.Size += Size.value_or(0);
  Code.IsSizeExact &= Size.has_value();
}

static FinalCode countFinalCode(MachineFunction &MF, const PermTarget &Target,
                                FunctionRecord &Record) {
  FinalCode Code;
  for (MachineBasicBlock &MBB : MF) {
    Code.IsSizeExact &=
        MBB.getAlignment() <= MF.getAlignment() && MBB.sameSection(&MF.front());
    Code.Size = alignTo(Code.Size, MBB.getAlignment());
    for (MachineInstr &MI : MBB.instrs())
      countInstruction(MI, Target, Record, Code);
  }
  return Code;
}

static StringRef nameOf(Origin Purpose) {
  constexpr const char *Names[] = {"call", "edge", "return", "other"};
  return Names[static_cast<unsigned>(Purpose)];
}

static StringRef nameOf(Lowering How) {
  constexpr const char *Names[] = {"optimal", "heuristic", "moves"};
  return Names[static_cast<unsigned>(How)];
}

/// JSON is UTF-8, and the names of files and symbols need not be.
static std::string text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static void writeEdges(json::OStream &J, StringRef Key, ArrayRef<Edge> Edges,
                       const PermTarget &Target) {
  J.attributeArray(Key, [&] {
    for (Edge E : Edges)
      J.value(json::Array{Target.name(E.From), Target.name(E.To)});
  });
}

static void writeGraph(json::OStream &J, const GraphRecord &G,
                       const PermTarget &Target) {
  if (G.File.empty())
    J.attribute("location", nullptr);
  else
    J.attributeObject("location", [&] {
      J.attribute("file", text(G.File));
      J.attribute("line", G.Line);
      J.attribute("column", G.Column);
    });
  J.attribute("block", G.Block);
  J.attribute("origin", nameOf(G.Purpose));
  writeEdges(J, "edges", G.Edges, Target);
  writeEdges(J, "copy_set", G.CopySet, Target);
  J.attributeObject("signature", [&] {
    J.attribute("x", G.Sig.X);
    J.attribute("a2", G.Sig.A2);
    J.attribute("a3", G.Sig.A3);
  });
  J.attribute("frequency", G.Frequency);
  J.attributeObject("length", [&] {
    J.attribute("before", G.Before);
    J.attribute("control", G.Control);
    J.attribute("heuristic", G.Heuristic);
    J.attribute("optimal", G.Optimal);
    J.attribute("emitted", G.Offsets.size());
  });
  J.attributeArray("offsets", [&] {
    for (unsigned Offset : G.Offsets)
      J.value(Offset);
  });
}

static void writeFunction(json::OStream &J, const MachineFunction &MF,
                          StringRef Name, const FunctionRecord &Record,
                          const FinalCode &Code, const PermTarget &Target) {
  J.attribute("version", FormatVersion);
  J.attribute("file", text(MF.getFunction().getParent()->getSourceFileName()));
  J.attribute("function", text(Name));
  J.attribute("lowering", nameOf(lowering(MF, Target)));
  J.attribute("regalloc", Record.Regalloc);
  J.attribute("regalloc_outcome", Record.RegallocOutcome);
  J.attribute("size", Code.Size);
  J.attribute("exact_offsets", Code.IsSizeExact);
  J.attribute("graphs", Record.Graphs.size());
  J.attribute("moves_before", Record.MovesBefore);
  J.attribute("moves_after", Code.Moves);
  J.attribute("permi5", Code.Permi5);
  J.attribute("permi23", Code.Permi23);
  J.attribute("xors", Code.Xors);
  J.attributeArray("graph_details", [&] {
    for (const GraphRecord &G : Record.Graphs)
      J.object([&] { writeGraph(J, G, Target); });
  });
}

FunctionRecord *Statistics::of(const Pass &Asker, const MachineFunction &MF) {
  if (statsFile().empty())
    return nullptr;
  auto *Stats = Asker.getAnalysisIfAvailable<Statistics>();
  return Stats ? &Stats->Open[&MF.getFunction()] : nullptr;
}

void Statistics::finish(MachineFunction &MF, const PermTarget &Target) {
  const Function &F = MF.getFunction();
  FunctionRecord &Record = Open[&F];
  FinalCode Code = countFinalCode(MF, Target, Record);
  StringRef Name = GlobalValue::dropLLVMManglingEscape(F.getName());

  raw_string_ostream OS(Output);
  if (statsFile() == "-") {
    OS << formatv(TableRow, Record.Graphs.size(), Record.MovesBefore,
                  Code.Moves, Code.Permi5, Code.Permi23, Code.Xors, Name);
  } else {
    json::OStream J(OS);
    J.object([&] { writeFunction(J, MF, Name, Record, Code, Target); });
    OS << '\n';
  }
  Open.erase(&F);
}

/// Adds \p Lines to the file as a whole, or not at all.
static std::error_code append(StringRef Path, StringRef Lines) {
  int FD = -1;
  if (std::error_code EC = sys::fs::openFileForWrite(
          Path, FD, sys::fs::CD_OpenAlways, sys::fs::OF_Append))
    return EC;
  raw_fd_ostream OS(FD, /*shouldClose=*/true, /*unbuffered=*/true);
  // Other compilers of a parallel build append too. Closing ends the lock.
  sys::fs::file_status Before;
  if (std::error_code EC = sys::fs::lockFile(FD))
    return EC;
  if (std::error_code EC = sys::fs::status(FD, Before))
    return EC;
  OS << Lines;
  std::error_code EC = OS.error();
  OS.clear_error();
  if (EC)
    std::ignore = sys::fs::resize_file(FD, Before.getSize());
  return EC;
}

bool Statistics::doFinalization(Module &M) {
  if (statsFile() != "-") {
    if (std::error_code EC = append(statsFile(), Output))
      M.getContext().emitError("cannot append shuffle statistics to '" +
                               statsFile() + "': " + EC.message());
  } else if (!Output.empty()) {
    // One write, so that the tables of a parallel build do not interleave.
    errs() << "shuffle code in " + M.getSourceFileName() + ":\n" +
                  formatv(TableRow, "graphs", "moves_before", "moves_after",
                          "permi5", "permi23", "xors", "function")
                      .str() +
                  Output;
  }
  Output.clear();
  return false;
}

bool CountMovesPass::run(MachineFunction &MF) {
  if (FunctionRecord *Record = Statistics::of(*this, MF))
    Record->MovesBefore = countMoves(MF, Target);
  return false;
}

bool FinishStatisticsPass::run(MachineFunction &MF) {
  if (auto *Stats = getAnalysisIfAvailable<Statistics>())
    Stats->finish(MF, Target);
  return false;
}
