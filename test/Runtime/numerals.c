// strtod, strtol and their kin, sscanf and printf agree with the host's.
//
// REDEFINE: %{flags} = -fno-builtin
// REDEFINE: %{input} = %t.judge
// RUN: "%{stock}/clang" -O1 -fno-builtin "%s" -lm -o "%t.host"
// RUN: "%t.host" > "%t.judge"
// RUN: %{both}
//
// The comparison sees a float that is rounded twice.
// RUN: clang -O2 -fno-builtin -DPLANTED "%s" -o "%t"
// RUN: not perm-sim --fast "%t" < "%t.judge" 2>&1 | grep strtof

#include "Inputs/Judge.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>

#ifdef PLANTED
#define strtof(Text, End) (float)strtod(Text, End)
#endif

// clang-format off
static const char *const Texts[] = {
    "", " ", "+", "-", ".", "-.", "e5", "1e", "1e+", "1e-x", "1.e3", ".5", "1..2",
    " \t\n-0", "00x1", "0x", "-0x", "0x.", "0x.p1", "0xp1", "0x1p", "0x1p-", "0X.8P1",
    "0x1.8p1", "0x1e+2", "0x0p99999999999", "0x1p4294967296", "0x1p-4294967296",
    "0x1p1024", "0x1.fffffffffffff8p1023", "0x1.fffffffffffff7fp1023", "0x1p-1074",
    "0x1p-1075", "0x1.00000000000000000001p-1075", "0x1.8p-1074", "0x1.ffffffp127",
    "0x1p-150", "0x1.000000000000000001p-150", "0x1.0000000000000cp0",
    "inf", "-INF", "infinity", "InFiNiTyx", "infinit", "in", "nan", "-nan", "na",
    "nan(", "nan()", "NAN(abc_1)", "nan(a b)", "nan(0x1)x", "1e999", "-1e-999",
    "1e99999999999999999999", "0e99999999999", "1e308", "1.7976931348623158e308",
    "1.7976931348623159e308", "4.9406564584124654e-324", "2.4703282292062327e-324",
    "2.4703282292062328e-324", "2.2250738585072011e-308", "9007199254740993",
    "9007199254740993.0000000000000000001", "1e23", "3.4028235677973366e38",
    "1.00000005960464477539062500000001", "7.038531e-26", "1e-45", "1e-46"};
// clang-format on

static char Text[32768];

/// C leaves errno open where a result only just rounds up to a normal number.
static void compare(const char *Function, double Value, int Error, long Length,
                    double Least) {
  double Right = doubleOf(judged(bitsOf(Value)));
  int RightError = (int)judged(Error);
  long RightLength = (long)judged(Length);
  bool Same = isnan(Value) ? isnan(Right) && !signbit(Value) == !signbit(Right)
                           : bitsOf(Value) == bitsOf(Right);
  if (!Same || Length != RightLength ||
      (Error != RightError && fabs(Value) != Least))
    DIFFERS("%s(%.60s): %a, errno %d, length %ld, not %a, %d, %ld\n", Function,
            Text, Value, Error, Length, Right, RightError, RightLength);
}

/// Where a number is cut short, as in "1e+", C libraries differ on what scanf
/// takes. So its judge is strtod, which the host has just judged.
static void readEachWay(void) {
  char *End;
  errno = 0;
  float Narrow = strtof(Text, &End);
  compare("strtof", Narrow, errno, End - Text, FLT_MIN);
  errno = 0;
  double Wide = strtod(Text, &End);
  compare("strtod", Wide, errno, End - Text, DBL_MIN);
#ifdef __sparc__
  // NOLINTBEGIN(cert-err34-c)
  float ScannedNarrow = 0;
  double ScannedWide = 0;
  int Length = 0, Count = sscanf(Text, "%la%n", &ScannedWide, &Length);
  sscanf(Text, "%g", &ScannedNarrow);
  // NOLINTEND(cert-err34-c)
  if ((Count == 1) != (End != Text) || Length != End - Text ||
      bitsOf(ScannedWide) != bitsOf(Wide) ||
      bitsOf(ScannedNarrow) != bitsOf(Narrow))
    DIFFERS("sscanf(%.60s): %a and %a, length %d\n", Text, ScannedWide,
            ScannedNarrow, Length);
#endif
}

static char *addDigits(char *At, int Count, const char *Digits) {
  while (Count--)
    *At++ = Digits[below((int)strlen(Digits))];
  return At;
}

static void makeRandom(bool Hex) {
  const char *Digits = !Hex       ? "0123456789"
                       : below(2) ? "0123456789abcdeF"
                                  : "00000000008f1";
  char *At = Text + sprintf(Text, Hex ? "-0x" : "+");
  At = addDigits(At, below(12), Digits);
  *At++ = '.';
  At = addDigits(At, below(14), Digits);
  int Range = (below(2) ? 45 : 340) * (Hex ? 4 : 1);
  sprintf(At, "%c%d", Hex ? 'p' : 'e', below(2 * Range) - Range);
}

