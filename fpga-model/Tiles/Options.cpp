//===- Options.cpp - The configuration of a tiled machine -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Tiles/Options.h"
#include "Tiles/Registers.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm::model;

unsigned TileOptions::defaultRamMiB() const {
  return 64 * std::clamp<unsigned>(Tiles, 4, PERM_MAX_TILES);
}

Error TileOptions::validate(const MemoryOptions &L1, unsigned RamMiB) const {
  const struct {
    StringRef Name;
    unsigned Value, Min, Max;
  } Ranges[] = {
      {"number of tiles", Tiles, 1, PERM_MAX_TILES},
      {"number of cores in a tile", Cores, 1, PERM_MAX_CORES},
      {"number of ways of the L2 cache", L2.Ways, 1, 16},
      {"size of on-chip memory in KiB", OnChipKiB, 4,
       PERM_ON_CHIP_STRIDE >> 10},
      {"number of range buffers", RangeBuffers, 1, 16},
      {"L2 cache's latency", L2Latency, 0, 1000},
      {"DRAM's latency", DramLatency, 0, 1000},
      {"network's latency", NetworkLatency, 0, 1000},
      {"number of cycles for a word of DRAM", DramWordCycles, 1, 100},
      {"quantum", Quantum, 1, 10000},
  };
  for (const auto &R : Ranges)
    if (R.Value < R.Min || R.Value > R.Max)
      return createStringError("the " + R.Name + " must be from " +
                               Twine(R.Min) + " to " + Twine(R.Max));
  if (!isPowerOf2_32(L2.WayKiB) || L2.WayKiB > 1024)
    return createStringError("the size of a way of the L2 cache must be a "
                             "power of two from 1 to 1024 KiB");
  if (!isPowerOf2_32(L2.LineBytes) || L2.LineBytes > 256 ||
      L2.LineBytes < std::max(L1.ICache.LineBytes, L1.DCache.LineBytes))
    return createStringError(
        "the size of a line of the L2 cache must be a power of two up to 256 "
        "bytes, and no less than that of either L1 cache");
  if (L1.IdealMemory)
    return createStringError("only the one-core machine can have ideal memory");
  if (RamMiB < Tiles)
    return createStringError("each tile needs at least 1 MiB of RAM");
  return Error::success();
}
