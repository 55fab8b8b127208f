//===- TagStore.cpp - The tags of a cache ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/TagStore.h"
#include <algorithm>
#include <cassert>
#include <utility>

using namespace perm::model;

TagStore::TagStore(CacheShape Shape)
    : Shape(Shape), LineShift(llvm::countr_zero(Shape.LineBytes)),
      SetMask(Shape.sets() - 1), Shortcuts(Shape.sets()), Orders(Shape.sets()),
      Lines(size_t(Shape.sets()) * Shape.Ways) {
  assert(Shape.sets() >= 4 && "a closed shortcut needs a distant set");
  assert(Shape.Ways <= NoWay && "the order of a set's ways must fit a word");
  clear();
  renewOnFrom();
}

void TagStore::renewOnFrom() {
  OnFrom = Shape.Ways && Mode != CacheMode::Disabled ? FlushEnd : UINT64_MAX;
}

void TagStore::clear() {
  for (uint32_t Set = 0; Set <= SetMask; ++Set) {
    closeShortcut(Set);
    // The first way is the first to be replaced.
    Orders[Set] = 0;
    for (unsigned Way = 0; Way < Shape.Ways; ++Way) {
      lineIn(Set, Way) = {NoLine, noShortcut(Set), 0};
      Orders[Set] = Orders[Set] << 4 | Way;
    }
  }
}

void TagStore::closeShortcuts(uint32_t Address, uint32_t Length) {
  uint32_t Count = std::min(Length >> LineShift, SetMask + 1);
  for (uint32_t K = 0; K < Count; ++K)
    closeShortcut((setOf(Address) + K) & SetMask);
}

void TagStore::setMode(CacheMode NewMode) {
  if (std::exchange(Mode, NewMode) != NewMode)
    for (uint32_t Set = 0; Set <= SetMask; ++Set)
      closeShortcut(Set);
  renewOnFrom();
}

void TagStore::flush(uint64_t Now) {
  clear();
  FlushEnd = Shape.Ways ? Now + Shape.sets() : 0;
  renewOnFrom();
}
