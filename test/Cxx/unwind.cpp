// Exceptions through each kind of frame, with few and many register windows,
// and with interrupts at every point of the unwinder.
//
// RUN: clang -O2 -c "%S/Inputs/Callback.c" -o "%t.c.o"
// RUN: clang -O2 -fexceptions -DCLEANUP -c "%S/Inputs/Callback.c" -o "%t.e.o"
// DEFINE: %{compile} = clang++ "%s" "%t.c.o" "%t.e.o" -o "%t"
// RUN: %{compile} -O0 && perm-sim --fast --windows 3 "%t"
// RUN: %{compile} -Os -fPIC -mleon3-tune && perm-sim --fast "%t"
// RUN: %{compile} -O2 -mperm -mllvm -perm-verify -mllvm -verify-machineinstrs
// RUN: perm-sim --check --windows 3 --interrupt-every 41 "%t"
// RUN: perm-sim --check --windows 32 --interrupt-every 29 "%t"
// RUN: perm-sim --check --interrupt-every 97 "%t" | FileCheck "%s"
// RUN: timeout 300 qemu-system-sparc -M leon3_generic -display none \
// RUN:   -monitor none -serial stdio -nic none -no-reboot -kernel "%t" \
// RUN:   < /dev/null | FileCheck "%s"
// CHECK: all caught

#include "../Runtime/Inputs/Check.h"
#include <alloca.h>
#include <stdint.h>

#define OPAQUE [[gnu::noinline]]

extern "C" {
int callBack(void (*Function)());
int callBackWithCleanup(void (*Function)(), int *Cleaned);
}

static volatile int Zero;
static int Destroyed;
struct Guard {
  ~Guard() { ++Destroyed; }
};
struct Triple {
  int A, B, C;
};

OPAQUE static void *stackPointer() { return __builtin_frame_address(0); }

OPAQUE int raiseIf(int Value) {
  if (Value)
    throw Value;
  return Zero;
}
OPAQUE void raiseOne() { raiseIf(1); }

/// What \p Function throws. The handler must have its own stack pointer back.
template <typename F> OPAQUE int thrownBy(F Function) {
  void *Before = stackPointer();
  try {
    Function();
  } catch (int Value) {
    CHECK(stackPointer() == Before);
    return Value;
  }
  return 0;
}

OPAQUE int deep(int Depth) {
  Guard Each;
  return Depth ? deep(Depth - 1) + 1 : raiseIf(7);
}

/// The tuning lets it return early without a window.
OPAQUE int returnsEarly(int Depth) {
  if (!Depth)
    return 0;
  Guard Each;
  return returnsEarly(Depth - 1) + raiseIf(Depth);
}

OPAQUE Triple returnsStruct(int Value) { return {raiseIf(Value), 2, 3}; }
OPAQUE int callsForStruct(int Value) {
  Guard Each;
  return returnsStruct(Value).B;
}
OPAQUE int tailCalls(int Value) { [[clang::musttail]] return raiseIf(Value); }

OPAQUE int rotated(int A, int B, int C, int D, int E, int F) {
  return raiseIf(A == 5 ? B * 1000 + C * 100 + D * 10 + F : 0) + E;
}
/// The handler sees the values of the round that throws.
OPAQUE int rotates(int A, int B, int C, int D, int E) {
  try {
    for (;;) {
      rotated(A, B, C, D, E, A);
      int First = A;
      A = B, B = C, C = D, D = E, E = First;
    }
  } catch (int Value) {
    return Value == 1235 && A == 5 && B == 1 && C == 2 && D == 3 && E == 4;
  }
}

OPAQUE int eight(int A, int B, int C, int D, int E, int F, int G, int H) {
  return raiseIf(A + B + C + D + E + F + G + H);
}
/// With alloca, the arguments of each call are pushed.
OPAQUE void pushesArguments(int Size) {
  auto *Bytes = static_cast<volatile char *>(alloca(Size));
  Bytes[Size - 1] = 9;
  void *Before = stackPointer();
  for (int Round = 0; Round != 4; ++Round)
    try {
      Round % 2 ? eight(Size, Zero, Zero, Zero, Zero, Zero, Zero, Zero)
                : raiseIf(Size);
      CHECK(false);
    } catch (int Value) {
      CHECK(Value == Size && Bytes[Size - 1] == 9 && stackPointer() == Before);
    }
}

/// Its variables are addressed from the stack pointer, or from a base register.
template <bool Variable> OPAQUE void overAligned(int Size) {
  alignas(256) volatile int Words[2000];
  Words[0] = Size;
  Words[1999] = Size;
  if (Variable)
    *static_cast<volatile char *>(alloca(Size)) = 1;
  try {
    deep(2);
  } catch (...) {
    Words[0] = Words[0] + Words[1999];
  }
  CHECK(Words[0] == 2 * Size);
}

OPAQUE double keepsFloats(double X) {
  double Square = X * X;
  try {
    raiseOne();
  } catch (int Value) {
    return Square + X + Value;
  }
  return 0;
}

struct ThrowsInside {
  ~ThrowsInside() { Destroyed += thrownBy(raiseOne); }
};

int main() {
  CHECK(thrownBy([] { deep(40); }) == 7 && Destroyed == 41);
  CHECK(thrownBy([] { callsForStruct(Zero + 3); }) == 3 && Destroyed == 42);
  CHECK(thrownBy([] { returnsEarly(Zero + 3); }) == 1 && Destroyed == 45);
  CHECK(thrownBy([] { tailCalls(Zero + 5); }) == 5);
  CHECK(rotates(Zero + 1, Zero + 2, Zero + 3, Zero + 4, Zero + 5));
  pushesArguments(Zero + 100);
  overAligned<false>(Zero + 6);
  overAligned<true>(Zero + 6);
  CHECK(keepsFloats(Zero + 3) == 13);

  Destroyed = 0;
  CHECK(thrownBy([] {
          try {
            ThrowsInside Nested;
            raiseIf(8);
          } catch (long) {
          } catch (...) {
            throw;
          }
        }) == 8);
  CHECK(Destroyed == 1);

  // C has no tables, unless it is compiled with -fexceptions.
  CHECK(thrownBy([] { callBack(raiseOne); }) == 1);
  CHECK(thrownBy([] { callBackWithCleanup(raiseOne, &Destroyed); }) == 1);
  CHECK(Destroyed == 2);
  CHECK(thrownBy([] {
          int Items[] = {3, 1, 2};
          qsort(Items, 3, sizeof(int),
                [](const void *, const void *) { return raiseIf(6); });
        }) == 6);
  puts("all caught");
}
