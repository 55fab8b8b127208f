// Wide characters, wide streams and locale_t.
//
// RUN: %{both} | FileCheck "%s"

#define _GNU_SOURCE
#include "Inputs/Check.h"
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

static void numbers(void) {
  wchar_t *End;
  CHECK(wcstol(L" 0xg", &End, 16) == 0 && *End == L'x');
  CHECK(wcstoull(L"0x123456789", NULL, 0) == 0x123456789);
  CHECK(wcstod(L"0x1.8p1\u20ac", &End) == 3 && *End == 0x20ac);
  CHECK(wcstold(L"1\u0131", &End) == 1 && *End == 0x131);
  // By way of a double, this would round to a tie and then down.
  CHECK(wcstof(L"1.00000005960464477539063", NULL) == 0x1.000002p0f);

  double Real = 0;
  int Whole = 0;
  wchar_t Word[8];
  CHECK(swscanf(L"0x1p4 % 7 abc", L"%lf%%%d%7ls", &Real, &Whole, Word) == 3);
  CHECK(Real == 16 && Whole == 7 && !wcscmp(Word, L"abc"));
  CHECK(swscanf(L"2e", L"%lf%7ls", &Real, Word) == 2 && *Word == L'e');
  CHECK(swscanf(L"-", L"%d", &Whole) == 0);
}

static void streams(void) {
  wchar_t Text[32];
  CHECK(swprintf(Text, 32, L"%5.2f %s %ls", 3.14159, "a", L"\u20ac") == 9);
  CHECK(!wcscmp(Text, L" 3.14 a \u20ac"));
  CHECK(swprintf(Text, 3, L"%d", 1234) < 0);

  char Bytes[] = "1.5e+x line\n";
  FILE *File = fmemopen(Bytes, strlen(Bytes), "r");
  float Real;
  CHECK(fwide(File, 0) == 0 && fwscanf(File, L"%f", &Real) == 1 && Real == 1.5);
  CHECK(fwide(File, 0) > 0 && getwc(File) == L'e' && ungetwc(L'E', File));
  CHECK(fgetws(Text, 32, File) && !wcscmp(Text, L"E+x line\n"));
  fclose(File);

  // CHECK: wide 42 narrow 1970
  wcsftime(Text, 32, L"%Y", gmtime(&(time_t){0}));
  CHECK(wprintf(L"%ls %d %s %ls\n", L"wide", 42, "narrow", Text) == 20);
}

static void locales(void) {
  CHECK(!newlocale(LC_ALL_MASK, "de_DE", 0) && errno == ENOENT);
  locale_t C = newlocale(LC_ALL_MASK, "C", 0);
  CHECK(C && uselocale(C) && uselocale(LC_GLOBAL_LOCALE));
  CHECK(isalpha_l('a', C) && toupper_l('a', C) == 'A' &&
        strcoll_l("a", "b", C));
  CHECK(iswctype(L'7', wctype("xdigit")) && !iswalpha_l(L'7', C));
  CHECK(towctrans(L'Q', wctrans("tolower")) == L'q');
  freelocale(C);

  char32_t Character;
  char Byte;
  CHECK(mbrtoc32(&Character, "\xe9", 1, NULL) == 1 && Character == 0xe9);
  CHECK(c16rtomb(&Byte, 0x20ac, NULL) == (size_t)-1 && errno == EILSEQ);
}

int main(void) {
  numbers();
  locales();
  streams();
  return 0;
}
