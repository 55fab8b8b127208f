//===- Table.h - Rows to sort and print -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_STATS_TABLE_H
#define PERM_STATS_TABLE_H

#include "llvm/Support/Error.h"
#include <string>
#include <variant>
#include <vector>

namespace perm::stats {

/// The first alternative is a value that is not known.
using Cell = std::variant<std::monostate, int64_t, double, std::string>;
using Row = std::vector<Cell>;

struct Table {
  std::vector<std::string> Columns;
  std::vector<Row> Rows;
  /// If not empty, the text form has a bar for this column's values.
  std::string BarColumn;

  /// The index of a column, named in either letter case.
  llvm::Expected<size_t> findColumn(llvm::StringRef Name) const;
  void removeColumn(llvm::StringRef Name);

  /// Numbers descend and text ascends, or the opposite if \p Reverse. Unknown
  /// values come last, and ties keep their order.
  void sortBy(size_t Column, bool Reverse = false);

  void printText(llvm::raw_ostream &OS) const;
  void printCSV(llvm::raw_ostream &OS) const;
};

/// \p Text, with its control characters written as \xNN.
std::string printable(llvm::StringRef Text);

} // namespace perm::stats

#endif
