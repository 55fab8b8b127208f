//===- OptionalTables.h - libunwind under a user's script -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A linker script need not mark the unwind tables. The program then links, but
// catches nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_RUNTIME_OPTIONALTABLES_H
#define PERM_RUNTIME_OPTIONALTABLES_H

// NOLINTBEGIN(bugprone-reserved-identifier): the names are libunwind's.
[[gnu::weak]] extern char __eh_frame_start, __eh_frame_end;
[[gnu::weak]] extern char __eh_frame_hdr_start, __eh_frame_hdr_end;
// NOLINTEND(bugprone-reserved-identifier)

#endif
