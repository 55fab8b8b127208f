//===- TableText.h - The permutation table as text --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TRACE_TABLETEXT_H
#define PERM_TRACE_TABLETEXT_H

#include "Core/Pipeline/PermutationUnit.h"
#include "llvm/Support/raw_ostream.h"

namespace perm::model {

/// Names a logical register: "%o1" if \p Window shows it, else "w3.%l0".
std::string logicalName(unsigned Logical, const State &Cpu, unsigned Window);

/// Lists the entries that differ from the identity.
void printTable(llvm::raw_ostream &OS, const PermutationUnit &Unit,
                const State &Cpu);

} // namespace perm::model

#endif
