// Prints hashes of floating-point results, for two float ABIs to agree on.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint64_t Hash;

static void note(double X) {
  uint64_t Bits = 1;
  if (!isnan(X))
    memcpy(&Bits, &X, sizeof X);
  Hash = (Hash ^ Bits ^ Hash >> 29) * 0x9e3779b97f4a7c15;
}

static double draw(void) {
  static const double Awkward[] = {0,   -0.0,      1,        INFINITY,
                                   NAN, 0x1p-1074, 0x1p1023, 0x1p-149};
  static uint64_t State = 1;
  State = State * 6364136223846793005 + 1442695040888963407;
  if (State >> 61 == 0)
    return Awkward[State >> 58];
  int Range = State >> 61 == 1 ? 2200 : 60;
  return ldexp((int64_t)(State ^ State << 31),
               (int)(State >> 40 & 0xfff) % Range - Range / 2 - 62);
}

static void operate(double X, double Y) {
  float A = X, B = Y;
  const double Results[] = {X + Y,     X - Y,      X * Y,   X / Y,
                            A + B,     A - B,      A * B,   A / B,
                            X < Y,     X >= Y,     X == Y,  A <= B,
                            A > B,     A != B,     -X,      isunordered(X, Y),
                            sqrt(X),   sqrtf(A),   sin(X),  exp(Y),
                            pow(X, Y), powf(A, B), floor(X)};
  for (unsigned I = 0; I != sizeof Results / sizeof *Results; ++I)
    note(Results[I]);
  if (fabs(X) < 0x1p30) {
    note((int)X + (int)A);
    note((float)((unsigned)fabs(X) + (unsigned)fabsf(A)));
    note((float)(int64_t)(X * 0x1p32));
    note((double)(uint64_t)fabsf(A * 0x1p33f));
  }
}

int main(void) {
  unsigned Status;
  __asm__("rd %%psr, %0" : "=r"(Status));
  puts(Status & 0x1000 ? "FPU on" : "FPU off");
  for (int Line = 0; Line != 20; ++Line) {
    for (int I = 0; I != 200; ++I) {
      double X = draw();
      operate(X, draw());
    }
    printf("%llx\n", Hash);
  }
  return 0;
}
