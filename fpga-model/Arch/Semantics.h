//===- Semantics.h - What each instruction does -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The one definition of the instruction set. Opcodes.def names the function of
// each operation. An engine supplies a Core, which decides where register
// values live and how memory is reached:
//
//   State &state()               uint32_t pc()
//   uint32_t left(), right()     rs1, and rs2 or the immediate
//   uint32_t rightRegister()     rs2 alone
//   uint32_t data(), dataOdd()   rd as a source, and the odd half of its pair
//   setResult(V), setResultOdd(V)
//   bool load(Address, T &)      bool store(Address, T)
//   bool exchange(Address, T &Old, Update)
//   loadControl(Asi, Address)    storeControl(Asi, Address, V)
//   jump(Target)                 branch(Taken, Annul, Target)
//   setWindow(W)                 permute<Op>()
//   flush()                      powerDown()
//
// An instruction that traps has changed nothing, but for the trap's fields in
// %fsr, so an engine may run it again.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_ARCH_SEMANTICS_H
#define PERM_ARCH_SEMANTICS_H

#include "Arch/Semantics/Access.h"
#include "Arch/Semantics/Arithmetic.h"
#include "Arch/Semantics/Control.h"

namespace perm::model {

template <Op O> struct Semantics;

#define PERM_OP(Name, Class, Traits, ...)                                      \
  template <> struct Semantics<Op::Name> {                                     \
    static constexpr Op O = Op::Name;                                          \
    template <class Core>                                                      \
    PERM_INLINE static Trap apply(Core &C, Instruction I) {                    \
      using namespace semantics;                                               \
      return semantics::__VA_ARGS__(C, I);                                     \
    }                                                                          \
  };
#include "Arch/Opcodes.def"

/// Executes \p I, whose opcode is \p O.
template <Op O, class Core> PERM_INLINE Trap execute(Core &C, Instruction I) {
  if (has(O, traits::Privileged | traits::Alternate) && !C.state().S)
    return Trap::PrivilegedInstruction;
  if (has(O, traits::NeedsFpu) && LLVM_UNLIKELY(!C.state().EF))
    return Trap::FpDisabled;
  return Semantics<O>::apply(C, I);
}

} // namespace perm::model

#endif
