// The routines for 64-bit division, shifts and counts of bits, against their
// definitions: for numbers made of awkward words, and for random ones.
//
// RUN: clang -O2 "%s" -o "%t" && perm-sim --fast "%t" | FileCheck "%s"
// RUN: %{qemu} "%t" < /dev/null | FileCheck "%s"
// CHECK: all agree

#include "Inputs/Check.h"
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are libgcc's.
uint64_t __udivdi3(uint64_t, uint64_t), __umoddi3(uint64_t, uint64_t);
int64_t __divdi3(int64_t, int64_t), __moddi3(int64_t, int64_t);
uint64_t __ashldi3(uint64_t, int), __lshrdi3(uint64_t, int);
int64_t __ashrdi3(int64_t, int);
int __clzsi2(uint32_t), __clzdi2(uint64_t);
int __ctzsi2(uint32_t), __ctzdi2(uint64_t);
// NOLINTEND(bugprone-reserved-identifier)

static uint64_t magnitude(int64_t X) { return X < 0 ? -(uint64_t)X : X; }

static void divide(uint64_t A, uint64_t B) {
  if (!B)
    return;
  uint64_t Quotient = __udivdi3(A, B), Rest = __umoddi3(A, B), Product;
  CHECK(!__builtin_mul_overflow(Quotient, B, &Product));
  CHECK(Product <= A && A - Product == Rest && Rest < B);
  Quotient = __udivdi3(magnitude(A), magnitude(B));
  CHECK(__divdi3(A, B) == ((A ^ B) >> 63 ? -Quotient : Quotient));
  CHECK(__moddi3(A, B) == A - __divdi3(A, B) * B);
}

static void bits(uint64_t X) {
  uint64_t Left = X, Right = X;
  int64_t Signed = X;
  for (int Count = 0; Count != 64; ++Count) {
    CHECK(__ashldi3(X, Count) == Left && __lshrdi3(X, Count) == Right);
    CHECK(__ashrdi3(X, Count) == Signed);
    if (Right == 1)
      CHECK(__clzdi2(X) == 63 - Count &&
            (X >> 32 || __clzsi2(X) == 31 - Count));
    if (Left == 1ull << 63)
      CHECK(__ctzdi2(X) == 63 - Count &&
            (Count < 32 || __ctzsi2(X) == 63 - Count));
    Left <<= 1;
    Right >>= 1;
    Signed >>= 1;
  }
}

/// Every number of bits is as likely.
static uint64_t draw(void) {
  static uint64_t State = 1;
  State = State * 6364136223846793005 + 1442695040888963407;
  return (State ^ State << 29) >> (State >> 58);
}

int main(void) {
  static const uint32_t Words[] = {
      0,          1,          2,          3,          0xffff,    0x10000,
      0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff};
  enum { Count = sizeof Words / sizeof *Words };
  for (int I = 0; I != Count * Count; ++I) {
    uint64_t A = (uint64_t)Words[I / Count] << 32 | Words[I % Count];
    bits(A);
    for (int J = 0; J != Count * Count; ++J)
      divide(A, (uint64_t)Words[J / Count] << 32 | Words[J % Count]);
  }
  for (int I = 0; I != 20000; ++I) {
    uint64_t A = draw(), B = draw();
    divide(A, B);
    for (int Off = -1; B && Off != 2; ++Off)
      divide(A - __umoddi3(A, B) + Off, B);
  }
  for (int I = 0; I != 1000; ++I)
    bits(draw() << I % 64);
  puts("all agree");
  return 0;
}
