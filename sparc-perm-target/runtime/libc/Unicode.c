//===- Unicode.c - The functions of <uchar.h> -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <uchar.h>

#define WEAK __attribute__((weak))

// NOLINTBEGIN(bugprone-macro-parentheses): Character is a type.
#define CONVERSIONS(Character, Read, Write)                                    \
  WEAK size_t Read(Character *To, const char *Text, size_t Size,               \
                   mbstate_t *State) {                                         \
    wchar_t Wide;                                                              \
    size_t Length = mbrtowc(&Wide, Text, Size, State);                         \
    if (To && Text && Length <= 1)                                             \
      *To = Wide;                                                              \
    return Length;                                                             \
  }                                                                            \
  WEAK size_t Write(char *Text, Character From, mbstate_t *State) {            \
    return wcrtomb(Text, From, State);                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

CONVERSIONS(char16_t, mbrtoc16, c16rtomb)
CONVERSIONS(char32_t, mbrtoc32, c32rtomb)
