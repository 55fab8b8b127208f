//===- ZeroPages.h - Address space that costs only what is used -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_ZEROPAGES_H
#define PERM_MEMORY_ZEROPAGES_H

#include "llvm/Support/Error.h"
#include <memory>

namespace perm::model {

/// Zeroed memory whose pages the host gives on first use.
class ZeroPages {
public:
  static llvm::Expected<ZeroPages> reserve(size_t Size);

  template <class T> T *as() const { return static_cast<T *>(Base.get()); }
  size_t size() const { return Base.get_deleter().Size; }
  /// Makes reading the pages that were never used much faster. Using one
  /// afterwards may cost the memory of its neighbours too.
  void prepareToReadAll() const;

private:
  struct Unmap {
    size_t Size;
    void operator()(void *Base) const;
  };

  ZeroPages(void *Mapping, size_t Size) : Base(Mapping, Unmap{Size}) {}

  std::unique_ptr<void, Unmap> Base;
};

} // namespace perm::model

#endif
