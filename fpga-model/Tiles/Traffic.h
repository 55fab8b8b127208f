//===- Traffic.h - The counts of one tile's memory system -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_TRAFFIC_H
#define PERM_TILES_TRAFFIC_H

#include <array>
#include <cstdint>

namespace perm::model {

struct Traffic {
  uint64_t L2Misses = 0, L2WriteBacks = 0;
  uint64_t BusCycles = 0, BusWaits = 0, DramCycles = 0, DramWaits = 0;
  uint64_t CacheOperations = 0, LinesOperatedOn = 0, CacheOperationWaits = 0;
  uint64_t Messages = 0, DmaBytes = 0;
};

/// Each count with its name in reports.
inline constexpr std::pair<const char *, uint64_t Traffic::*> TrafficFields[] =
    {{"l2_misses", &Traffic::L2Misses},
     {"l2_write_backs", &Traffic::L2WriteBacks},
     {"bus_cycles", &Traffic::BusCycles},
     {"bus_waits", &Traffic::BusWaits},
     {"dram_cycles", &Traffic::DramCycles},
     {"dram_waits", &Traffic::DramWaits},
     {"cache_operations", &Traffic::CacheOperations},
     {"cache_operation_lines", &Traffic::LinesOperatedOn},
     {"cache_operation_waits", &Traffic::CacheOperationWaits},
     {"messages", &Traffic::Messages},
     {"dma_bytes", &Traffic::DmaBytes}};

} // namespace perm::model

#endif
