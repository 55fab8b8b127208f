// Where the flags of an addition may not take the place of a compare's.
// RUN: %{tuned} -fwrapv | FileCheck "%s"

void rare(void);

// CHECK-LABEL: {{^}}sign:
// CHECK: addcc
// CHECK-NOT: cmp
// CHECK: {{bneg|bpos}}
void sign(int A, int B, volatile int *Port) {
  if (A + B < 0)
    *Port = 0;
}

// The addition may overflow, and then "greater" means something else.
// CHECK-LABEL: {{^}}positive:
// CHECK-NOT: addcc
// CHECK: cmp
void positive(int A, int B, volatile int *Port) {
  if (A + B > 0)
    *Port = 0;
}

// CHECK-LABEL: {{^}}acrossAssembly:
// CHECK: cmp %g0, 99
// CHECK: cmp {{%..}}, 0
void acrossAssembly(int A, int B, volatile int *Port) {
  int Sum = A + B;
  __asm__ volatile("cmp %%g0, 99" : : "r"(Sum) : "cc");
  if (Sum == 0)
    *Port = 0;
}

// CHECK-LABEL: {{^}}acrossCall:
// CHECK-NOT: addcc
// CHECK: call rare
// CHECK: cmp {{%..}}, 0
void acrossCall(int A, int B, volatile int *Port) {
  int Sum = A + B;
  *Port = Sum;
  rare();
  if (Sum == 0)
    *Port = 0;
}
