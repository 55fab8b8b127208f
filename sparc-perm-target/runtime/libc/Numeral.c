//===- Numeral.c - The syntax of floating-point numbers -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Numeral.h"
#include <ctype.h>

/// More than any count of digits in memory can make up for.
enum { HugeExponent = 1000000000 };

void __perm_numeral_start(struct Numeral *N) {
  N->Taken = N->Valid = 0;
  N->State = AtSign;
  N->Kind = Decimal;
  N->Negative = N->HasDigit = N->HasPoint = N->NegativeExponent = false;
  N->Count = N->Scale = N->Exponent = 0;
  N->Sticky = false;
}

/// What a character does to the numeral so far.
enum Step { Refused, Incomplete, Complete };

static enum Step takeMantissa(struct Numeral *N, int C) {
  bool Hex = N->Kind == Hexadecimal;
  N->State = InDigits;
  if (Hex ? isxdigit(C) : isdigit(C)) {
    int Digit = isdigit(C) ? C - '0' : C - 'a' + 10;
    N->Scale -= N->HasPoint;
    if (N->Count == MaxDigits) {
      N->Sticky |= Digit != 0;
      ++N->Scale;
    } else if (N->Count || Digit) {
      N->Digits[N->Count++] = Digit;
    }
    N->HasDigit = true;
    return Complete;
  }
  if (C == '.' && !N->HasPoint) {
    N->HasPoint = true;
    return N->HasDigit ? Complete : Incomplete;
  }
  if (C != (Hex ? 'p' : 'e') || !N->HasDigit)
    return Refused;
  N->State = AtExponentSign;
  return Incomplete;
}

static enum Step takeExponent(struct Numeral *N, int C) {
  bool First = N->State == AtExponentSign;
  N->State = InExponent;
  if (First && (C == '+' || C == '-')) {
    N->NegativeExponent = C == '-';
    return Incomplete;
  }
  if (!isdigit(C))
    return Refused;
  N->Exponent = N->Exponent < HugeExponent / 10 ? N->Exponent * 10 + (C - '0')
                                                : HugeExponent;
  return Complete;
}

static enum Step takeWord(struct Numeral *N, int C) {
  if (!C || C != *N->Word)
    return Refused;
  ++N->Word;
  if (C == '(')
    N->State = InPayload;
  // "inf", "infinity" and "nan" are whole.
  return C == 'f' || C == 'y' || *N->Word == '(' ? Complete : Incomplete;
}

static enum Step takeFirst(struct Numeral *N, int C) {
  if (C == 'i' || C == 'n') {
    N->State = InWord;
    N->Kind = C == 'i' ? Infinity : NotANumber;
    N->Word = C == 'i' ? "nfinity" : "an(";
    return Incomplete;
  }
  enum Step Step = takeMantissa(N, C);
  if (C == '0')
    N->State = AfterZero;
  return Step;
}

static enum Step take(struct Numeral *N, int C) {
  switch (N->State) {
  case AtSign:
    if (C != '+' && C != '-')
      return takeFirst(N, C);
    N->Negative = C == '-';
    N->State = AtFirst;
    return Incomplete;
  case AtFirst:
    return takeFirst(N, C);
  case AfterZero:
    if (C != 'x')
      return takeMantissa(N, C);
    N->State = InDigits;
    N->Kind = Hexadecimal;
    N->HasDigit = false;
    return Incomplete;
  case InDigits:
    return takeMantissa(N, C);
  case AtExponentSign:
  case InExponent:
    return takeExponent(N, C);
  case InWord:
    return takeWord(N, C);
  case InPayload:
    if (C != ')')
      return isalnum(C) || C == '_' ? Incomplete : Refused;
    N->State = AtEnd;
    return Complete;
  case AtEnd:
    break;
  }
  return Refused;
}

bool __perm_numeral_take(struct Numeral *N, int Character) {
  enum Step Step = take(N, isupper(Character) ? Character | 0x20 : Character);
  N->Taken += Step != Refused;
  if (Step == Complete)
    N->Valid = N->Taken;
  return Step != Refused;
}
