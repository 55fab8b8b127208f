//===- Calendar.h - When a shared bus or link is busy -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_CALENDAR_H
#define PERM_TILES_CALENDAR_H

#include "llvm/ADT/bit.h"
#include <algorithm>
#include <cstdint>
#include <vector>

namespace perm::model {

/// Cores take turns, so they do not ask in the order of their cycles. A
/// calendar has a bit for each cycle, and gives a request the first gap that is
/// long enough: one that comes late for an early cycle need not wait for all
/// the others.
class Calendar {
public:
  /// Books \p Length cycles in a row from \p Request on. Returns the first.
  uint64_t book(uint64_t Request, unsigned Length) {
    uint64_t Start = Request;
    for (uint64_t At = Start; At < Start + Length;) {
      unsigned Count = chunk(At, Start + Length);
      uint64_t Busy = bitsAt(At) >> (At % 64);
      if (uint64_t Clash = Busy & lowBits(Count)) {
        unsigned Last = llvm::bit_width(Clash) - 1;
        Start = At += Last + llvm::countr_one(Busy >> Last);
      } else {
        At += Count;
      }
    }
    for (uint64_t At = Start; At < Start + Length;) {
      unsigned Count = chunk(At, Start + Length);
      Pages[At / 64 % PageCount] = {At / 64, bitsAt(At) | lowBits(Count)
                                                              << (At % 64)};
      At += Count;
    }
    return Start;
  }

private:
  /// The pages form a ring, which remembers half a million cycles.
  static constexpr unsigned PageCount = 8192;
  struct Page {
    uint64_t Number = 0, Bits = 0;
  };

  static unsigned chunk(uint64_t At, uint64_t End) {
    return std::min(End - At, 64 - At % 64);
  }
  static uint64_t lowBits(unsigned Count) { return UINT64_MAX >> (64 - Count); }
  uint64_t bitsAt(uint64_t Cycle) const {
    const Page &P = Pages[Cycle / 64 % PageCount];
    return P.Number == Cycle / 64 ? P.Bits : 0;
  }

  std::vector<Page> Pages{PageCount};
};

} // namespace perm::model

#endif
