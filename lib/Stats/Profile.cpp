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
         O.map("size", Out.Size);
}

static bool fromJSON(const json::Value &V, Profile &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  std::vector<std::vector<Natural<44>>> Counts;
  if (!O || !O.map("functions", Out.Functions) || !O.map("counts", Counts))
    return false;
  for (auto [Index, Entry] : enumerate(Counts)) {
    if (Entry.size() < 2) {
      P.field("counts").index(Index).report("expected [pc, executions, ...]");
      return false;
    }
    Out.Executions[Entry[0]] = Entry[1];
  }
  return true;
}

} // namespace perm::stats

using namespace perm;
using namespace perm::stats;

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
      auto It =
          Address ? P.Executions.find(*Address + Offset) : P.Executions.end();
      if (It == P.Executions.end())
        continue;
      Runs = std::max(Runs, It->second);
      Executed += It->second;
    }
    if (!G.Offsets.empty() || !Address)
      G.Runs = Runs;
    G.Executed = Executed;
    Total += Executed;
  }
  F.Executed = Total;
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
    ByNameAndSize[F.Name][F.Size].Addresses.push_back(F.Address);
  for (const FunctionRecord &F : All)
    ++ByNameAndSize[F.Name][F.Size].NumRecords;

  JoinResult Result;
  for (FunctionRecord &F : All) {
    std::map<int64_t, Candidates> &Namesakes = ByNameAndSize[F.Name];
    const Candidates &Same = Namesakes[F.Size];
    auto HasRecord = [](const auto &Entry) {
      return Entry.second.NumRecords != 0;
    };
    if (Same.Addresses.size() == 1 && Same.NumRecords == 1) {
      countExecutions(F, Same.Addresses.front(), P);
      ++Result.Matched;
    } else if (F.Graphs.empty() ||
               (Same.Addresses.empty() && all_of(Namesakes, HasRecord))) {
      countExecutions(F, std::nullopt, P);
    } else {
      Result.Unmatched.push_back(F.Name);
    }
  }
  return Result;
}
