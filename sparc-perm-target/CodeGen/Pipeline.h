//===- Pipeline.h - Our passes in SPARC's pipeline --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_SPARC_CODEGEN_PIPELINE_H
#define PERM_SPARC_CODEGEN_PIPELINE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CodeGen.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace perm::sparc {

/// The places where SparcPassConfig asks for passes, in the order they run.
enum class Point {
  /// IR, as the optimiser left it. Loop strength reduction is yet to run.
  IR,
  /// IR, after loop strength reduction. CodeGenPrepare is next.
  LateIR,
  /// IR, after CodeGenPrepare. Instruction selection is next.
  BeforeISel,
  /// SSA machine code, before LICM, CSE, sinking and the peephole pass. Only
  /// when optimising.
  MachineSSA,
  /// SSA machine code, after those passes.
  LateSSA,
  /// Phis are gone and copies are coalesced. The register allocator is next.
  BeforeAllocator,
  /// Physical registers. Shrink wrapping and frame lowering are yet to run.
  AfterAllocator,
  /// Frames are lowered and copies are movs. Blocks are not placed yet.
  BeforeLayout,
  /// Before branch relaxation and the delay-slot filler.
  BeforeSlots,
  /// After the filler, before the LEON errata passes.
  AfterSlots,
  /// The code is final. LiveDebugValues is yet to run.
  FinalCode,
  /// Just before the assembly printer.
  Last,
};

/// Has the registered pass \p Name run at \p At, as -perm-add-pass does.
void requestPass(Point At, llvm::StringRef Name);

/// Calls \p Add with each pass that runs at \p At: first the requested ones, in
/// the order of their requests, then ours.
void addPasses(Point At, llvm::CodeGenOptLevel Level,
               llvm::function_ref<void(llvm::Pass *)> Add);

} // namespace perm::sparc

#endif
