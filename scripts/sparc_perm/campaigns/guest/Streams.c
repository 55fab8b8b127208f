//===- Streams.c - Prints what each block of a stream changes -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <stdint.h>
#include <unistd.h>

enum { RunsPerBlock = 4, Windows = 8 };

/// The words of the machine's state. RunBlock.S knows these places.
enum { R = 0, F = 32, Y = 64, Psr, Fsr, Wim, Traps, Memory = 70, Words = 78 };

enum {
  PsrConditions = 0x00f00000,
  PsrRunning = 0x10a0, // FPU, supervisor, traps.
  PsrWindow = 0x1f,
};
static const uint32_t FsrInputs = 0xc0000c00;  // Rounding, condition.
static const uint32_t FsrOutputs = 0xc0000fff; // And both sets of exceptions.

extern const struct {
  uint32_t Seed, HasPermis, Size;
  const void *Blocks[];
} Stream;

_Alignas(8) uint32_t Machine[Words];
void runBlock(const void *Block);

static uint32_t Seed;

static uint32_t randomWord(void) {
  Seed ^= Seed << 13;
  Seed ^= Seed >> 17;
  Seed ^= Seed << 5;
  return Seed;
}

/// Half of the values are at an edge of some format: integer, single, or
/// either half of a double.
static uint32_t randomValue(void) {
  static const uint32_t Edges[] = {
      0,          0,          0,          1,          2,          3,
      31,         32,         0x7fffffff, 0xffffffff, 0x7ffffffe, 0x3f800000,
      0x3f7fffff, 0x3f000000, 0x00800000, 0x007fffff, 0x7f7fffff, 0x7f800000,
      0x7fc00000, 0x7f800001, 0x4f000000, 0x33800000, 0x3ff00000, 0x3fefffff,
      0x00100000, 0x000fffff, 0x7fefffff, 0x7ff00000, 0x7ff80000, 0x41e00000,
      0x38100000, 0x47efffff};
  uint32_t Choice = randomWord();
  switch (Choice >> 8 & 3) {
  case 0:
    return randomWord();
  case 1: // Near 1, in either format.
    return (randomWord() & 0x80ffffff) | 0x3f000000;
  default:
    return Edges[Choice & 31] ^ (Choice & 0x80000000);
  }
}

static void randomize(void) {
  for (int I = 0; I != Words; ++I)
    Machine[I] = randomValue();
  uint32_t Window = randomWord() % Windows;
  Machine[R] = Machine[Traps] = Machine[Wim] = 0;
  Machine[Psr] = (randomWord() & PsrConditions) | PsrRunning | Window;
  Machine[Fsr] = randomWord() & FsrInputs;
  if (Stream.HasPermis) {
    // Often the window in which the emulation runs.
    uint32_t Distance = 1 + (randomWord() & 1) * (Windows - 2);
    Machine[Wim] = 1u << (Window + Distance) % Windows;
  } else {
    Machine[R + 6] = 8;
    Machine[R + 7] = (uintptr_t)&Machine[Memory];
  }
}

static char *appendNumber(char *End, uint32_t Value, uint32_t Base) {
  if (Value >= Base)
    End = appendNumber(End, Value / Base, Base);
  *End = "0123456789abcdef"[Value % Base];
  return End + 1;
}

/// Prints "block word=value ...", with the values in hexadecimal.
static void runAndPrint(uint32_t Block) {
  uint32_t Before[Words];
  for (int I = 0; I != Words; ++I)
    Before[I] = Machine[I];
  runBlock(Stream.Blocks[Block]);
  Machine[Psr] &= PsrConditions | PsrWindow;
  Machine[Fsr] &= FsrOutputs;

  char Line[16 * Words];
  char *End = appendNumber(Line, Block, 10);
  for (int I = 0; I != Words; ++I) {
    if (Machine[I] == Before[I])
      continue;
    *End++ = ' ';
    End = appendNumber(End, I, 10);
    *End++ = '=';
    End = appendNumber(End, Machine[I], 16);
  }
  *End++ = '\n';
  write(STDOUT_FILENO, Line, End - Line);
}

int main(void) {
  Seed = Stream.Seed * 2654435761u | 1;
  for (uint32_t Block = 0; Block != Stream.Size; ++Block) {
    for (int Run = 0; Run != RunsPerBlock; ++Run) {
      randomize();
      runAndPrint(Block);
    }
  }
  write(STDOUT_FILENO, "end", 3);
  return 0;
}
