//===- Options.h - The configuration of caches and memory -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_MEMORY_OPTIONS_H
#define PERM_MEMORY_OPTIONS_H

namespace perm::model {

struct CacheShape {
  /// With no ways, every access goes to memory.
  unsigned Ways;
  unsigned WayKiB;
  unsigned LineBytes;

  unsigned sets() const { return WayKiB * 1024 / LineBytes; }
};

struct MemoryOptions {
  CacheShape ICache = {2, 4, 32};
  CacheShape DCache = {1, 4, 16};
  /// Extra cycles for each word on the memory bus.
  unsigned WaitStates = 1;
  /// No access ever waits.
  bool IdealMemory = false;
};

} // namespace perm::model

#endif
