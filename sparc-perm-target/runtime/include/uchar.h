/* Unicode characters, of which a byte holds the first 256 -*- C -*-
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */

/* NOLINTBEGIN(bugprone-reserved-identifier): a system header has no others. */
#ifndef _UCHAR_H_
#define _UCHAR_H_

#include <sys/cdefs.h>
#include <wchar.h>

#if !defined(__cplusplus) || __cplusplus < 201103L
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#endif

__BEGIN_DECLS
size_t mbrtoc16(char16_t *, const char *, size_t, mbstate_t *);
size_t mbrtoc32(char32_t *, const char *, size_t, mbstate_t *);
size_t c16rtomb(char *, char16_t, mbstate_t *);
size_t c32rtomb(char *, char32_t, mbstate_t *);
__END_DECLS

#endif
/* NOLINTEND(bugprone-reserved-identifier) */
