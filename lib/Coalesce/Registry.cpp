//===- Registry.cpp - The coalescers by name ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Coalesce/Registry.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace perm::coalesce {

static std::vector<Coalescer> &registered() {
  static std::vector<Coalescer> All;
  return All;
}

RegisterCoalescer::RegisterCoalescer(StringRef Name, StringRef Description,
                                     Coalescer::Function Solve) {
  if (Name == NoCoalescer || findCoalescer(Name))
    report_fatal_error("the coalescer name '" + Name + "' is taken",
                       /*gen_crash_diag=*/false);
  auto Place = partition_point(
      registered(), [&](const Coalescer &C) { return C.Name < Name; });
  registered().insert(Place, {Name, Description, Solve});
}

ArrayRef<Coalescer> coalescers() { return registered(); }

const Coalescer *findCoalescer(StringRef Name) {
  for (const Coalescer &C : registered())
    if (C.Name == Name)
      return &C;
  return nullptr;
}

} // namespace perm::coalesce
