//===- InstructionCache.cpp - When fetches are answered -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/InstructionCache.h"

using namespace perm::model;

bool InstructionCache::hasNextWord(uint32_t Address, uint64_t Now) const {
  TagStore::Place Next = Tags.find(Address + 4);
  return IsIdeal || (Tags.isOn(Now) && Next.Word != 0 && Next.Hits);
}
