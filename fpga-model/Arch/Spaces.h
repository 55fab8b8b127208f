//===- Spaces.h - LEON3's alternate address spaces --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ARCH_SPACES_H
#define PERM_ARCH_SPACES_H

#include <cstdint>
#include <initializer_list>

namespace perm::model {

namespace asi {

/// LEON3 decodes only five bits of an address space identifier (ASI).
constexpr unsigned Mask = 0x1f;

enum : uint8_t {
  CacheRegisters = 0x02,
  UserData = 0x0a,
  FlushInstructionCache = 0x10,
  FlushDataCache = 0x11,
  Bypass = 0x1c,
};

/// The spaces of the caches' and the MMU's registers, tags and flushes are not
/// memory. All others are.
constexpr bool isMemory(unsigned Asi) {
  for (unsigned Control : {0x02, 0x03, 0x04, 0x0c, 0x0d, 0x0e, 0x0f, 0x10, 0x11,
                           0x13, 0x14, 0x15, 0x18, 0x19, 0x1d, 0x1e})
    if (Asi == Control)
      return false;
  return true;
}

/// The spaces of Tiles/Registers.h.
constexpr bool belongsToTile(unsigned Asi) { return Asi == 3 || Asi == 4; }

/// Whether a load from this space misses even if its line is in the cache.
constexpr bool forcesMiss(unsigned Asi) { return !(Asi & 8); }

} // namespace asi

} // namespace perm::model

#endif
