// The string routines, at every alignment and every length that their paths
// tell apart, against plain loops. Guard bytes surround each operand. The last
// rounds put an operand at the very end of RAM, where a read past it faults.
//
// DEFINE: %{make} = clang -O2 -fno-builtin "%s" -o "%t"
// RUN: %{make} && perm-sim --fast "%t"
// RUN: %{make} -DPLANTED && not perm-sim --fast "%t" | FileCheck "%s"
// CHECK: line {{[0-9]+}}: Got[I] == Wanted[I]

#include "Inputs/Check.h"
#include <stdint.h>
#include <string.h>

enum { Longest = 88, Size = Longest + 40, Margin = 8 };
typedef unsigned char Byte;
static _Alignas(8) Byte Source[Size], Got[Size], Wanted[Size];
extern Byte __perm_ram_end[];

#ifdef PLANTED
#define memset(To, Value, Length) memset(To, Value, (Length) + ((Length) == 50))
#endif

/// No byte is zero. Those that mislead tests of whole words are frequent.
static void fill(Byte *Place, int Length) {
  static const Byte Awkward[] = {0x01, 0x80, 0xff, 0x7f, 0x81, 0x01};
  static uint32_t State = 1;
  for (int I = 0; I != Length; ++I) {
    State = State * 1664525 + 1013904223;
    Place[I] = State >> 29 < 6 ? Awkward[State >> 29] : (State >> 8) | 2;
  }
}

static void copy(Byte *To, const Byte *From, int Length) {
  for (int I = 0; I != Length; ++I)
    To[I] = From[I];
}

static void compareAll(void) {
  for (int I = 0; I != Size; ++I)
    CHECK(Got[I] == Wanted[I]);
}

static void writers(const Byte *From, int To, int Length) {
  copy(Wanted + To, From, Length);
  CHECK(memcpy(Got + To, From, Length) == Got + To);
  compareAll();
  for (int I = 0; I != Length; ++I)
    Wanted[To + I] = Length + 0x70;
  CHECK(memset(Got + To, Length + 0x1270, Length) == Got + To);
  compareAll();
}

static void overlaps(int From, int To, int Length) {
  fill(Source, Size);
  copy(Got, Source, Size);
  copy(Wanted, Source, Size);
  copy(Wanted + To, Source + From, Length);
  CHECK(memmove(Got + To, Got + From, Length) == Got + To);
  compareAll();
}

/// \p Text has \p Length bytes and its terminator.
static void searches(Byte *Text, int Length) {
  const char *String = (char *)Text;
  CHECK(strlen(String) == (size_t)Length);
  CHECK(strchr(String, 0x100) == String + Length);
  CHECK(!strchr(String, 4) && !memchr(Text, 4, Length + 1));
  CHECK(!memchr(Text, 0, Length) && memchr(Text, 0, -1) == Text + Length);
  for (int I = 0; I != Length; ++I) {
    int First = 0;
    while (Text[First] != Text[I])
      ++First;
    CHECK(strchr(String, (signed char)Text[I]) == String + First);
    CHECK(memchr(Text, Text[I] - 256, Length) == Text + First);
    Byte Saved = Text[I];
    Text[I] = 4;
    CHECK(strchr(String, 4) == String + I);
    CHECK(memchr(Text, 4, I + 1) == Text + I && !memchr(Text, 4, I));
    Text[I] = Saved;
  }
}

static void compareBothWays(const Byte *A, const Byte *B, int Length, int At) {
  for (int Round = 0; Round != 2; ++Round) {
    const char *X = (char *)(Round ? A : B), *Y = (char *)(Round ? B : A);
    int Difference = (Byte)X[At] - (Byte)Y[At];
    CHECK(strcmp(X, Y) == Difference && strncmp(X, Y, -1) == Difference);
    CHECK(strncmp(X, Y, At + 1) == Difference && !strncmp(X, Y, At));
    CHECK(memcmp(X, Y, Length + 1) == Difference && !memcmp(X, Y, At));
  }
}

static void strings(Byte *Text, int To, int Length) {
  copy(Wanted + To, Text, Length + 1);
  CHECK(strcpy((char *)Got + To, (char *)Text) == (char *)Got + To);
  compareAll();
  compareBothWays(Text, Got + To, Length, Length);
  for (int At = 0; At <= Length && Length < 28; ++At) {
    Got[To + At] = At % 3 ? Text[At] ^ 0x84 : !Text[At];
    compareBothWays(Text, Got + To, Length, At);
    Got[To + At] = Text[At];
  }
}

static void checkAt(Byte *Text, int Length) {
  fill(Text, Length);
  Text[Length] = 0;
  searches(Text, Length);
  for (int To = Margin; To != Margin + 8; ++To) {
    writers(Text + 1, To, Length);
    strings(Text, To, Length);
  }
}

int main(void) {
  for (int Length = 0; Length <= Longest; ++Length) {
    for (int From = Margin; From != Margin + 8; ++From) {
      for (int To = 0; To != 3 * Margin; ++To)
        overlaps(From, To, Length);
      // A zero or a match just outside must not count.
      Source[From - 1] = From & 4;
      Source[From + Length + 1] = 4;
      checkAt(Source + From, Length);
    }
    checkAt(__perm_ram_end - Length - 1, Length);
  }
  return 0;
}
