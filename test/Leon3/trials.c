// -perm-verify runs each function before and after a pass on IR, and catches a
// fault that is planted in the work of any of them.
// RUN: %{tuned} -mperm
// RUN: %{tuned} -mperm -O3
// RUN: not %{tuned} -mperm -mllvm -perm-plant-ir-fault 2>&1 | FileCheck "%s"

// CHECK: wrong IR in window after the pass 'Slide windows of loads'
// CHECK-SAME: effect 1 (ret) has other operands
unsigned window(const unsigned *V, int Count) {
  unsigned Sum = 0;
  for (int I = 0; I + 4 < Count; ++I)
    Sum += (V[I] ^ V[I + 1] >> 1) + (V[I + 2] & V[I + 3]) - V[I + 4];
  return Sum;
}

// CHECK: wrong IR in product after the pass 'Step pointers through arrays'
// CHECK-SAME: effect 1 (ret) sees other values in memory
int A[20][20], B[20][20], C[20][20];
void product(int N) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < N; ++J) {
      C[I][J] = 0;
      for (int K = 0; K < N; ++K)
        C[I][J] += A[I][K] * B[K][J];
    }
}

// CHECK: wrong IR in pass after the pass 'Copy struct arguments'
// CHECK-SAME: effect 1 (call) has other operands
struct Item {
  int Fields[4];
};
void take(struct Item);
void pass(const struct Item *Given) { take(*Given); }

// CHECK: wrong IR in tokens after the pass 'Turn selects into branches'
// CHECK: wrong IR in tokens after the pass 'Jump from state to state'
void gap(void), word(void), quote(void);
void tokens(const unsigned char *At) {
  enum { Gap, Word, Quoted } State = Gap;
  for (; *At; ++At)
    switch (State) {
    case Gap:
      State = *At == '"' ? Quoted : *At >= 'a' ? Word : Gap;
      break;
    case Word:
      if (*At < 'a')
        State = Gap, word();
      break;
    case Quoted:
      if (*At == '"')
        State = Gap, quote();
    }
}

// CHECK: wrong IR in match after the pass 'Widen signed phis'
int match(const signed char *Text) {
  int Sum = 0;
  while (*Text)
    Sum = Sum * 3 + *Text++;
  return Sum;
}
