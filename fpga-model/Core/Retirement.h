//===- Retirement.h - What each instruction has done ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_RETIREMENT_H
#define PERM_CORE_RETIREMENT_H

#include "Arch/Instruction.h"
#include "Arch/State.h"
#include "Arch/Trap.h"
#include "llvm/ADT/bit.h"
#include <optional>

namespace perm::model {

/// Up to five registers: 1 to 31 are integer ones, and FirstFpReg + n is %fn.
class RegList {
public:
  static constexpr unsigned FirstFpReg = 32;

  RegList() = default;
  /// \p R alone, or nothing if it is 0.
  explicit RegList(unsigned R) : Packed(R << 8 | (R != 0)) {}

  unsigned size() const { return uint8_t(Packed); }
  unsigned operator[](unsigned K) const {
    return uint8_t(Packed >> (8 * (K + 1)));
  }
  void append(unsigned R) { Packed += uint64_t(R) << (8 * (size() + 1)) | 1; }

private:
  /// The size, then the registers: one word is much faster to build and copy.
  uint64_t Packed = 0;
};

/// As affectedRegs, for a pair, a permi or floating-point registers.
RegList affectedGroup(Instruction I);

/// The registers that \p I writes or, if it is a store, stores.
inline RegList affectedRegs(Instruction I) {
  using C = OpClass;
  constexpr auto SetOf = [](auto... All) {
    return ((1U << unsigned(All)) | ...);
  };
  constexpr uint32_t Single =
      SetOf(C::Alu, C::ReadPsr, C::Multiply, C::Divide, C::Call, C::Jump,
            C::Save, C::Restore, C::Load, C::Store, C::Atomic);
  constexpr uint32_t Group = SetOf(C::LoadDouble, C::StoreDouble, C::Permi,
                                   C::Fp, C::FpLoad, C::FpStore);
  uint32_t Class = SetOf(classOf(I.Opcode));
  if (Class & Group)
    return affectedGroup(I);
  return RegList(Class & Single ? I.Rd % DiscardReg : 0);
}

bool isStore(Op O);
/// As in "%o0" and "%f2", numbered as in a RegList.
std::string regName(unsigned R);

/// An instruction's access to memory or to a device, as in RISC-V's formal
/// interface RVFI. Bit n of a mask stands for the byte at Address + n, and both
/// masks are 0 if there was no access.
struct MemoryAccess {
  uint32_t Address = 0;
  uint8_t ReadMask = 0, WriteMask = 0;
  uint64_t ReadData = 0, WriteData = 0;

  unsigned size() const {
    return llvm::popcount(unsigned(ReadMask | WriteMask));
  }

  template <class T> void noteRead(uint32_t At, T Value) {
    Address = At;
    ReadMask = (1U << sizeof(T)) - 1;
    ReadData = Value;
  }
  template <class T> void noteWrite(uint32_t At, T Value) {
    Address = At;
    WriteMask = (1U << sizeof(T)) - 1;
    WriteData = Value;
  }
  template <class T>
  void noteExchange(uint32_t At, T Old, std::optional<T> New) {
    noteRead(At, Old);
    if (New)
      noteWrite(At, *New);
  }

  PERM_INLINE bool operator==(const MemoryAccess &A) const {
    return Address == A.Address && ReadMask == A.ReadMask &&
           WriteMask == A.WriteMask && ReadData == A.ReadData &&
           WriteData == A.WriteData;
  }
};

/// What one instruction did. Both engines must give the same.
struct Retirement {
  uint32_t PC = 0, NPC = 0, Word = 0;
  /// The integer operands.
  uint32_t Left = 0, Right = 0;
  /// The state afterwards.
  uint32_t Psr = 0, Y = 0, Wim = 0, Tbr = 0, Fsr = 0;
  std::array<uint32_t, 5> Values = {};
  Op Opcode = Op::Nop;
  RegList Affected;
  MemoryAccess Access;

  PERM_INLINE bool agreesWith(const Retirement &R) const {
    return PC == R.PC && NPC == R.NPC && Word == R.Word && Left == R.Left &&
           Right == R.Right && Psr == R.Psr && Y == R.Y && Wim == R.Wim &&
           Tbr == R.Tbr && Fsr == R.Fsr && Values[0] == R.Values[0] &&
           (Affected.size() < 2 || Values == R.Values) && Access == R.Access;
  }

  /// Before \p I takes effect. \p Rs1 and \p Rs2 are those registers' values.
  PERM_INLINE void begin(Instruction I, uint32_t TheWord, uint32_t ThePC,
                         uint32_t TheNPC, uint32_t Rs1, uint32_t Rs2) {
    PC = ThePC;
    NPC = TheNPC;
    Word = TheWord;
    Left = Rs1;
    Right = has(I.Opcode, traits::Alternate) ? Rs2 : Rs2 + I.Imm;
    Opcode = I.Opcode;
    Affected = affectedRegs(I);
    Access = {};
  }

  /// Afterwards. \p IntegerValue(R) gives register R of the current window.
  template <class Fn> PERM_INLINE void finish(const State &S, Fn IntegerValue) {
    Psr = S.psr();
    Y = S.Y;
    Wim = S.WIM;
    Tbr = S.TBR;
    Fsr = S.FSR;
    Values = {};
    // Unused entries name %g0, so the common cases need no branch.
    unsigned K = 0;
    do {
      unsigned R = Affected[K];
      Values[K] = R < RegList::FirstFpReg ? IntegerValue(R)
                                          : S.F[R - RegList::FirstFpReg];
    } while (++K < Affected.size());
  }
};

/// An engine without observers runs code that has no trace of them.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void retired(const Retirement &R) {}
  /// The engine has taken \p T, or halted on it.
  virtual void trapped(Trap T, uint32_t PC) {}
};

} // namespace perm::model

#endif
