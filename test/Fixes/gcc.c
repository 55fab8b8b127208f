// Each kind of value crosses between our code and GCC's in both directions: in
// a register, split between a register and the stack, on the stack, unnamed,
// and as a result.
// RUN: %{gcc} -DCALLEE -c "%s" -o "%t.o"
// RUN: %{levels} "%s" "%t.o" | FileCheck "%s" --match-full-lines
// RUN: %{gcc} -c "%s" -o "%t.o"
// RUN: %{levels} -DCALLEE "%s" "%t.o" | FileCheck "%s" --match-full-lines
// CHECK: 23 types, wrong:

// The test can fail.
// RUN: clang -O2 -fclang-abi-compat=18 -DCALLEE -DONE "%s" -c -o "%t.o"
// RUN: clang -O2 -DONE "%s" "%t.o" -o "%t"
// RUN: perm-sim --fast "%t" | FileCheck "%s" --check-prefix=OLD
// OLD: 1 types, wrong: Char4

#include <stdarg.h>

int printf(const char *, ...);

#define VECTOR(Name, Element, Size)                                            \
  typedef Element Name __attribute__((vector_size(Size)))
VECTOR(Char1, char, 1);
VECTOR(Char2, char, 2);
VECTOR(Char4, char, 4);
VECTOR(Char8, char, 8);
VECTOR(Char16, char, 16);
VECTOR(Short4, short, 4);
VECTOR(Int4, int, 4);
VECTOR(Int8, int, 8);
VECTOR(Int32, int, 32);
VECTOR(Long8, long long, 8);
VECTOR(Float4, float, 4);
VECTOR(Float8, float, 8);
VECTOR(Double16, double, 16);
typedef _Complex char ComplexChar;
typedef _Complex short ComplexShort;
typedef _Complex int ComplexInt;
typedef _Complex long long ComplexLong;
typedef _Complex float ComplexFloat;
typedef _Complex double ComplexDouble;
typedef long double LongDouble;
typedef struct {
} Empty;
typedef struct {
  char bytes[4096];
} Page;
typedef struct {
  char first;
  char last __attribute__((aligned));
  char rest[7];
} Aligned;

#ifdef ONE
#define TYPES(M) M(Char4)
#else
// clang-format off
#define TYPES(M) \
  M(Char1) M(Char2) M(Char4) M(Char8) M(Char16) M(Short4) M(Int4) M(Int8) \
  M(Int32) M(Long8) M(Float4) M(Float8) M(Double16) M(ComplexChar) \
  M(ComplexShort) M(ComplexInt) M(ComplexLong) M(ComplexFloat) \
  M(ComplexDouble) M(LongDouble) M(Empty) M(Page) M(Aligned)
// clang-format on
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define PICK(T) T pick##T(int which, T a, int b, int c, int d, T e, T f, ...)

#ifdef CALLEE

#define DEFINE(T)                                                              \
  int size##T = sizeof(T);                                                     \
  PICK(T) {                                                                    \
    va_list list;                                                              \
    va_start(list, f);                                                         \
    T values[] = {a, e, f, va_arg(list, T)};                                   \
    int index = which + b + c + d + va_arg(list, int) - 10;                    \
    va_end(list);                                                              \
    return values[index & 3];                                                  \
  }
TYPES(DEFINE)

#else

static void fill(void *object, int size) {
  for (int i = 0; i != size; ++i)
    ((char *)object)[i] = (char)(1 + (i % 61));
}

static int differ(const void *a, const void *b, int size) {
  return __builtin_memcmp(a, b, size) != 0;
}

#define DEFINE(T)                                                              \
  extern int size##T;                                                          \
  PICK(T);                                                                     \
  static void check##T(void) {                                                 \
    T v[4];                                                                    \
    fill(v, sizeof v);                                                         \
    int wrong = size##T != sizeof(T);                                          \
    for (int i = 0; i != 4; ++i) {                                             \
      T got = pick##T(i, v[0], 1, 2, 3, v[1], v[2], v[3], 4);                  \
      wrong |= differ(&got, &v[i], sizeof got);                                \
    }                                                                          \
    if (wrong)                                                                 \
      printf(" %s", #T);                                                       \
  }
TYPES(DEFINE)

#define COUNT(T) +1
#define CHECK_TYPE(T) check##T();
int main(void) {
  printf("%d types, wrong:", TYPES(COUNT));
  TYPES(CHECK_TYPE)
  return 0;
}

#endif
// NOLINTEND(bugprone-macro-parentheses)
