//===- ZeroPages.cpp - Address space that costs only what is used ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/ZeroPages.h"
#include <sys/mman.h>

using namespace llvm;
using namespace perm::model;

Expected<ZeroPages> ZeroPages::reserve(size_t Size) {
  void *Mapping = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Mapping == MAP_FAILED)
    return createStringError("cannot reserve memory for the guest: " +
                             errnoAsErrorCode().message());
  return ZeroPages(Mapping, Size);
}

void ZeroPages::prepareToReadAll() const {
  madvise(Base.get(), size(), MADV_HUGEPAGE);
}

void ZeroPages::Unmap::operator()(void *Base) const { munmap(Base, Size); }
