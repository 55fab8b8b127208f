//===- Statistics.cpp - The records behind -perm-stats --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Stats/Statistics.h"
#include "CodeGen/Options.h"
#include "CodeGen/Stats/StatisticsPasses.h"
#include "Support/Assert.h"
#include "Support/Names.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace perm;
using namespace perm::codegen;

static constexpr const char *TableRow =
    "{0,7} {1,13} {2,12} {3,7} {4,8} {5,5}  {6}\n";

char Statistics::ID = 0;
char CountMovesPass::ID = 0;
char FinishStatisticsPass::ID = 0;

// An instruction carries its graph's number, from 1, in the CFI type. That
// field has a meaning on calls only, and unlike an address it survives cloning.
stats::GraphRecord &OpenRecord::addGraph(ArrayRef<MachineInstr *> Instrs) {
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
                             OpenRecord &Record) {
  std::optional<perm::Instruction> I = Target.decode(MI);
  if (I) {
    Record.MovesAfter += I->Op == Opcode::Mov;
    Record.Permi5 += I->Op == Opcode::Permi5;
    Record.Permi23 += I->Op == Opcode::Permi23;
  }
  if (unsigned Number = MI.getDesc().isCall() ? 0 : MI.getCFIType()) {
    PERM_ASSERT(Number <= Record.Graphs.size(), "the mark of an unknown graph");
    MI.setCFIType(*MI.getMF(), 0);
    bool IsXor = Target.decodeXor(MI).has_value();
    Record.Xors += IsXor;
    if (I || IsXor) { // Otherwise it has become a restore.
      stats::GraphRecord &G = Record.Graphs[Number - 1];
      G.Offsets.push_back(Record.Size);
      ++G.Length.Emitted;
    }
  }
  std::optional<unsigned> Size = Target.size(MI);
  Record.Size += Size.value_or(0);
  Record.ExactOffsets &= Size.has_value();
}

/// Records what the disassembly of \p MF will show.
static void countFinalCode(MachineFunction &MF, const PermTarget &Target,
                           OpenRecord &Record) {
  for (MachineBasicBlock &MBB : MF) {
    Record.ExactOffsets &=
        MBB.getAlignment() <= MF.getAlignment() && MBB.sameSection(&MF.front());
    Record.Size = alignTo(Record.Size, MBB.getAlignment());
    for (MachineInstr &MI : MBB.instrs())
      countInstruction(MI, Target, Record);
  }
}

static StringRef nameOf(Lowering How) {
  switch (How) {
  case Lowering::Optimal:
    return "optimal";
  case Lowering::Heuristic:
    return "heuristic";
  case Lowering::Moves:
    return "moves";
  }
  llvm_unreachable("unknown lowering");
}

/// Where the front end ran. Only the line table knows that if llc runs later,
/// but -ffile-prefix-map can have made its directory relative.
static std::string directoryOf(const Function &F) {
  const DISubprogram *Subprogram = F.getSubprogram();
  StringRef Known = Subprogram ? Subprogram->getUnit()->getDirectory() : "";
  SmallString<128> Real;
  if (sys::fs::real_path(sys::path::is_absolute(Known) ? Known : ".", Real))
    return Known.str();
  return std::string(Real);
}

OpenRecord *Statistics::of(const Pass &Asker, const MachineFunction &MF) {
  if (statsFile().empty())
    return nullptr;
  auto *Stats = Asker.getAnalysisIfAvailable<Statistics>();
  return Stats ? &Stats->Open[&MF.getFunction()] : nullptr;
}

void Statistics::finish(MachineFunction &MF, const PermTarget &Target) {
  const Function &F = MF.getFunction();
  OpenRecord &Record = Open[&F];
  Record.Name = GlobalValue::dropLLVMManglingEscape(F.getName());
  Record.NumGraphs = Record.Graphs.size();
  countFinalCode(MF, Target, Record);

  raw_string_ostream OS(Output);
  if (statsFile() == "-") {
    OS << formatv(TableRow, Record.NumGraphs, Record.MovesBefore,
                  Record.MovesAfter, Record.Permi5, Record.Permi23, Record.Xors,
                  demangled(Record.Name));
  } else {
    Record.File = F.getParent()->getSourceFileName();
    Record.Directory = directoryOf(F);
    Record.Lowering = nameOf(lowering(MF, Target));
    Record.Width = Target.instructionSet(MF).width();
    stats::writeRecord(OS, Record);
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
  if (OpenRecord *Record = Statistics::of(*this, MF))
    Record->MovesBefore = countMoves(MF, Target);
  return false;
}

bool FinishStatisticsPass::run(MachineFunction &MF) {
  if (auto *Stats = getAnalysisIfAvailable<Statistics>())
    Stats->finish(MF, Target);
  return false;
}
