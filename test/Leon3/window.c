// A call that returns early opens no window.
// RUN: %{tuned} -g | FileCheck "%s"
// RUN: not %{tuned} -mllvm -perm-plant-window-fault -mllvm \
// RUN:   -verify-machineinstrs=false 2>&1 | FileCheck "%s" --check-prefix=FAULT
// FAULT: error: -perm-verify: wrong windows in depth

// GDB unwinds, and finds the variables, on both sides of the save.
// RUN: clang -O2 -g -mleon3-tune "%s" -o "%t"
// RUN: sed -n 's|^// \(GDB>\)|\1|p' "%s" > "%t.gdb"
// RUN: python3 "%S/../Model/Inputs/debug.py" "%t.gdb" GDB "%t" --fast "%t" \
// RUN:   | FileCheck "%s" --check-prefix=SHOWS
// GDB> break *depth if $o0 == 0
// GDB> continue
// GDB> stepi 3
// GDB> backtrace
// SHOWS: #0 {{.*}}depth (At=0x0, Limit=7)
// SHOWS-NEXT: #1 {{.*}} in depth (At={{.*}}<Nodes+8>, Limit=7)
// SHOWS-NEXT: #2 {{.*}} in depth (At={{.*}}<Nodes>, Limit=7)
// SHOWS-NEXT: #3 {{.*}} in main
// GDB> delete
// GDB> continue
// SHOWS: status 0

#include "../Fixes/Inputs/Opaque.h"

struct Node {
  const struct Node *Next;
  int Key;
};

// CHECK-LABEL: {{^}}depth:
// CHECK-NOT: save
// CHECK: cmp %o0, 0
// CHECK-DAG: retl
// CHECK-DAG: .cfi_remember_state
OPAQUE int depth(const struct Node *At, int Limit) {
  if (!At)
    return 0;
  return depth(At->Next, Limit) * At->Key % Limit + 1;
}

// A variable in the frame, or a struct result, needs the window at once.
// CHECK-LABEL: {{^}}framed:
// CHECK-NOT: cmp
// CHECK: save
OPAQUE int framed(const struct Node *At) {
  volatile int Kept = 1;
  return At ? depth(At, 3) + Kept : 0;
}

// CHECK-LABEL: {{^}}first:
// CHECK-NOT: cmp
// CHECK: save
OPAQUE struct Node first(const struct Node *At) {
  return At ? (struct Node){At, depth(At, 3)} : (struct Node){0, 0};
}

const struct Node Nodes[] = {{Nodes + 1, 3}, {0, 5}};
int main(void) { return depth(Nodes, 7) - 4; }
