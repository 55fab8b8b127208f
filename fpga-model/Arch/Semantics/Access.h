//===- Access.h - Loads, stores and atomics ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_SEMANTICS_ACCESS_H
#define PERM_ARCH_SEMANTICS_ACCESS_H

#include "Arch/Fpu.h"
#include <optional>
#include <type_traits>

namespace perm::model {

namespace semantics {

template <Op O, class Core> PERM_INLINE uint32_t effectiveAddress(Core &C) {
  return C.left() + (has(O, traits::Alternate) ? C.rightRegister() : C.right());
}

/// Loads a T from the effective address and hands it to \p Use.
template <Op O, class T, class Core, class Fn>
PERM_INLINE Trap load(Core &C, Fn Use) {
  uint32_t Address = effectiveAddress<O>(C);
  std::make_unsigned_t<T> Value;
  if (LLVM_UNLIKELY(Address % sizeof(T)))
    return Trap::NotAligned;
  if (LLVM_UNLIKELY(!C.load(Address, Value)))
    return Trap::DataAccess;
  Use(T(Value));
  return Trap::None;
}

template <Op O, class T, class Core> PERM_INLINE Trap store(Core &C, T Value) {
  uint32_t Address = effectiveAddress<O>(C);
  if (LLVM_UNLIKELY(Address % sizeof(T)))
    return Trap::NotAligned;
  return LLVM_LIKELY(C.store(Address, Value)) ? Trap::None : Trap::DataAccess;
}

/// In one indivisible access, loads the T at \p Address into rd and stores what
/// \p Update makes of it, if anything.
template <class T, class Core, class Fn>
PERM_INLINE Trap exchange(Core &C, uint32_t Address, Fn Update) {
  T Old;
  if (Address % sizeof(T))
    return Trap::NotAligned;
  if (!C.exchange(Address, Old, Update))
    return Trap::DataAccess;
  C.setResult(Old);
  return Trap::None;
}

template <Op O, class T, class Core>
PERM_INLINE Trap loadInteger(Core &C, Instruction I) {
  return load<O, T>(C, [&](T Value) { C.setResult(uint32_t(Value)); });
}

template <Op O, class Core> PERM_INLINE Trap loadPair(Core &C, Instruction I) {
  return load<O, uint64_t>(C, [&](uint64_t Value) {
    C.setResult(Value >> 32);
    C.setResultOdd(Value);
  });
}

template <Op O, class T, class Core>
PERM_INLINE Trap storeInteger(Core &C, Instruction I) {
  return store<O>(C, T(C.data()));
}

template <Op O, class Core> PERM_INLINE Trap storePair(Core &C, Instruction I) {
  return store<O>(C, uint64_t(C.data()) << 32 | C.dataOdd());
}

template <Op O, class Core>
PERM_INLINE Trap testAndSet(Core &C, Instruction I) {
  return exchange<uint8_t>(C, effectiveAddress<O>(C), [](uint8_t) {
    return std::optional<uint8_t>(0xff);
  });
}

template <Op O, class Core> PERM_INLINE Trap swap(Core &C, Instruction I) {
  return exchange<uint32_t>(C, effectiveAddress<O>(C),
                            [&](uint32_t) { return std::optional(C.data()); });
}

template <class Core> PERM_INLINE Trap compareAndSwap(Core &C, Instruction I) {
  return exchange<uint32_t>(C, C.left(), [&](uint32_t Old) {
    return Old == C.rightRegister() ? std::optional(C.data()) : std::nullopt;
  });
}

template <Op O, class Core>
PERM_INLINE Trap loadControl(Core &C, Instruction I) {
  C.setResult(C.loadControl(I.asi(), effectiveAddress<O>(C)));
  if (classOf(O) == OpClass::LoadDouble)
    C.setResultOdd(0);
  return Trap::None;
}

template <Op O, class Core>
PERM_INLINE Trap storeControl(Core &C, Instruction I) {
  C.storeControl(I.asi(), effectiveAddress<O>(C), C.data());
  return Trap::None;
}

template <Op O, class Core> PERM_INLINE Trap loadFp(Core &C, Instruction I) {
  return load<O, uint32_t>(C,
                           [&](uint32_t Value) { C.state().F[I.Rd] = Value; });
}

template <Op O, class Core>
PERM_INLINE Trap loadFpPair(Core &C, Instruction I) {
  return load<O, uint64_t>(
      C, [&](uint64_t Value) { C.state().setFpPair(I.Rd, Value); });
}

template <Op O, class Core> PERM_INLINE Trap loadFsr(Core &C, Instruction I) {
  return load<O, uint32_t>(C, [&](uint32_t Value) {
    C.state().FSR = (C.state().FSR & ~fsr::Writable) | (Value & fsr::Writable);
  });
}

template <Op O, class Core> PERM_INLINE Trap storeFp(Core &C, Instruction I) {
  return store<O>(C, C.state().F[I.Rd]);
}

template <Op O, class Core>
PERM_INLINE Trap storeFpPair(Core &C, Instruction I) {
  return store<O>(C, C.state().fpPair(I.Rd));
}

template <Op O, class Core> PERM_INLINE Trap storeFsr(Core &C, Instruction I) {
  return store<O>(C, C.state().FSR);
}

/// Floating-point traps are precise, so the queue is always empty.
template <class Core> PERM_INLINE Trap storeFpQueue(Core &C, Instruction I) {
  return raiseFpTrap(C.state(), fsr::SequenceError);
}

} // namespace semantics

} // namespace perm::model

#endif
