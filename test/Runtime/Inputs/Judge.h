// Makes the host's C library the judge of ours. One program is built for both.
// On the host, judged() writes each result. In the guest, it reads the host's.
#ifndef JUDGE_H
#define JUDGE_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The host's value of the expression whose value here is \p Value.
static inline uint64_t judged(uint64_t Value) {
  unsigned char Bytes[8];
#ifdef __sparc__
  if (fread(Bytes, 8, 1, stdin) != 1)
    abort();
  for (int I = 0; I != 8; ++I)
    Value = Value << 8 | Bytes[I];
#else
  for (int I = 0; I != 8; ++I)
    Bytes[I] = Value >> (56 - 8 * I);
  fwrite(Bytes, 8, 1, stdout);
#endif
  return Value;
}

static int Differences;

#define DIFFERS(...)                                                           \
  (void)(++Differences <= 1000 && fprintf(stderr, __VA_ARGS__))

static inline uint64_t bitsOf(double Value) {
  uint64_t Bits;
  memcpy(&Bits, &Value, sizeof Bits);
  return Bits;
}

static inline double doubleOf(uint64_t Bits) {
  double Value;
  memcpy(&Value, &Bits, sizeof Value);
  return Value;
}

/// A seeded stream of bits. Call it at most once in an expression.
static inline uint64_t randomBits(void) {
  static uint64_t State = 0x2545f4914f6cdd1d;
  State ^= State << 13;
  State ^= State >> 7;
  State ^= State << 17;
  return State;
}

static inline int below(int Limit) {
  return (int)((uint32_t)(randomBits() >> 32) % Limit);
}

#ifndef ROUNDS
#define ROUNDS 1
#endif

#endif
