//===- SquareRoot.c - Square roots by the FPU -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// newlib's work bit by bit, and so serve only software floating point.
//
//===----------------------------------------------------------------------===//

double __ieee754_sqrt(double X) {
  __asm__("fsqrtd %0, %0" : "+e"(X));
  return X;
}

float __ieee754_sqrtf(float X) {
  __asm__("fsqrts %0, %0" : "+f"(X));
  return X;
}
