//===- AlignedAlloc.c - aligned_alloc -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib's goes through posix_memalign, which refuses the alignments 1 and 2
// and reports no failure in errno.
//
//===----------------------------------------------------------------------===//

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

void *aligned_alloc(size_t Alignment, size_t Size) {
  if (Alignment && !(Alignment & (Alignment - 1)))
    return memalign(Alignment, Size);
  errno = EINVAL;
  return NULL;
}
