//===- Table.cpp - Rows to sort and print ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Stats/Table.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include <cmath>

using namespace llvm;
using namespace perm;
using namespace perm::stats;

/// A longer cell overflows its column, so that one C++ name does not widen all
/// rows.
static constexpr size_t MaxColumnWidth = 48;
static constexpr double BarWidth = 30;

static bool isKnown(const Cell &C) {
  return !std::holds_alternative<std::monostate>(C);
}

static bool isText(const Cell &C) {
  return std::holds_alternative<std::string>(C);
}

Expected<size_t> Table::findColumn(StringRef Name) const {
  for (auto [Index, Column] : enumerate(Columns))
    if (Name.equals_insensitive(Column))
      return Index;
  return createStringError("no column '" + Name + "'; this view has " +
                           join(Columns, ", "));
}

void Table::removeColumn(StringRef Name) {
  auto Index = find(Columns, Name) - Columns.begin();
  if (static_cast<size_t>(Index) == Columns.size())
    return;
  Columns.erase(Columns.begin() + Index);
  for (Row &R : Rows)
    R.erase(R.begin() + Index);
}

void Table::sortBy(size_t Column, bool Reverse) {
  stable_sort(Rows, [&](const Row &First, const Row &Second) {
    const Cell &A = First[Column];
    const Cell &B = Second[Column];
    if (!isKnown(A) || !isKnown(B))
      return isKnown(A) && !isKnown(B);
    return isText(A) != Reverse ? A < B : B < A;
  });
}

std::string stats::printable(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    if (isASCII(C) && !isPrint(C))
      Result += "\\x" + utohexstr(C, /*LowerCase=*/true, /*Width=*/2);
    else
      Result += C;
  }
  return Result;
}

static std::string formatNumber(const Cell &C, const char *RealFormat) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (const auto *Integer = std::get_if<int64_t>(&C))
    OS << *Integer;
  else if (const auto *Real = std::get_if<double>(&C))
    OS << format(RealFormat, *Real);
  return Text;
}

static std::string formatText(const Cell &C) {
  if (!isKnown(C))
    return "-";
  return isText(C) ? printable(std::get<std::string>(C))
                   : formatNumber(C, "%.2f");
}

static size_t displayWidth(StringRef Text) {
  int Width = sys::unicode::columnWidthUTF8(Text);
  return Width < 0 ? Text.size() : Width;
}

static std::vector<std::string> drawBars(const Table &T) {
  std::vector<std::string> Bars(T.Rows.size());
  if (T.BarColumn.empty())
    return Bars;
  size_t Column = cantFail(T.findColumn(T.BarColumn));
  auto ValueOf = [&](const Row &R) {
    const auto *Value = std::get_if<int64_t>(&R[Column]);
    return Value ? static_cast<double>(*Value) : 0;
  };
  double Max = 1;
  for (const Row &R : T.Rows)
    Max = std::max(Max, ValueOf(R));
  for (auto [Bar, R] : zip_equal(Bars, T.Rows))
    Bar.assign(static_cast<size_t>(std::ceil(ValueOf(R) / Max * BarWidth)),
               '#');
  return Bars;
}

void Table::printText(raw_ostream &OS) const {
  std::vector<std::vector<std::string>> Lines = {Columns};
  std::vector<bool> AlignLeft(Columns.size());
  for (const Row &R : Rows) {
    Lines.emplace_back();
    for (auto [Index, C] : enumerate(R)) {
      Lines.back().push_back(formatText(C));
      AlignLeft[Index] = AlignLeft[Index] || isText(C);
    }
  }

  std::vector<size_t> Widths(Columns.size());
  for (const std::vector<std::string> &Line : Lines)
    for (auto [Width, Text] : zip_equal(Widths, Line))
      Width = std::max(Width, std::min(displayWidth(Text), MaxColumnWidth));

  std::vector<std::string> Bars = drawBars(*this);
  Bars.emplace(Bars.begin());
  for (auto [Line, Bar] : zip_equal(Lines, Bars)) {
    std::string Out;
    for (auto [Index, Text] : enumerate(Line)) {
      std::string Padding(
          Widths[Index] - std::min(Widths[Index], displayWidth(Text)), ' ');
      Out += AlignLeft[Index] ? Text + Padding : Padding + Text;
      Out += "  ";
    }
    Out += Bar;
    OS << StringRef(Out).rtrim(' ') << '\n';
  }
}

static std::string formatCSV(const Cell &C) {
  if (!isText(C))
    return formatNumber(C, "%.10g");
  StringRef Text = std::get<std::string>(C);
  // A spreadsheet would run text with such a start as a formula.
  std::string Field = Text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (char Letter : Text)
    Field.append(Letter == '"' ? 2 : 1, Letter);
  bool NeedsQuotes = Text.find_first_of("\",\r\n") != StringRef::npos;
  return NeedsQuotes ? '"' + Field + '"' : Field;
}

void Table::printCSV(raw_ostream &OS) const {
  OS << join(Columns, ",") << '\n';
  for (const Row &R : Rows) {
    ListSeparator Comma(",");
    for (const Cell &C : R)
      OS << Comma << formatCSV(C);
    OS << '\n';
  }
}
