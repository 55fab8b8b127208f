//===- Libraries.cpp - The records of the runtime's libraries -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Libraries.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

using FunctionsByName = StringMap<SmallVector<const Profile::Function *, 1>>;

std::string stats::findRuntime(StringRef Tool) {
  for (StringRef Place :
       {"lib/sparc-perm", "libexec/sparc-perm/lib/sparc-perm"}) {
    SmallString<128> Path(sys::path::parent_path(sys::path::parent_path(Tool)));
    sys::path::append(Path, Place);
    if (sys::fs::is_directory(Path))
      return Path.str().str();
  }
  return "";
}

/// The files of records, by folder.
static Expected<std::map<std::string, std::set<std::string>>>
listFlavours(StringRef Runtime) {
  std::map<std::string, std::set<std::string>> Folders;
  std::error_code EC;
  for (sys::fs::recursive_directory_iterator
           It(Runtime, EC, /*follow_symlinks=*/false),
       End;
       !EC && It != End; It.increment(EC)) {
    StringRef Path = It->path();
    if (sys::path::filename(Path) == "include")
      It.no_push();
    else if (Path.ends_with(".jsonl"))
      Folders[sys::path::parent_path(Path).str()].insert(Path.str());
  }
  if (EC)
    return createFileError(Runtime, EC);
  return Folders;
}

static FunctionsByName functionsWithoutRecord(const Profile &P,
                                              const Records &Own) {
  std::set<std::pair<StringRef, int64_t>> Recorded;
  for (const FunctionRecord &F : Own)
    Recorded.emplace(F.Name, F.Size);
  FunctionsByName Wanted;
  for (const Profile::Function &F : P.Functions)
    if (none_of(F.symbols(),
                [&](StringRef Name) { return Recorded.count({Name, F.Size}); }))
      for (StringRef Name : F.symbols())
        Wanted[Name].push_back(&F);
  return Wanted;
}

/// Most records are of functions that never ran, and are not even parsed.
static Error readWanted(const std::string &Path, const FunctionsByName &Wanted,
                        Records &Out) {
  Expected<notation::InputFile> File = notation::InputFile::open(Path);
  if (!File)
    return File.takeError();
  size_t First = Out.size();
  Error Err = readRecords(*File, Out, [&](StringRef Line) {
    return Wanted.contains(
        Line.split("\"function\":\"").second.split('"').first);
  });
  for (FunctionRecord &F : drop_begin(Out, First))
    F.File = (sys::path::stem(Path) + ".a(" + F.File + ")").str();
  return Err;
}

namespace {

struct Flavour {
  Records Fitting;
  /// Functions whose movs and permis ran just where the record has them, and
  /// functions that have records of their name, of which none fits.
  int Confirmed = 0, Contradicted = 0;

  int score() const { return Confirmed - 2 * Contradicted; }
};

} // namespace

static Flavour fit(Records Candidates, const FunctionsByName &Wanted,
                   const Profile &P) {
  Flavour Result;
  std::set<const Profile::Function *> Named, Found;
  for (FunctionRecord &R : Candidates) {
    for (const Profile::Function *F : Wanted.lookup(R.Name)) {
      if (R.ExactOffsets)
        Named.insert(F);
      int64_t Executed = 0;
      for (const GraphRecord &G : R.Graphs)
        for (Count Offset : G.Offsets)
          Executed += P.at(F->Address + Offset).Executions;
      if (R.Size != F->Size || (Executed > F->copies() && R.Xors == 0) ||
          !Found.insert(F).second)
        continue;
      Result.Confirmed += Executed >= F->copies();
      Result.Fitting.push_back(std::move(R));
      break;
    }
  }
  Result.Contradicted =
      count_if(Named, [&](const auto *F) { return !Found.count(F); });
  return Result;
}

Expected<Records> stats::readLibraryRecords(StringRef Runtime, const Profile &P,
                                            const Records &Own) {
  auto Folders = listFlavours(Runtime);
  if (!Folders)
    return Folders.takeError();
  FunctionsByName Wanted = functionsWithoutRecord(P, Own);
  Flavour Best;
  for (const auto &[Folder, Files] : *Folders) {
    Records Candidates;
    for (const std::string &Path : Files)
      if (Error E = readWanted(Path, Wanted, Candidates))
        return E;
    Flavour Next = fit(std::move(Candidates), Wanted, P);
    if (Next.score() > Best.score())
      Best = std::move(Next);
  }
  return std::move(Best.Fitting);
}
