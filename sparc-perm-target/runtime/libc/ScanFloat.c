//===- ScanFloat.c - The floating-point conversions of scanf --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Numeral.h"
#include <stdint.h>
#include <stdio.h>

/// Reads from \p File a number of at most \p Width characters, where 0 is no
/// limit. Returns their count, or 0 if there is no number. As newlib's scanf
/// does, it gives back what only began to extend the number, such as the "e+"
/// of "1e+x". Streams and strings differ in \p Refill and \p Unget.
size_t __perm_scan_float(struct _reent *State, FILE *File, size_t Width,
                         int IsFloat, double *Value,
                         int (*Refill)(struct _reent *, FILE *),
                         int (*Unget)(struct _reent *, int, FILE *)) {
  struct Numeral N;
  __perm_numeral_start(&N);
  // Only what follows "nan(" can be longer, and is then not given back.
  unsigned char Recent[64];
  while ((!Width || N.Taken != Width) &&
         (File->_r > 0 || !Refill(State, File)) &&
         __perm_numeral_take(&N, *File->_p)) {
    Recent[N.Taken % sizeof Recent] = *File->_p++;
    --File->_r;
  }
  if (N.Taken - N.Valid > sizeof Recent)
    return 0;
  for (size_t I = N.Taken; I != N.Valid; --I)
    Unget(State, Recent[I % sizeof Recent], File);
  *Value = __perm_numeral_value(&N, IsFloat ? Single : Double, &State->_errno);
  return N.Valid;
}
