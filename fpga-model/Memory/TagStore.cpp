//===- TagStore.cpp - The tags of a cache ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/TagStore.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm::model;

TagStore::TagStore(CacheShape Shape)
    : Shape(Shape), LineShift(countr_zero(Shape.LineBytes)),
      SetMask(Shape.sets() - 1), Shortcuts(Shape.sets()),
      Lines(size_t(Shape.sets()) * Shape.Ways) {
  assert(Shape.sets() >= 4 && "a closed shortcut needs a distant set");
  clear();
}

void TagStore::clear() {
  // The first way is the first to be replaced.
  for (auto [Index, L] : enumerate(Lines))
    L = {NoLine, uint32_t(Shape.Ways - 1 - Index % Shape.Ways), 0};
  closeShortcuts();
}

TagStore::Line *TagStore::find(uint32_t Address) {
  for (Line &L : MutableArrayRef(&firstWay(Address), Shape.Ways))
    if (L.Address == lineOf(Address))
      return &L;
  return nullptr;
}

void TagStore::touch(uint32_t Address, Line &L) {
  for (Line &Other : MutableArrayRef(&firstWay(Address), Shape.Ways))
    Other.Age += Other.Age < L.Age;
  L.Age = 0;
  // Only a line that is valid from some word to its end can have a shortcut.
  if (L.Valid && countl_zero(L.Valid) + wordsPerLine() == 64 &&
      isShiftedMask_64(L.Valid))
    openShortcut(L.Address, countr_zero(L.Valid));
  else
    closeShortcut(Address);
}

TagStore::Line &TagStore::oldest(uint32_t Address) {
  Line *L = &firstWay(Address);
  while (L->Age + 1 != Shape.Ways)
    ++L;
  return *L;
}

void TagStore::fill(uint32_t Address, unsigned Words, Line &Victim) {
  Line *L = find(Address);
  if (!L) {
    if (Mode == CacheMode::Frozen)
      return;
    L = &Victim;
    L->Address = lineOf(Address);
    L->Valid = 0;
  }
  L->Valid |= maskTrailingOnes<uint64_t>(Words) << wordOf(Address);
  touch(Address, *L);
}

void TagStore::openShortcut(uint32_t Address, unsigned First) {
  Shortcuts[setOf(Address)] = lineOf(Address) + 4 * First;
}

void TagStore::closeShortcut(uint32_t Address) {
  Shortcuts[setOf(Address)] = lineOf(Address) + 2 * Shape.LineBytes;
}

void TagStore::closeShortcuts() {
  for (uint32_t Set = 0; Set <= SetMask; ++Set)
    closeShortcut(Set << LineShift);
}

void TagStore::setMode(CacheMode NewMode) {
  if (std::exchange(Mode, NewMode) != NewMode)
    closeShortcuts();
}

void TagStore::flush(uint64_t Now) {
  clear();
  FlushEnd = Shape.Ways ? Now + Shape.sets() : 0;
}
