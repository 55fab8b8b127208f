//===- Collate.c - The order of characters in patterns' ranges ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib's regcomp, fnmatch and glob ask for it. It is that of the C locale.
//
//===----------------------------------------------------------------------===//

/// That no table of collation is loaded.
int __collate_load_error = 1;

int __collate_range_cmp(int A, int B) { return (A & 0xff) - (B & 0xff); }
