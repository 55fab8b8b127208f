//===- WideFloat.c - Floating-point numbers in wide text ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// wcstod and wscanf read what strtod reads. A character past ASCII ends a
// numeral.
//
//===----------------------------------------------------------------------===//

#include "Numeral.h"
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

static bool take(struct Numeral *N, wint_t Character) {
  return Character < 128 && __perm_numeral_take(N, Character);
}

static double convert(const wchar_t *Text, wchar_t **End, enum Format Format) {
  const wchar_t *Start = Text;
  while (iswspace(*Start))
    ++Start;
  struct Numeral N;
  __perm_numeral_start(&N);
  while (take(&N, Start[N.Taken]))
    ;
  if (End)
    *End = (wchar_t *)(N.Valid ? Start + N.Valid : Text);
  return __perm_numeral_value(&N, Format, &errno);
}

// NOLINTBEGIN(bugprone-macro-parentheses): Real is a type.
#define CONVERSIONS(Real, Name, Format)                                        \
  __attribute__((weak)) Real Name(const wchar_t *Text, wchar_t **End) {        \
    return (Real)convert(Text, End, Format);                                   \
  }                                                                            \
  __attribute__((weak)) Real Name##_l(const wchar_t *Text, wchar_t **End,      \
                                      locale_t Locale) {                       \
    return (Real)convert(Text, End, Format);                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

CONVERSIONS(float, wcstof, Single)
CONVERSIONS(double, wcstod, Double)
CONVERSIONS(long double, wcstold, Double)

/// As __perm_scan_float, for a wide stream or string.
size_t __perm_scan_wide_float(struct _reent *State, FILE *File, size_t Width,
                              int IsFloat, double *Value,
                              wint_t (*Get)(struct _reent *, FILE *),
                              wint_t (*Unget)(struct _reent *, wint_t,
                                              FILE *)) {
  struct Numeral N;
  __perm_numeral_start(&N);
  unsigned char Recent[64];
  while (!Width || N.Taken != Width) {
    wint_t Character = Get(State, File);
    if (!take(&N, Character)) {
      Unget(State, Character, File);
      break;
    }
    Recent[N.Taken % sizeof Recent] = Character;
  }
  if (N.Taken - N.Valid > sizeof Recent)
    return 0;
  for (size_t I = N.Taken; I != N.Valid; --I)
    Unget(State, Recent[I % sizeof Recent], File);
  *Value = __perm_numeral_value(&N, IsFloat ? Single : Double, &State->_errno);
  return N.Valid;
}
