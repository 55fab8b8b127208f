//===- Constructs.c - Runs a generated program, and prints its log --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GCC compiles this at -O0, where a function stores its arguments in its
// caller's frame, as the ABI allows. A caller that keeps data there loses it.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"

#include <unistd.h>

enum { MaxSightings = 4096, EndSize = 24 };

volatile unsigned Seed = 0x9e3779b9;
char Bytes[256];
static struct Sighting Log[MaxSightings];
struct Sighting *NextSighting;

/// The offset after \p Offset, skipping all but the ends of \p Size bytes.
static unsigned nextOffset(unsigned Offset, unsigned Size) {
  return Offset == EndSize && Size > 2 * EndSize ? Size - EndSize : Offset + 1;
}

void paint(void *Memory, unsigned Size, unsigned Pattern) {
  for (unsigned I = 0; I < Size; I = nextOffset(I, Size))
    ((unsigned char *)Memory)[I] = Pattern + 7 * I;
}

unsigned inspect(const void *Memory, unsigned Size) {
  __asm__ volatile("ta 3" ::: "memory");
  unsigned Hash = 0;
  for (unsigned I = 0; I < Size; I = nextOffset(I, Size))
    Hash = 33 * Hash + ((const unsigned char *)Memory)[I];
  return Hash;
}

/// printf would cost more than the whole program, to link and to run.
static void print(struct Sighting Seen) {
  char Text[] = "line 0000: 00000000\n";
  for (register int I = 8; I > 4; --I, Seen.Line /= 10)
    Text[I] += Seen.Line % 10;
  for (register int I = 18; I > 10; --I, Seen.Value >>= 4)
    Text[I] = "0123456789abcdef"[Seen.Value & 15];
  write(STDOUT_FILENO, Text, sizeof Text - 1);
}

int main(void) {
  for (int I = 0; Scenes[I]; ++I) {
    NextSighting = Log;
    Scenes[I]();
    for (const struct Sighting *Seen = Log; Seen != NextSighting; ++Seen)
      print(*Seen);
  }
  return 0;
}
