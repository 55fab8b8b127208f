//===- Coalescers.h - The algorithms behind the coalescers ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One coalescer may start from the result of another. Registry.h has them by
// name.

#ifndef PERM_COALESCE_COALESCERS_H
#define PERM_COALESCE_COALESCERS_H

#include "Coalesce/Webs.h"

namespace perm::coalesce {

/// In dominance order, gives each value any free register. It stays there until
/// a constraint or an edge makes it move.
Coloring colorNaively(const Problem &P);

/// Likewise, but takes the free register that the value's later constraints and
/// its phis prefer. After Braun, Mallon and Hack.
Coloring colorByPreference(const Problem &P);

/// Lowers the weighted number of copies by giving chunks of related values one
/// colour, pushing their neighbours aside. After Hack and Goos.
void recolor(WebGraph &G);

/// Minimises the weighted number of copies as a 0-1 program, within \p Budget
/// of Z3's resource units. Never raises it. Returns whether the result is
/// proved optimal. After Grund and Hack.
bool colorOptimally(WebGraph &G, unsigned Budget);

/// Lowers Problem::cost by local search. Never raises it.
void refine(const Problem &P, Coloring &Colors, Method How);

} // namespace perm::coalesce

#endif
