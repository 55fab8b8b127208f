//===- Drawing.cpp - A graph as SVG ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Drawing.h"
#include "Notation/Text.h"
#include "Stats/Records.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace perm;

const char *const annotate::DrawingDefinitions =
    R"(<svg width="0" height="0" style="position:absolute"><marker id="head" )"
    R"(viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" )"
    R"(orient="auto"><polygon points="0,0 8,4 0,8"/></marker></svg>)";

// In pixels.
static constexpr int BoxWidth = 36, BoxHeight = 18, Pitch = 62;

/// Each register, followed by those that receive its value.
static std::vector<Reg> flowOrder(const Graph &G) {
  std::vector<Reg> Order;
  auto Visit = [&](Reg Start) {
    for (std::vector<Reg> Waiting = {Start}; !Waiting.empty();) {
      Reg R = Waiting.back();
      Waiting.pop_back();
      if (is_contained(Order, R))
        continue;
      Order.push_back(R);
      for (Edge E : reverse(G))
        if (E.From == R)
          Waiting.push_back(E.To);
    }
  };
  for (Edge E : G)
    if (none_of(G,
                [&](Edge In) { return In.To == E.From && In.From != In.To; }))
      Visit(E.From);
  for (Edge E : G)
    Visit(E.From);
  return Order;
}

/// How far an edge that spans \p Distance boxes bends away from the row.
static int riseOf(int Distance) {
  return Distance == 1 ? 0 : std::min(12 + 4 * std::abs(Distance), 40);
}

void annotate::drawGraph(raw_ostream &OS, const stats::GraphRecord &Record) {
  Graph G = stats::graphOf(Record);
  std::vector<Reg> Order = flowOrder(G);
  auto Place = [&](Reg R) -> int { return find(Order, R) - Order.begin(); };
  // Edges to the right pass above the row, and the others below it.
  int Above = 0, Below = 0;
  for (Edge E : G) {
    int Distance = Place(E.To) - Place(E.From);
    int &Room = Distance > 0 ? Above : Below;
    Room = std::max(Room, riseOf(Distance));
  }
  int Top = Above + 1, Bottom = Top + BoxHeight;
  OS << formatv(R"(<svg class="graph" width="{0}" height="{1}" role="img">)"
                "<title>",
                Pitch * Order.size(), Bottom + Below + 1);
  for (Edge E : G)
    OS << notation::formatRegister(E.From, notation::Naming::Sparc) << "-&gt;"
       << notation::formatRegister(E.To, notation::Naming::Sparc) << ' ';
  OS << "</title>";
  for (auto [Index, R] : enumerate(Order))
    OS << formatv(R"(<rect x="{0}" y="{1}" width="{2}" height="{3}" rx="5"/>)"
                  R"(<text x="{4}" y="{5}">{6}</text>)",
                  Index * Pitch + 1, Top, BoxWidth, BoxHeight,
                  Index * Pitch + 1 + BoxWidth / 2, Bottom - 5,
                  notation::formatRegister(R, notation::Naming::Sparc));

  for (auto [E, Named] : zip_equal(G, Record.Edges)) {
    int Distance = Place(E.To) - Place(E.From);
    int From = Place(E.From) * Pitch + 1 + BoxWidth / 2;
    int To = From + Distance * Pitch;
    OS << (is_contained(Record.CopySet, Named) ? R"(<path class="copy" d=")"
                                               : R"(<path d=")");
    if (Distance == 1) {
      OS << formatv("M{0} {1}H{2}", From + BoxWidth / 2, Top + BoxHeight / 2,
                    To - BoxWidth / 2);
    } else {
      int Y = Distance > 0 ? Top : Bottom;
      int Bend = Y + (Distance > 0 ? -4 : 4) * riseOf(Distance) / 3;
      OS << formatv("M{0} {1}C{0} {2} {3} {2} {3} {1}", From + 7, Y, Bend,
                    To - 7);
    }
    OS << "\"/>";
  }
  OS << "</svg>";
}
