//===- Inputs.cpp - The records and profiles of perm-stats ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Inputs.h"
#include "Notation/Text.h"
#include "Notation/Tool.h"
#include "Stats/Libraries.h"
#include "Stats/Sources.h"
#include "Stats/Table.h"
#include "Support/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;
using namespace perm::stats;

cl::OptionCategory &stats::toolOptions() {
  static cl::OptionCategory Options("perm-stats options");
  return Options;
}

static cl::opt<bool> KeepDuplicates(
    "keep-duplicates",
    cl::desc("Count every record of a file and function, not just the last"),
    cl::cat(toolOptions()));
static cl::opt<bool>
    NoLibraries("no-libraries",
                cl::desc("Leave out the records of the runtime's libraries"),
                cl::cat(toolOptions()));
static cl::opt<std::string>
    Runtime("runtime", cl::value_desc("folder"),
            cl::desc("Take the libraries' records from this runtime"),
            cl::cat(toolOptions()));

Records stats::loadRecords(ArrayRef<std::string> Files) {
  Records All;
  for (const std::string &File : Files) {
    size_t Before = All.size();
    orFail(readRecords(orFail(InputFile::open(File)), All));
    if (All.size() == Before)
      diagnostic("warning") << File << " holds no records\n";
  }
  if (size_t Dropped = KeepDuplicates ? 0 : dropSuperseded(All))
    diagnostic("note") << "left out " << formatCount(Dropped, "record")
                       << " with a later one for the same file and function; "
                          "see --keep-duplicates\n";
  return All;
}

Profile stats::loadProfile(const std::string &File) {
  return orFail(parseProfile(orFail(readInputFile(File)), File));
}

Records stats::loadLibraries(const Profile &P, const Records &Own) {
  std::string Folder =
      Runtime.empty() ? findRuntime(sys::fs::getMainExecutable("", nullptr))
                      : Runtime;
  if (NoLibraries || Folder.empty())
    return {};
  return orFail(readLibraryRecords(Folder, P, Own));
}

void stats::reportGaps(const Profile &P, std::vector<Gap> Gaps, double Quiet) {
  constexpr size_t Shown = 3;
  int64_t All = 0, Missing = 0;
  for (const Profile::Function &F : P.Functions)
    All += F.copies();
  for (const Gap &G : Gaps)
    Missing += G.Executed;
  if (Missing <= Quiet * All)
    return;
  sort(Gaps, [](const Gap &A, const Gap &B) {
    return std::tie(B.Executed, A.Symbol) < std::tie(A.Executed, B.Symbol);
  });
  raw_ostream &OS = diagnostic("note");
  OS << "no record covers " << Missing << " of the " << All
     << " movs and permis that ran "
     << format("(%.2f%%): ", 100.0 * Missing / All);
  ListSeparator Comma;
  for (const Gap &G : ArrayRef(Gaps).take_front(Shown))
    OS << Comma << G.Executed << " in " << printable(demangled(G.Symbol));
  OS << (Gaps.size() > Shown ? ", ...\n" : "\n");
}
