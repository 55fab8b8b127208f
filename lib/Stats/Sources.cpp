//===- Sources.cpp - Which source file a record is of ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Sources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

/// The path of the record's file. It is absolute if the directory is known.
static std::string pathOf(const FunctionRecord &F) {
  if (F.Directory.empty())
    return F.File;
  SmallString<128> Path(sys::path::is_absolute(F.File) ? "" : F.Directory);
  sys::path::append(Path, F.File);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

size_t stats::dropSuperseded(Records &All) {
  std::set<std::pair<std::string, std::string>> Seen;
  Records Latest;
  for (FunctionRecord &F : reverse(All)) {
    bool IsLatest = Seen.emplace(pathOf(F), F.Name).second;
    // An earlier record with no directory is taken for one of the same file.
    Seen.emplace(F.File, F.Name);
    if (IsLatest)
      Latest.push_back(std::move(F));
  }
  std::reverse(Latest.begin(), Latest.end());
  size_t Dropped = All.size() - Latest.size();
  All = std::move(Latest);
  return Dropped;
}

/// The file's name in \p Path, after up to \p Folders of its folders.
static StringRef endOf(StringRef Path, unsigned Folders) {
  size_t Slash = Path.rfind('/');
  for (; Folders != 0 && Slash != StringRef::npos; --Folders)
    Slash = Path.take_front(Slash).rfind('/');
  return Slash == StringRef::npos ? Path : Path.drop_front(Slash + 1);
}

/// The fewest folders that tell all \p Paths apart.
static unsigned foldersToTellApart(const std::set<std::string> &Paths) {
  for (unsigned Folders = 0;; ++Folders) {
    std::set<StringRef> Ends;
    for (StringRef Path : Paths)
      Ends.insert(endOf(Path, Folders));
    if (Ends.size() == Paths.size())
      return Folders;
  }
}

static std::string baseName(const FunctionRecord &F) {
  return endOf(pathOf(F), 0).str();
}

void stats::disambiguateFiles(ArrayRef<Records *> Builds) {
  using PathSets = std::map<std::string, std::set<std::string>>;
  std::set<std::string> Ambiguous;
  StringMap<unsigned> Folders;
  for (const Records *Build : Builds) {
    PathSets ByName;
    PathSets ByBaseName;
    for (const FunctionRecord &F : *Build) {
      if (F.Directory.empty())
        continue;
      ByName[F.File].insert(pathOf(F));
      ByBaseName[baseName(F)].insert(pathOf(F));
      if (ByName[F.File].size() > 1)
        Ambiguous.insert(baseName(F));
    }
    for (const auto &[Base, Paths] : ByBaseName)
      Folders[Base] = std::max(Folders[Base], foldersToTellApart(Paths));
  }

  for (Records *Build : Builds) {
    for (FunctionRecord &F : *Build) {
      if (F.Directory.empty() || !Ambiguous.count(baseName(F)))
        continue;
      std::string Name = endOf(pathOf(F), Folders[baseName(F)]).str();
      for (GraphRecord &G : F.Graphs)
        if (G.Location && G.Location->File == F.File)
          G.Location->File = Name;
      F.File = Name;
      F.Directory.clear();
    }
  }
}
