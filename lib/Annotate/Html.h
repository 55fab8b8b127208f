//===- Html.h - Listings as one page ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_HTML_H
#define PERM_ANNOTATE_HTML_H

#include "Annotate/Listing.h"

namespace perm::annotate {

struct PageOptions {
  /// If not empty, only the functions of this name get a listing.
  std::string Function;
  /// Otherwise so many of the hottest do.
  size_t Listed = 50;
};

/// Writes a page that needs no other file and runs no script. It ranks the
/// functions of \p New, beside those of \p Old unless that is null.
void writePage(llvm::raw_ostream &OS, Lister &New, Lister *Old,
               const PageOptions &Options);

} // namespace perm::annotate

#endif
