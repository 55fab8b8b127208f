//===- Lines.c - getline and getdelim, by POSIX's names -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Posix.h"
#include <stdio.h>

WEAK ssize_t getdelim(char **Line, size_t *Size, int Delimiter, FILE *File) {
  return __getdelim(Line, Size, Delimiter, File);
}
WEAK ssize_t getline(char **Line, size_t *Size, FILE *File) {
  return __getdelim(Line, Size, '\n', File);
}
