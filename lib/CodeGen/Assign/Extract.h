//===- Extract.h - From machine code to the problem -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_ASSIGN_EXTRACT_H
#define PERM_CODEGEN_ASSIGN_EXTRACT_H

#include "CodeGen/Assign/Steps.h"

namespace llvm {
class MachineBlockFrequencyInfo;
} // namespace llvm

namespace perm::codegen::assign {

/// Where a shuffle's code goes.
struct Site {
  llvm::MachineBasicBlock *MBB = nullptr;
  /// Null for the end of the block, ahead of its branches.
  llvm::MachineInstr *Before = nullptr;
  /// If set, the code goes into a new block on the edge from MBB to this one.
  llvm::MachineBasicBlock *Split = nullptr;
};

/// An operand that takes the colour of a node. For a pair, that is the even
/// half.
struct Binding {
  llvm::MachineOperand *MO;
  NodeId Node;
};

/// A variable's location: the nodes that the register or pair holds, if any, at
/// a time of their segment.
struct DebugBinding {
  llvm::MachineOperand *MO;
  llvm::SmallVector<NodeId, 2> Nodes;
  uint8_t Time;
};

/// A problem, and its ties to the function that poses it.
struct Extraction {
  Problem Prob;
  std::vector<Site> Sites; ///< One for each shuffle.
  std::vector<Binding> Bindings;
  std::vector<DebugBinding> DebugBindings;
};

/// Why the function cannot be assigned afresh, or the empty string.
llvm::StringRef findObstacle(const PermTarget &Target, const Steps &Code,
                             const llvm::MachineFunction &MF);

/// \p MF has no obstacle.
Extraction extract(const RegisterFile &File, const Steps &Code,
                   llvm::MachineFunction &MF,
                   const llvm::MachineBlockFrequencyInfo &MBFI);

} // namespace perm::codegen::assign

#endif
