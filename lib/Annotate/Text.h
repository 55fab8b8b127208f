//===- Text.h - Listings for a terminal -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_TEXT_H
#define PERM_ANNOTATE_TEXT_H

#include "Annotate/Listing.h"

namespace perm::annotate {

/// As in "120 cycles (3.10% of the run), 100 instructions, 2 movs, 1 permi".
std::string summarize(const Listing &L);

void printListing(llvm::raw_ostream &OS, const Listing &L);
void printComparison(llvm::raw_ostream &OS, const Listing &Old,
                     const Listing &New);

} // namespace perm::annotate

#endif
