// What selection emits. proofs.test proves such patterns right.
// RUN: %{tuned} | FileCheck "%s"
// RUN: %{tuned} -Os | FileCheck "%s" --check-prefix=SMALL
// RUN: %{tuned} -fPIC | FileCheck "%s" --check-prefix=PIC

// CHECK-LABEL: {{^}}below:
// CHECK-NEXT: cmp %o0, %o1
// CHECK-NEXT: retl
// CHECK-NEXT: addx %g0, 0, %o0
int below(unsigned A, unsigned B) { return A < B; }

// CHECK-LABEL: {{^}}masked:
// CHECK-NOT: .LBB
// CHECK: retl
unsigned masked(unsigned State) {
  return State & 1 ? (State >> 1) ^ 0x82f63b78 : State >> 1;
}

// CHECK-LABEL: {{^}}wideBelow:
// CHECK-NEXT: cmp %o1, %o3
// CHECK-NEXT: subxcc %o0, %o2, %g0
// CHECK-NEXT: retl
int wideBelow(unsigned long long A, unsigned long long B) { return A < B; }

// CHECK-LABEL: {{^}}wideShift:
// CHECK-NOT: {{call|.LBB}}
// CHECK: retl
// SMALL-LABEL: {{^}}wideShift:
// SMALL: call __ashrdi3
long long wideShift(long long A, int Count) { return A >> Count; }

// CHECK-LABEL: {{^}}rotate:
// CHECK-NOT: and
// CHECK: retl
unsigned rotate(unsigned A, unsigned Count) {
  return A << (Count & 31) | A >> (-Count & 31);
}

// CHECK-LABEL: {{^}}countDown:
// CHECK: addcc %o1, -1, %o1
void countDown(volatile int *Port, int Count) {
  do
    *Port = 1;
  while (--Count);
}

// CHECK-LABEL: {{^}}field:
// CHECK-NEXT: sethi %hi(Settings+8), %o0
// CHECK-NEXT: retl
// CHECK-NEXT: ld [%o0+%lo(Settings+8)], %o0
// PIC-LABEL: {{^}}field:
// PIC-NOT: Settings+8
// PIC: ld [{{%..}}+8]
struct {
  int A, B, C;
} Settings;
int field(void) { return Settings.C; }

// CHECK-LABEL: {{^}}byteToReal:
// CHECK: fitod
double byteToReal(unsigned char Byte) { return Byte; }

// CHECK-LABEL: {{^}}wordToReal:
// CHECK-NOT: fitod
// CHECK: retl
double wordToReal(unsigned Word) { return Word; }

// CHECK-LABEL: {{^}}copy:
// CHECK-COUNT-2: std
struct Pair {
  double A, B;
};
void copy(struct Pair *To, const struct Pair *From) { *To = *From; }

// SPARC V8 asks for these distances, though the model does not.
// CHECK-LABEL: {{^}}divide:
// CHECK: wr {{.*}}, %y
// CHECK-NEXT: nop
// CHECK-NEXT: nop
// CHECK-NEXT: nop
// CHECK-NEXT: sdiv
int divide(int A, int B) { return A / B; }

// CHECK-LABEL: {{^}}smaller:
// CHECK: fcmpd
// CHECK-NEXT: nop
void smaller(const double *V, int *Out) {
  if (V[0] < V[1])
    *Out = 1;
}

// CHECK-LABEL: {{^}}dispatch:
// CHECK: jmp
// CHECK: .LJTI
// PIC-LABEL: {{^}}dispatch:
// PIC-NOT: .LJTI
void dispatch(int Key, volatile int *Port) {
  switch (Key) {
  case 0:
    Port[3] = 1;
  case 1:
    Port[1] = 7;
  case 2:
    Port[4] = 2;
  case 3:
    Port[2] = 9;
  case 4:
    Port[8] = 4;
  case 5:
    Port[6] = 3;
  }
}
