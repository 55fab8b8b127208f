//===- Support.cpp - Copying, stacks and tables ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "../threads/Scheduling.h"
#include <algorithm>
#include <iterator>
#include <tiles/support.h>

namespace tiles::detail {

void fail(const char *Why) { __perm_fail(Why); }

void copyBytes(char *To, const char *From, size_t Bytes) {
  using Pair __attribute__((may_alias)) = uint64_t;
  using Word __attribute__((may_alias)) = uint32_t;
  uintptr_t Both = uintptr_t(To) | uintptr_t(From);
  if (Both % 8 == 0) {
    for (; Bytes >= 32; Bytes -= 32, To += 32, From += 32)
      copyFixed<32>(
          static_cast<char *>(__builtin_assume_aligned(To, 8)),
          static_cast<const char *>(__builtin_assume_aligned(From, 8)));
    for (; Bytes >= 8; Bytes -= 8, To += 8, From += 8)
      *reinterpret_cast<Pair *>(To) = *reinterpret_cast<const Pair *>(From);
  }
  if (Both % 4 == 0)
    for (; Bytes >= 4; Bytes -= 4, To += 4, From += 4)
      *reinterpret_cast<Word *>(To) = *reinterpret_cast<const Word *>(From);
  for (; Bytes; --Bytes)
    *To++ = *From++;
}

void CacheOperation::inParts(uintptr_t From, uintptr_t To) const {
  unsigned Flags = How;
  for (uintptr_t Step = MostAtOnce; From < To; From += Step)
    tile_cache(Flags, reinterpret_cast<char *>(From),
               std::min(Step, To - From));
}

void StackBytes::grow() {
  size_t Bytes = Limit - Bottom;
  char *Larger = static_cast<char *>(::operator new(2 * Bytes));
  copyBytes(Larger, Bottom, Bytes);
  if (IsOnHeap)
    ::operator delete(Bottom);
  IsOnHeap = true;
  Bottom = Larger;
  Top = Larger + Bytes;
  Limit = Top + Bytes;
}

/// At most half of the entries are used. A small table grows faster, since
/// growing is then most of its cost.
void Table::grow() {
  Entry *Old = Entries;
  uint32_t OldSize = Old ? Mask + 1 : 0, Size = std::size(Room);
  if (Old)
    Size = OldSize * (OldSize < 1 << 14 ? 4 : 2);
  Entries =
      Old ? static_cast<Entry *>(::operator new(Size * sizeof(Entry))) : Room;
  for (uint32_t I = 0; I != Size; ++I)
    Entries[I] = {};
  Mask = Size - 1;
  Shift = __builtin_clz(Mask);
  Free = (Size - OldSize) / 2;
  for (uint32_t I = 0; I != OldSize; ++I)
    if (Old[I].Key)
      find(Old[I].Key) = Old[I];
  if (Old != Room)
    ::operator delete(Old);
}

} // namespace tiles::detail
