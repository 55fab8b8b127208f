// Parallel copies of each size up to six registers, around calls and loops.
#include <stdio.h>
#include <stdlib.h>

#define NOINLINE __attribute__((noinline))
#define SIX                                                                    \
  unsigned a, unsigned b, unsigned c, unsigned d, unsigned e, unsigned f

NOINLINE unsigned mix(SIX) {
  return ((((a * 31 + b) * 31 + c) * 31 + d) * 31 + e) * 31 + f;
}
NOINLINE unsigned two(SIX) { return mix(b, a, c, d, e, f); }
NOINLINE unsigned three(SIX) { return mix(b, c, a, d, e, f); }
NOINLINE unsigned four(SIX) { return mix(b, a, d, c, e, f); }
NOINLINE unsigned five(SIX) { return mix(b, c, d, e, a, f); }
NOINLINE unsigned forked(SIX) { return mix(b, c, a, a, d, e); }

NOINLINE unsigned loop(SIX) {
#pragma clang loop unroll(disable)
  while (f--) {
    unsigned Next = a * 3 + (e ^ b) - c * d;
    a = b, b = c, c = d, d = e, e = Next;
  }
  return mix(e, d, c, b, a, 0);
}

int main(void) {
  unsigned (*const Each[])(SIX) = {two, three, four, five, forked, loop};
  for (unsigned I = 0; I != sizeof Each / sizeof *Each; ++I)
    printf("%u %.3f\n", Each[I](I + 1, 20, 300, 4000, 50000, 17),
           atof("1.5") / (I + 1));
}
