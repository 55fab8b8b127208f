/* Keeps a 128-bit long double from reaching the library -*- C -*-
 * The library's has 64 bits. Where the compiler's differs, as GCC's does
 * without -mlong-double-64, a call of these functions goes to a name that stops
 * the link with a message. Each of three headers includes this one at its end.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#if __LDBL_MANT_DIG__ != 53
#define __WIDE_PRAGMA(text) _Pragma(#text)
#define __WIDE(name) __WIDE_PRAGMA(redefine_extname name __perm_long_double_128)

/* clang-format off */
#ifdef _MATH_H_
__WIDE(acoshl) __WIDE(acosl) __WIDE(asinhl) __WIDE(asinl) __WIDE(atan2l)
__WIDE(atanhl) __WIDE(atanl) __WIDE(cbrtl) __WIDE(ceill) __WIDE(copysignl)
__WIDE(coshl) __WIDE(cosl) __WIDE(dreml) __WIDE(erfcl) __WIDE(erfl)
__WIDE(exp2l) __WIDE(expl) __WIDE(expm1l) __WIDE(fabsl) __WIDE(fdiml)
__WIDE(finitel) __WIDE(floorl) __WIDE(fmal) __WIDE(fmaxl) __WIDE(fminl)
__WIDE(fmodl) __WIDE(frexpl) __WIDE(hypotl) __WIDE(ilogbl) __WIDE(isinfl)
__WIDE(isnanl) __WIDE(ldexpl) __WIDE(lgammal) __WIDE(llrintl) __WIDE(llroundl)
__WIDE(log10l) __WIDE(log1pl) __WIDE(log2l) __WIDE(logbl) __WIDE(logl)
__WIDE(lrintl) __WIDE(lroundl) __WIDE(modfl) __WIDE(nanl) __WIDE(nearbyintl)
__WIDE(nextafterl) __WIDE(nexttoward) __WIDE(nexttowardf) __WIDE(nexttowardl)
__WIDE(powl) __WIDE(remainderl) __WIDE(remquol) __WIDE(rintl) __WIDE(roundl)
__WIDE(scalblnl) __WIDE(scalbnl) __WIDE(sincosl) __WIDE(sinhl) __WIDE(sinl)
__WIDE(sqrtl) __WIDE(tanhl) __WIDE(tanl) __WIDE(tgammal) __WIDE(truncl)
#endif

#ifdef _COMPLEX_H
__WIDE(cabsl) __WIDE(cacoshl) __WIDE(cacosl) __WIDE(cargl) __WIDE(casinhl)
__WIDE(casinl) __WIDE(catanhl) __WIDE(catanl) __WIDE(ccoshl) __WIDE(ccosl)
__WIDE(cexpl) __WIDE(cimagl) __WIDE(clog10l) __WIDE(clogl) __WIDE(conjl)
__WIDE(cpowl) __WIDE(cprojl) __WIDE(creall) __WIDE(csinhl) __WIDE(csinl)
__WIDE(csqrtl) __WIDE(ctanhl) __WIDE(ctanl)
#endif

#ifdef _STDLIB_H_
__WIDE(strtold) __WIDE(strtold_l) __WIDE(_strtold_r)
#endif

#undef __WIDE
#undef __WIDE_PRAGMA
#endif
/* NOLINTEND(bugprone-reserved-identifier) */
