//===- Standalone.c - Repeats a program on a machine with no host ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Linked with --wrap for each function below. The arguments and the one input
// file are built in, and a round prints only a checksum of its output, so that
// no simulator's console is timed. Each round starts from the first one's data.
//
//===----------------------------------------------------------------------===//

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char *StandaloneArgv[];
extern const char StandaloneInput[];
extern const int StandaloneArgc;
extern const unsigned StandaloneInputSize, StandaloneRounds;
extern char DataStart[] __asm__("__fini_array_end"), DataEnd[] __asm__("_end");

int realMain(int Argc, char **Argv) __asm__("__real_main");
_Noreturn void realExit(int Status) __asm__("__real__exit");
int realWrite(int File, const void *Data, size_t Size) __asm__("__real__write");

int firstRound(void) __asm__("__wrap_main");
_Noreturn void nextRound(int Status) __asm__("__wrap__exit");
int openInput(const char *Path, int Flags, ...) __asm__("__wrap__open");
int closeNothing(int File) __asm__("__wrap__close");
int readInput(int File, void *Data, size_t Size) __asm__("__wrap__read");
int addUp(int File, const char *Data, size_t Size) __asm__("__wrap__write");
int isTerminal(int File) __asm__("__wrap__isatty");

// Volatile, since copying the data changes them unseen by the compiler.
static char *volatile FirstData;
static volatile unsigned Round, Position, Written, Checksum;

int firstRound(void) {
  FirstData = sbrk(DataEnd - DataStart);
  memcpy(FirstData, DataStart, DataEnd - DataStart);
  return realMain(StandaloneArgc, StandaloneArgv);
}

void nextRound(int Status) {
  char Line[64];
  realWrite(STDOUT_FILENO, Line,
            snprintf(Line, sizeof(Line), "status %d, %u bytes, checksum %08x\n",
                     Status, Written, Checksum));
  unsigned Next = Round + 1;
  if (Next == StandaloneRounds)
    realExit(Status);
  memcpy(DataStart, FirstData, DataEnd - DataStart);
  Round = Next;
  exit(realMain(StandaloneArgc, StandaloneArgv));
}

int openInput(const char *Path, int Flags, ...) {
  Position = 0;
  return STDIN_FILENO;
}

int closeNothing(int File) { return 0; }

int readInput(int File, void *Data, size_t Size) {
  if (Size > StandaloneInputSize - Position)
    Size = StandaloneInputSize - Position;
  memcpy(Data, StandaloneInput + Position, Size);
  Position += Size;
  return (int)Size;
}

int addUp(int File, const char *Data, size_t Size) {
  for (size_t I = 0; I != Size; ++I)
    Checksum = Checksum * 31 + (unsigned char)Data[I];
  Written += Size;
  return (int)Size;
}

int isTerminal(int File) { return 0; }
