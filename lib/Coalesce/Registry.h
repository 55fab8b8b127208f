//===- Registry.h - The coalescers by name ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A coalescer is a function from a Problem to a colouring. It registers itself
// in its own file:
//
//   static const RegisterCoalescer Lazy(
//       "lazy", "LLVM's registers, unchanged",
//       [](const Problem &P, Method) { return Solution{P.Original}; });
//
// Once that file is in CMakeLists.txt, -perm-regalloc=lazy selects it, and the
// unit tests give it random problems.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_COALESCE_REGISTRY_H
#define PERM_COALESCE_REGISTRY_H

#include "Coalesce/Problem.h"
#include "llvm/ADT/StringRef.h"

namespace perm::coalesce {

struct Solution {
  /// Must satisfy Problem::isValid.
  Coloring Colors;
  /// Whether the coalescer has proved that it can do no better.
  bool IsOptimal = false;
};

struct Coalescer {
  /// The Method says what code the remaining copies will get. The result must
  /// depend on the arguments and on options alone, so that builds repeat.
  using Function = Solution (*)(const Problem &, Method);

  llvm::StringRef Name;
  llvm::StringRef Description;
  Function Solve;
};

/// Stands for no coalescer at all, so none may have this name.
constexpr llvm::StringLiteral NoCoalescer = "llvm";

/// Define one at file scope. Its strings must last as long as the program.
struct RegisterCoalescer {
  RegisterCoalescer(llvm::StringRef Name, llvm::StringRef Description,
                    Coalescer::Function Solve);
};

/// All coalescers, sorted by name.
llvm::ArrayRef<Coalescer> coalescers();

/// Null if no coalescer has this name.
const Coalescer *findCoalescer(llvm::StringRef Name);

} // namespace perm::coalesce

#endif
