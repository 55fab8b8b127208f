//===- Records.cpp - Fuzz statistics records and profiles -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The first line is a profile, and the others are records.

#include "Fuzz.h"
#include "Notation/Text.h"
#include "Stats/Profile.h"
#include "Stats/Sources.h"
#include "Stats/Views.h"

using namespace llvm;
using namespace perm;
using namespace perm::notation;
using namespace perm::stats;

void perm::fuzzOne(StringRef Input) {
  auto [ProfileText, RecordText] = Input.split('\n');
  // What precedes a bad line is still good to work on.
  Records Old;
  consumeError(readRecords(InputFile("records", RecordText), Old));
  Records New = Old;
  dropSuperseded(New);
  disambiguateFiles({&Old, &New});
  diffFunctions(Old, New).printText(nulls());
  diffTotals(Old, New).printText(nulls());

  auto Counts = expectedToOptional(parseProfile(ProfileText, "profile"));
  if (Counts)
    joinProfile(New, *Counts);
  for (View Kind : {View::Functions, View::Files, View::Graphs, View::Totals,
                    View::Sizes, View::Shapes, View::Origins}) {
    Table T = makeTable(Kind, New, Counts.has_value());
    T.printText(nulls());
    T.printCSV(nulls());
  }

  std::string Lines;
  raw_string_ostream OS(Lines);
  printGraphLines(OS, makeTable(View::Graphs, New, /*Profiled=*/false));
  expect(!errorToBool(parseGraphs(Lines, "lines").takeError()),
         "perm-shuffle can read the graphs");
}
