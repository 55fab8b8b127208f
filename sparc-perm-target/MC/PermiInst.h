//===- PermiInst.h - Permis in the MC layer ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// What the patched assembler, printer, encoder and disassembler call.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_MC_PERMIINST_H
#define PERM_TARGET_MC_PERMIINST_H

#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

namespace perm::sparc {

bool isPermiOpcode(unsigned Opcode);

/// The permi \p MI with its operands in the order in which they are encoded.
llvm::MCInst canonicalPermiInst(const llvm::MCInst &MI);

/// TableGen's PostEncoderMethod: the word of the permi \p MI.
uint64_t encodePermiInst(const llvm::MCInst &MI, uint64_t FixedBits,
                         const llvm::MCSubtargetInfo &STI);

/// TableGen's DecoderMethod: sets the opcode and operands of \p MI.
llvm::MCDisassembler::DecodeStatus
decodePermiInst(llvm::MCInst &MI, uint32_t Word, uint64_t Address,
                const llvm::MCDisassembler *Decoder);

/// If \p Mnemonic is a permi's and something is wrong with \p Operands, whose
/// first is the mnemonic, says what and where and returns true.
bool diagnosePermi(llvm::MCTargetAsmParser &Parser, llvm::StringRef Mnemonic,
                   const llvm::OperandVector &Operands);

} // namespace perm::sparc

#endif
