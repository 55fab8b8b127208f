//===- TwoStarts.cpp - A plug-in that adds a coalescer --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The default coalescer improves LLVM's registers by local search. Would it
// find better ones if it also searched from a second start?
//
//===----------------------------------------------------------------------===//

#include "Plugins/Coalescer.h"

using namespace perm;
using namespace perm::coalesce;

static Solution searchTwice(const Problem &P, Method How) {
  Coloring First = P.Original;
  Coloring Second = colorByPreference(P);
  refine(P, First, How);
  refine(P, Second, How);
  return {P.cost(Second, How) < P.cost(First, How) ? Second : First};
}

static const RegisterCoalescer
    Registration("two-starts", "Local search from two starts", searchTwice);
