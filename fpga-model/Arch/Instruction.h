//===- Instruction.h - A decoded SPARC V8 instruction -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_INSTRUCTION_H
#define PERM_ARCH_INSTRUCTION_H

#include "llvm/Support/Compiler.h"
#include <array>
#include <cstdint>

#define PERM_INLINE LLVM_ATTRIBUTE_ALWAYS_INLINE

namespace perm::model {

enum class Op : uint8_t {
#define PERM_OP(Name, ...) Name,
#include "Arch/Opcodes.def"
};

/// Operations of one class take the same way through the pipeline.
enum class OpClass : uint8_t {
  Alu,   ///< Writes rd.
  Plain, ///< Writes no integer register.
  Permi,
  Multiply,
  Divide,
  Goto, ///< A branch that does not depend on the condition codes.
  Branch,
  FpBranch,
  Call,
  Jump,
  Return,
  TrapOnIcc,
  Save,
  Restore,
  ReadPsr,
  Fp,
  Load,
  LoadDouble,
  Store,
  StoreDouble,
  Atomic,
  FpLoad,
  FpStore,
};

namespace traits {
enum : uint8_t {
  None = 0,
  SetsIcc = 1,
  SetsY = 2,
  Privileged = 4,
  /// A privileged access that names its address space.
  Alternate = 8,
  NeedsFpu = 16,
  /// It may let an interrupt in, or acts on the core as a whole.
  System = 32,
  /// Follows from the class.
  AccessesMemory = 64,
};
} // namespace traits

template <class T, class... Ts> constexpr bool isAny(T Value, Ts... Others) {
  return ((Value == Others) || ...);
}

struct OpInfo {
  constexpr OpInfo(OpClass Class, unsigned Given)
      : Class(Class), Traits(Given) {
    using C = OpClass;
    if (isAny(Class, C::Load, C::LoadDouble, C::Store, C::StoreDouble,
              C::Atomic, C::FpLoad, C::FpStore))
      Traits |= traits::AccessesMemory;
  }

  OpClass Class;
  uint8_t Traits;
};

namespace traits {
inline constexpr OpInfo OpInfos[] = {
#define PERM_OP(Name, Class, Traits, ...) {OpClass::Class, Traits},
#include "Arch/Opcodes.def"
};
} // namespace traits

constexpr OpInfo infoOf(Op O) { return traits::OpInfos[unsigned(O)]; }
constexpr OpClass classOf(Op O) { return infoOf(O).Class; }
/// Whether \p O has any of \p Traits.
constexpr bool has(Op O, unsigned Traits) { return infoOf(O).Traits & Traits; }
constexpr bool setsIcc(Op O) { return has(O, traits::SetsIcc); }
constexpr bool accessesMemory(Op O) { return has(O, traits::AccessesMemory); }
constexpr bool transfersControl(Op O) {
  using C = OpClass;
  return isAny(classOf(O), C::Goto, C::Branch, C::FpBranch, C::Call, C::Jump,
               C::Return);
}

/// The cond field of "ba", "fba" and "ta". That of "never" is 0.
constexpr unsigned AlwaysCondition = 8;

/// Stands for %g0 as a destination, so that no write needs a test.
constexpr unsigned DiscardReg = 32;

/// The second operand is always register Rs2 plus Imm: an immediate form has
/// Rs2 = %g0, and a register form has Imm = 0. Branches and calls keep their
/// target in Imm, and Bicc, FBfcc and Ticc keep bits 29:25 in Rd. An access to
/// an alternate space keeps the space's number in Imm.
struct alignas(8) Instruction {
  Op Opcode = Op::Undecoded;
  uint8_t Rd = 0;
  uint8_t Rs1 = 0;
  uint8_t Rs2 = 0;
  uint32_t Imm = 0;

  unsigned condition() const { return Rd & 15; }
  bool annuls() const { return Rd & 16; }
  unsigned asi() const { return Imm; }

  /// A permi's fields a to e, padded as in its encoding.
  std::array<uint8_t, 5> permiRegs() const {
    return {Rd, uint8_t(Imm), uint8_t(Imm >> 8), uint8_t(Imm >> 16),
            uint8_t(Imm >> 24)};
  }
};

/// Decodes the \p Word that stands at \p PC.
Instruction decode(uint32_t Word, uint32_t PC);

} // namespace perm::model

#endif
