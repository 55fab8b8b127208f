// Landing pads that read many values, some of which move between the calls.
extern "C" int printf(const char *, ...);

#define APART __attribute__((noinline))

static unsigned Trace;

struct Guard {
  unsigned Value;
  ~Guard() { Trace = Trace * 33 + Value; }
};

APART unsigned risky(unsigned A, unsigned B, unsigned C) {
  if (A % 5 == 0)
    throw B + C;
  if (A % 7 == 0)
    throw static_cast<long long>(B) << 20;
  return A * 3 + (B ^ C);
}

// Three calls share a pad, and each leaves other values for it.
APART unsigned shared(unsigned A, unsigned B, unsigned C, unsigned D) {
  try {
    A = risky(A, B, C);
    B = risky(B + A, D, A);
    D = risky(C + B, A, D);
  } catch (unsigned Thrown) {
    return Thrown + A * 3 + B * 5 + C * 7 + D * 11;
  }
  return A - B + D;
}

// The pad goes back into a loop that rotates its values.
APART unsigned rotating(unsigned A, unsigned B, unsigned C, unsigned D) {
  for (unsigned I = 0; I != 40; ++I) {
    unsigned Next;
    try {
      Next = risky(A + I, B, C);
    } catch (long long Thrown) {
      Next = static_cast<unsigned>(Thrown >> 15) + D;
    } catch (...) {
      Next = B, B = C, C = Next + 1;
    }
    A = B, B = C, C = D, D = Next;
  }
  return A + 2 * B + 3 * C + 4 * D;
}

// Only the pads read the guards, and they pass the exception on.
APART unsigned cleaning(unsigned A, unsigned B, unsigned C, unsigned D) {
  Guard First{A ^ D};
  Guard Second{risky(B, A, C)};
  unsigned long long Pair = 0x100000001ULL * risky(C, D, A);
  Guard Third{static_cast<unsigned>(Pair / (D | 1))};
  return risky(D, C, B) + static_cast<unsigned>(Pair >> 32);
}

int main() {
  unsigned (*const Each[])(unsigned, unsigned, unsigned,
                           unsigned) = {shared, rotating, cleaning};
  for (auto *Function : Each) {
    unsigned Sum = 0;
    for (unsigned I = 1; I != 30; ++I)
      try {
        Sum = Sum * 31 + Function(I, I * 3 + 1, I * I + 2, Sum);
      } catch (...) {
        Sum += Trace + I;
      }
    printf("%u %u\n", Sum, Trace);
  }
}
