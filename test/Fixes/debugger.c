// GDB unwinds through a leaf function with a frame.
// RUN: clang -O1 -g "%s" -o "%t"
// RUN: sed -n 's|^// \(GDB>\)|\1|p' "%s" > "%t.gdb"
// RUN: python3 "%S/../Model/Inputs/debug.py" "%t.gdb" GDB "%t" --fast "%t" \
// RUN:   | FileCheck "%s"

#include "Inputs/Opaque.h"

volatile int seed = 3;

// GDB> break *leaf + 12
// GDB> continue
// GDB> backtrace
// CHECK: #0 {{.*}}leaf (n=3)
// CHECK-NEXT: #1 {{.*}} in middle
// CHECK-NEXT: #2 {{.*}} in main
// GDB> delete
// GDB> finish
// CHECK: Value returned is $1 = 9
// GDB> continue
// CHECK: status 0
OPAQUE int leaf(int n) {
  volatile int a[32];
  for (int i = 0; i < 32; i++)
    a[i] = i * n;
  return a[n];
}
OPAQUE int middle(int n) { return leaf(n) + seed; }

int main(void) { return middle(seed) - 12; }
