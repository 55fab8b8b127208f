//===- Build.cpp - A program with its profile and records -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Build.h"
#include "Stats/Table.h"
#include "Support/Names.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace perm;
using namespace perm::annotate;

/// Why \p P is not of \p Program, or nothing. Older profiles have no digest.
static std::string findMisfit(const stats::Profile &P,
                              const binary::Executable &Program) {
  if (!P.Digest.empty() && P.Digest != Program.digest())
    return "their digests differ";
  for (const stats::Profile::Function &Ran : P.Functions) {
    // Code without a symbol has neither an address nor a size.
    if (Ran.Size == 0)
      continue;
    std::string Name = stats::printable(demangled(Ran.Name));
    const binary::Function *F = Program.functionAt(Ran.Address);
    if (!F || F->Address != Ran.Address || F->Size != Ran.Size)
      return Name + " has another address or size";
    int64_t Moves = 0, Permis = 0;
    for (auto [Index, O] : enumerate(Program.code(*F))) {
      int64_t Executions = P.at(F->Address + 4 * Index).Executions;
      Moves += O.What == Operation::Mov ? Executions : 0;
      Permis += O.What == Operation::Permi ? Executions : 0;
    }
    if (Moves != Ran.Moves || Permis != Ran.Permi5 + Ran.Permi23)
      return Name + " ran other code than the program has";
  }
  return "";
}

Expected<Build> Build::open(StringRef Path, stats::Profile Counts,
                            StringRef ProfilePath, bool WithLines) {
  Expected<std::string> Image = notation::readInputFile(Path);
  if (!Image)
    return Image.takeError();
  Build B;
  B.Path = Path;
  B.Counts = std::move(Counts);
  if (Error E = binary::Executable::read(*Image).moveInto(B.Program))
    return createFileError(Path, std::move(E));
  if (std::string Why = findMisfit(B.Counts, B.Program); !Why.empty())
    return createStringError(ProfilePath + " is not a profile of " + Path +
                             ": " + Why +
                             "; run perm-sim --profile-json on this build");
  if (WithLines)
    if (Error E = binary::LineTable::read({*Image, Path}).moveInto(B.Lines))
      return createFileError(Path, std::move(E));
  return B;
}

static bool describes(const stats::FunctionRecord &R,
                      ArrayRef<Operation> Code) {
  auto IsShuffleCode = [&](stats::Count Offset) {
    return Offset % 4 == 0 && size_t(Offset / 4) < Code.size() &&
           is_contained({Operation::Mov, Operation::OtherCopy, Operation::Permi,
                         Operation::Xor},
                        Code[Offset / 4].What);
  };
  return size_t(R.Size) == 4 * Code.size() &&
         R.Permi5 + R.Permi23 == count_if(Code,
                                          [](const Operation &O) {
                                            return O.What == Operation::Permi;
                                          }) &&
         all_of(R.Graphs, [&](const stats::GraphRecord &G) {
           return all_of(G.Offsets, IsShuffleCode);
         });
}

size_t Build::addRecords(stats::Records More) {
  StringMap<SmallVector<const Function *, 1>> ByName;
  for (const Function &F : Program.functions()) {
    ByName[F.Name].push_back(&F);
    for (const std::string &Alias : F.Aliases)
      ByName[Alias].push_back(&F);
  }
  size_t Before = Recorded.size();
  for (stats::FunctionRecord &R : More) {
    for (const Function *F : ByName.lookup(R.Name)) {
      if (!recordOf(*F) && describes(R, Program.code(*F))) {
        Recorded[F->Address] = std::move(R);
        break;
      }
    }
  }
  return Recorded.size() - Before;
}

const stats::FunctionRecord *Build::recordOf(const Function &F) const {
  auto Found = Recorded.find(F.Address);
  return Found == Recorded.end() ? nullptr : &Found->second;
}

/// The demangled \p Symbol without its parameters and its result's type.
static std::string shortName(StringRef Symbol) {
  ItaniumPartialDemangler Parts;
  std::string Terminated = Symbol.str();
  if (!looksMangled(Symbol) || Parts.partialDemangle(Terminated.c_str()) ||
      !Parts.isFunction())
    return Terminated;
  std::unique_ptr<char, decltype(&std::free)> Name(
      Parts.getFunctionName(nullptr, nullptr), std::free);
  return Name.get();
}

std::vector<const binary::Function *>
Build::functionsNamed(StringRef Name) const {
  auto IsName = [&](StringRef Symbol) {
    std::string Short = shortName(stemOf(Symbol));
    bool IsInstance = StringRef(Short).ends_with(">") &&
                      StringRef(Short).split('<').first == Name;
    return Symbol == Name || stemOf(Symbol) == Name ||
           demangled(Symbol) == Name || Short == Name || IsInstance;
  };
  std::vector<const Function *> Found;
  for (const Function &F : Program.functions())
    if (IsName(F.Name) || any_of(F.Aliases, IsName))
      Found.push_back(&F);
  return Found;
}