/// Reads Odd * 2^Exponent, written out in full, and its two close neighbours.
static void readTie(uint64_t Odd, int Exponent) {
  static uint32_t Groups[100]; // Of nine digits.
  int Count = 0;
  for (; Odd; Odd /= 1000000000)
    Groups[Count++] = Odd % 1000000000;
  for (int Left = abs(Exponent); Left > 0;) {
    uint64_t Factor = 1, Carry = 0;
    for (; Left > 0 && Factor < 100000000; --Left)
      Factor *= Exponent < 0 ? 5 : 2;
    for (int I = 0; I < Count || Carry; ++I, Carry /= 1000000000) {
      Carry += I < Count ? Groups[I] * Factor : 0;
      Groups[I] = Carry % 1000000000;
      Count += I == Count;
    }
  }
  char *At = Text;
  while (Count--)
    At += sprintf(At, "%09u", (unsigned)Groups[Count]);
  int Power = Exponent < 0 ? Exponent : 0;
  sprintf(At, "e%d", Power);
  readEachWay();
  sprintf(At, ".%030de%d", 1, Power);
  readEachWay();
  At[-1] -= At[-1] != '0';
  sprintf(At, ".99999999999999999999e%d", Power);
  readEachWay();
}

/// Each function for integers must stop where the host's widest one does.
static void readIntegers(void) {
  static const int Bases[] = {0, 2, 8, 10, 16, 36};
  char *End[6];
  int Base = Bases[below(6)];
  errno = 0;
  uint64_t Results[] = {
      strtoll(Text, &End[0], Base), strtoull(Text, &End[1], Base),
      strtoimax(Text, &End[2], Base), strtoumax(Text, &End[3], Base)};
  int Error = errno == ERANGE;
  strtol(Text, &End[4], Base);
  strtoul(Text, &End[5], Base);
  bool Same = (int)judged(Error) == Error;
  for (int I = 0; I != 4; ++I)
    Same &= judged(Results[I]) == Results[I];
  for (int I = 0; I != 6; ++I)
    Same &= (long)judged(End[I] - Text) == End[I] - Text;
  if (!Same)
    DIFFERS("strtol(%s, %d) or one of its kin\n", Text, Base);
}

static void print(const char *Format, int Precision, double Value) {
  uint64_t Hash = snprintf(Text, sizeof Text, Format, Precision, Value);
  for (const char *At = Text; *At; ++At)
    Hash = Hash * 131 + *At;
  if (judged(Hash) != Hash)
    DIFFERS("printf(%s, %d, %a): %.60s\n", Format, Precision, Value, Text);
}

static void printEachWay(double Value) {
  static const char *const Formats[] = {"%.*e", "%#.*g", "%+.*G", "%012.*f",
                                        "%.*a"};
  // C leaves the leading digit of a subnormal number's %a open.
  for (int I = 0; I != (fpclassify(Value) == FP_SUBNORMAL ? 4 : 5); ++I)
    print(Formats[I], below(20) - 1, Value);
}

int main(void) {
  for (size_t I = 0; I != sizeof Texts / sizeof *Texts; ++I) {
    snprintf(Text, sizeof Text, "%s", Texts[I]);
    readEachWay();
  }
  sprintf(Text, "1%0*de-25000", 25000, 0);
  readEachWay();
  sprintf(Text, "0.%0*de25000", 25000, 7);
  readEachWay();
  memset(Text, '9', 2000);
  for (int Power = -2325; Power != -2320; ++Power) {
    sprintf(Text + 2000, "e%d", Power);
    readEachWay();
  }

  for (int I = 0; I != 1000 * ROUNDS; ++I) {
    makeRandom(I % 2);
    readEachWay();
  }
  for (int I = 0; I != 20 * ROUNDS; ++I) {
    uint64_t Bits = randomBits() | 1 | 1ull << 63;
    readTie(Bits >> 10 | 1, below(2046) - 1075);
    readTie(Bits >> 39 | 1, below(254) - 150);
    readTie(Bits >> (11 + below(52)) | 1, -1075);
  }
  for (int I = 0; I != 1000 * ROUNDS; ++I) {
    char *At = addDigits(Text, below(4), " -+000xX");
    *addDigits(At, below(2) ? below(3) : below(24), "01234567899fgx") = 0;
    readIntegers();
  }
  for (int I = 0; I != 200 * ROUNDS; ++I) {
    printEachWay(doubleOf(randomBits()));
    int Sixteenths = below(4000) - 2000;
    printEachWay(Sixteenths / 16.0);
  }
  printEachWay(-INFINITY);
  printEachWay(-0.0);
  return Differences != 0;
}
