//===- StrToFloat.c - strtod and strtof -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// These replace newlib's. There is one locale, whose decimal point is '.'.
//
//===----------------------------------------------------------------------===//

#include "Numeral.h"
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

static double convert(const char *Text, char **End, enum Format Format,
                      int *Error) {
  const unsigned char *Start = (const unsigned char *)Text;
  while (isspace(*Start))
    ++Start;
  struct Numeral N;
  __perm_numeral_start(&N);
  while (__perm_numeral_take(&N, Start[N.Taken]))
    ;
  if (End)
    *End = N.Valid ? (char *)Start + N.Valid : (char *)Text;
  return __perm_numeral_value(&N, Format, Error);
}

double _strtod_r(struct _reent *State, const char *Text, char **End) {
  return convert(Text, End, Double, &State->_errno);
}
double _strtod_l(struct _reent *State, const char *Text, char **End,
                 locale_t Locale) {
  return _strtod_r(State, Text, End);
}

// A program may have its own version of one of these, and still use the others.
#define WEAK __attribute__((weak))
WEAK double strtod(const char *Text, char **End) {
  return convert(Text, End, Double, &errno);
}
WEAK float strtof(const char *Text, char **End) {
  return (float)convert(Text, End, Single, &errno);
}
WEAK double strtod_l(const char *Text, char **End, locale_t Locale) {
  return convert(Text, End, Double, &errno);
}
WEAK float strtof_l(const char *Text, char **End, locale_t Locale) {
  return (float)convert(Text, End, Single, &errno);
}
