// What scanf does with a stream around a floating-point number.
//
// RUN: printf '0x1.8p1,0x10 infinite 1e+x 12345 5 %%%%' > "%t.in"
// REDEFINE: %{input} = %t.in
// RUN: %{both}

#include "Inputs/Check.h"
#include <math.h>
#include <string.h>

// NOLINTBEGIN(cert-err34-c)
int main(void) {
  // Each character is a refill, and each one given back a call of ungetc.
  setvbuf(stdin, NULL, _IONBF, 0);
  float Narrow;
  double Wide;
  long double Long;
  char Word[16];
  CHECK(scanf("%a,%Lg", &Narrow, &Long) == 2 && Narrow == 3 && Long == 16);
  CHECK(scanf("%lf%15s", &Wide, Word) == 2);
  CHECK(Wide == INFINITY && !strcmp(Word, "inite"));
  CHECK(scanf("%le%15s", &Wide, Word) == 2);
  CHECK(Wide == 1 && !strcmp(Word, "e+x"));
  CHECK(scanf("%2f%*1f%lf", &Narrow, &Wide) == 2 && Narrow == 12 && Wide == 45);
  int Length = 0;
  CHECK(scanf("%f%%%n", &Narrow, &Length) == 1 && Length == 4);
  CHECK(scanf("%f", &Narrow) == EOF);
  CHECK(sscanf("1 0x2", "%2$f %1$lf", &Wide, &Narrow) == 2);
  CHECK(Narrow == 1 && Wide == 2);
}
// NOLINTEND(cert-err34-c)
