// The passes on loops. The campaign "tuning" runs such loops against GCC.
// RUN: %{tuned} -mperm | FileCheck "%s" --check-prefixes=CHECK,PERMI
// RUN: %{tuned} | FileCheck "%s" --check-prefixes=CHECK,MOVS
// RUN: %{tuned} -O3 | FileCheck "%s" --check-prefix=UNROLLED
// RUN: %{tuned} -mllvm -leon3-without=strides,state-machines,extensions \
// RUN:   | FileCheck "%s" --check-prefix=WITHOUT

// One permi takes the place of three loads, and movs would gain nothing.
// CHECK-LABEL: {{^}}window:
// PERMI: {{^}}.LBB0_{{[0-9]+}}:
// PERMI-NOT: {{ld \[|mov}}
// PERMI: permi5
// PERMI: ld [
// PERMI-NOT: {{ld \[|mov}}
// PERMI: bne
// MOVS: {{^}}.LBB0_{{[0-9]+}}:
// MOVS-COUNT-4: ld [
// UNROLLED-LABEL: {{^}}window:
// UNROLLED-COUNT-5: srl
// UNROLLED-LABEL: {{^}}recurrence:
unsigned window(const unsigned *V, int Count) {
  unsigned Sum = 0;
  for (int I = 0; I + 4 < Count; ++I)
    Sum += (V[I] ^ V[I + 1] >> 1) + (V[I + 2] & V[I + 3]) - V[I + 4];
  return Sum;
}

// The window holds what the loop has stored.
// CHECK-LABEL: {{^}}recurrence:
// PERMI: permi5
void recurrence(unsigned *V, int Count) {
  for (int I = 4; I < Count; ++I)
    V[I] = V[I - 2] + (V[I - 3] ^ V[I - 4]);
}

// A store may change the window, or the loop may end before it has read it.
// CHECK-LABEL: {{^}}mayOverlap:
// CHECK-NOT: permi
void mayOverlap(const unsigned *V, unsigned *Out, int Count) {
  for (int I = 0; I < Count; ++I)
    Out[I] = V[I] + V[I + 1] * V[I + 2] - V[I + 3];
}
unsigned mayEnd(const unsigned *V, int Count) {
  unsigned Sum = 0;
  for (int I = 0; I < Count && Sum != 9; ++I) {
    if (V[I + 3] == 0)
      break;
    Sum += V[I] * V[I + 2];
  }
  return Sum;
}
unsigned isVolatile(const volatile unsigned *V, int Count) {
  unsigned Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += V[I] + V[I + 1] * V[I + 2] - V[I + 3];
  return Sum;
}

// CHECK-LABEL: {{^}}product:
// CHECK: add [[COLUMN:%..]], 80, [[COLUMN]]
// WITHOUT-LABEL: {{^}}product:
// WITHOUT-COUNT-2: smul {{%..}}, 80,
int A[20][20], B[20][20], C[20][20];
void product(int N) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < N; ++J) {
      C[I][J] = 0;
      for (int K = 0; K < N; ++K)
        C[I][J] += A[I][K] * B[K][J];
    }
}

// Each state reads the next character itself, and no state is a number.
// CHECK-LABEL: {{^}}tokens:
// CHECK-NOT: cmp {{%..}}, {{[12]$}}
// CHECK-LABEL: {{^}}match:
// WITHOUT-LABEL: {{^}}tokens:
// WITHOUT: cmp {{%..}}, {{[12]$}}
unsigned tokens(const unsigned char *At) {
  enum { Gap, Word, Quoted } State = Gap;
  unsigned Count = 0;
  for (; *At; ++At)
    switch (State) {
    case Gap:
      State = *At == '"' ? Quoted : *At >= 'a' ? Word : Gap;
      break;
    case Word:
      if (*At < 'a')
        State = Gap, Count += 3;
      break;
    case Quoted:
      if (*At == '"')
        State = Gap, Count *= 5;
    }
  return Count;
}

// CHECK-NOT: sra
// CHECK: .size match
// WITHOUT-LABEL: {{^}}match:
// WITHOUT: sra
int match(const signed char *Text, const int *Codes) {
  int I = 0;
  while (Text[I] && Text[I] == Codes[I])
    ++I;
  return I;
}
