//===- Profile.cpp - What perm-sim --profile-json writes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Profile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace perm::stats {

static bool fromJSON(const json::Value &V, Profile::Function &Out,
                     json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", Out.Name) && O.map("address", Out.Address) &&
         O.map("size", Out.Size) && O.mapOptional("aliases", Out.Aliases) &&
         O.mapOptional("instructions", Out.Instructions) &&
         O.mapOptional("cycles", Out.Cycles) &&
         O.mapOptional("moves", Out.Moves) &&
         O.mapOptional("permi5", Out.Permi5) &&
         O.mapOptional("permi23", Out.Permi23);
}

namespace {

struct StallEntry {
  Natural<32> Address;
  std::map<std::string, Natural<44>> Causes;
};

bool fromJSON(const json::Value &V, StallEntry &Out, json::Path P) {
  const json::Array *Pair = V.getAsArray();
  if (!Pair || Pair->size() != 2) {
    P.report("expected [pc, {cause: cycles}]");
    return false;
  }
  return fromJSON((*Pair)[0], Out.Address, P.index(0)) &&
         fromJSON((*Pair)[1], Out.Causes, P.index(1));
}

} // namespace

static bool fromJSON(const json::Value &V, Profile &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  std::vector<std::vector<Natural<44>>> Counts;
  std::vector<StallEntry> Stalls;
  if (!O || !O.map("functions", Out.Functions) || !O.map("counts", Counts) ||
      !O.mapOptional("stalls", Stalls) ||
      !O.mapOptional("engine", Out.Engine) ||
      !O.mapOptional("digest", Out.Digest))
    return false;
  for (auto [Index, Entry] : enumerate(Counts)) {
    if (Entry.size() < 2) {
      P.field("counts").index(Index).report("expected [pc, executions, ...]");
      return false;
    }
    Out.Sites[Entry[0]] = {Entry[1], Entry[Entry.size() > 2 ? 2 : 1], {}};
  }
  for (const StallEntry &Entry : Stalls)
    Out.Sites[Entry.Address].Stalls.insert(Entry.Causes.begin(),
                                           Entry.Causes.end());
  return true;
}

} // namespace perm::stats

using namespace perm;
using namespace perm::stats;

SmallVector<StringRef, 2> Profile::Function::symbols() const {
  SmallVector<StringRef, 2> All = {Name};
  All.append(Aliases.begin(), Aliases.end());
  return All;
}

const Profile::Site &Profile::at(int64_t Address) const {
  static const Site NeverRan;
  auto Found = Sites.find(Address);
  return Found == Sites.end() ? NeverRan : Found->second;
}

Expected<Profile> stats::parseProfile(StringRef Text, StringRef FileName) {
  Expected<json::Value> V = parseVersionedObject(Text);
  json::Path::Root Root("profile");
  Profile P;
  if (V && fromJSON(*V, P, Root))
    return P;
  return createStringError(FileName + ": " +
                           toString(V ? Root.getError() : V.takeError()));
}

/// \p Address is none if the function never ran.
static void countExecutions(FunctionRecord &F, std::optional<int64_t> Address,
                            const Profile &P) {
  int64_t Total = 0;
  for (GraphRecord &G : F.Graphs) {
    int64_t Runs = 0;
    int64_t Executed = 0;
    for (Count Offset : G.Offsets) {
      int64_t Executions = Address ? P.at(*Address + Offset).Executions : 0;
      Runs = std::max(Runs, Executions);
      Executed += Executions;
    }
    if (!G.Offsets.empty() || !Address)
      G.Runs = Runs;
    G.Executed = Executed;
    Total += Executed;
  }
  F.Executed = Total;
}

/// Whether \p Symbol is of a C++ function that all files share, such as an
/// inline one. Each of them has a record, and the linker keeps the first.
static bool isShared(StringRef Symbol) {
  return Symbol.starts_with("_Z") && !Symbol.starts_with("_ZL") &&
         !Symbol.contains("_GLOBAL__N");
}

JoinResult stats::joinProfile(Records &All, const Profile &P) {
  // Static functions of different files may share a name. Their sizes mostly
  // tell them apart.
  struct Candidates {
    std::vector<int64_t> Addresses;
    unsigned NumRecords = 0;
  };
  StringMap<std::map<int64_t, Candidates>> ByNameAndSize;
  for (const Profile::Function &F : P.Functions)
    for (StringRef Name : F.symbols())
      ByNameAndSize[Name][F.Size].Addresses.push_back(F.Address);
  for (const FunctionRecord &F : All)
    ++ByNameAndSize[F.Name][F.Size].NumRecords;

  JoinResult Result;
  std::map<int64_t, int64_t> Covered;
  for (FunctionRecord &F : All) {
    std::map<int64_t, Candidates> &Namesakes = ByNameAndSize[F.Name];
    const Candidates &Same = Namesakes[F.Size];
    auto HasRecord = [](const auto &Entry) {
      return Entry.second.NumRecords != 0;
    };
    if (Same.Addresses.size() == 1 &&
        (Same.NumRecords == 1 || isShared(F.Name))) {
      auto [At, IsFirst] = Covered.try_emplace(Same.Addresses.front());
      countExecutions(F, IsFirst ? std::optional(At->first) : std::nullopt, P);
      At->second += *F.Executed;
      Result.Matched += IsFirst;
    } else if (F.Graphs.empty() ||
               (Same.Addresses.empty() && all_of(Namesakes, HasRecord))) {
      countExecutions(F, std::nullopt, P);
    } else {
      Result.Unmatched.push_back(F.Name);
    }
  }
  for (const Profile::Function &F : P.Functions)
    if (int64_t Missing = F.copies() - Covered[F.Address]; Missing > 0)
      Result.Gaps.push_back({F.Name, Missing});
  return Result;
}
