//===- Records.cpp - Reads the records of -mperm-stats --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Records.h"
#include "Notation/Text.h"
#include "Stats/Input.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::stats;
using notation::parseRegister;

/// Reports \p Problem at \p P unless \p Holds.
static bool expect(bool Holds, json::Path P, StringLiteral Problem) {
  if (!Holds)
    P.report(Problem);
  return Holds;
}

// What a record must satisfy beyond the types of its fields.

template <typename Record> static bool check(const Record &, json::Path) {
  return true;
}

static bool check(const GraphRecord &G, json::Path P) {
  std::set<Reg> Targets;
  return expect(
      all_of(graphOf(G), [&](Edge E) { return Targets.insert(E.To).second; }),
      P.field("edges"), "two edges into one register");
}

static bool check(const FunctionRecord &F, json::Path P) {
  return expect(static_cast<size_t>(F.NumGraphs) == F.Graphs.size(),
                P.field("graphs"), "not the number of graph_details");
}

namespace {

/// Reads the fields of one object, up to the first that is wrong.
class Reader {
public:
  template <typename T> void required(StringLiteral Key, T &Field) {
    IsGood = IsGood && expect(Object.get(Key), P.field(Key), "missing value");
    optional(Key, Field);
  }
  template <typename T> void optional(StringLiteral Key, T &Field) {
    if (const json::Value *V = Object.get(Key))
      IsGood = IsGood && read(*V, Field, P.field(Key));
  }

  template <typename Record>
  static bool read(const json::Value &V, Record &Out, json::Path P) {
    if (!expect(V.getAsObject(), P, "expected object"))
      return false;
    Reader Fields(*V.getAsObject(), P);
    Record::fields(Out, Fields);
    return Fields.IsGood && check(Out, P);
  }

private:
  Reader(const json::Object &Object, json::Path P) : Object(Object), P(P) {}

  static bool read(const json::Value &V, bool &Out, json::Path P) {
    return fromJSON(V, Out, P);
  }

  static bool read(const json::Value &V, std::string &Out, json::Path P) {
    return fromJSON(V, Out, P);
  }

  static bool read(const json::Value &V, Count &Out, json::Path P) {
    Natural<32> Number;
    bool IsGood = fromJSON(V, Number, P);
    Out = Number;
    return IsGood;
  }

  static bool read(const json::Value &V, double &Out, json::Path P) {
    return fromJSON(V, Out, P) &&
           expect(std::isfinite(Out) && Out >= 0, P,
                  "expected a finite number that is not negative");
  }

  static bool read(const json::Value &V, NamedEdge &Out, json::Path P) {
    auto IsRegister = [](StringRef Name) {
      return !errorToBool(parseRegister(Name).takeError());
    };
    std::vector<std::string> Names;
    if (!fromJSON(V, Names, P) ||
        !expect(Names.size() == Out.size() && all_of(Names, IsRegister), P,
                "expected the names of two integer registers"))
      return false;
    move(Names, Out.begin());
    return true;
  }

  template <typename T>
  static bool read(const json::Value &V, std::optional<T> &Out, json::Path P) {
    return V.getAsNull() || read(V, Out.emplace(), P);
  }

  template <typename T>
  static bool read(const json::Value &V, std::vector<T> &Out, json::Path P) {
    const json::Array *Values = V.getAsArray();
    if (!expect(Values, P, "expected array"))
      return false;
    Out.resize(Values->size());
    for (auto [Index, Value] : enumerate(*Values))
      if (!read(Value, Out[Index], P.index(Index)))
        return false;
    return true;
  }

  const json::Object &Object;
  json::Path P;
  bool IsGood = true;
};

} // namespace

Graph stats::graphOf(const GraphRecord &G) {
  Graph Edges;
  for (const auto &[From, To] : G.Edges)
    Edges.push_back(
        {cantFail(parseRegister(From)), cantFail(parseRegister(To))});
  return Edges;
}

static Error readRecord(StringRef Line, Records &Out) {
  Expected<json::Value> V = parseVersionedObject(Line);
  if (!V)
    return V.takeError();
  json::Path::Root Root("record");
  FunctionRecord F;
  if (!Reader::read(*V, F, Root))
    return Root.getError();
  Out.push_back(std::move(F));
  return Error::success();
}

Error stats::readRecords(const notation::InputFile &File, Records &Out,
                         function_ref<bool(StringRef)> Wants) {
  return File.forEachLine([&](StringRef Line, unsigned Number) -> Error {
    Line.consume_front("\xEF\xBB\xBF");
    if (Line.trim().empty() || (Wants && !Wants(Line)))
      return Error::success();
    if (Error Err = readRecord(Line, Out))
      return createStringError(File.name() + ":" + Twine(Number) + ": " +
                               toString(std::move(Err)));
    return Error::success();
  });
}
