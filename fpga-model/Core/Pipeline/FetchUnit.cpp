//===- FetchUnit.cpp - The Fetch stage ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/FetchUnit.h"

using namespace perm::model;

bool FetchUnit::request(uint32_t Address, bool Turns, bool IsSpeculative) {
  using Answer = InstructionCache::Answer;
  Answer A = Port.ICache.fetch(
      {Address, Port.isRam(Address), IsSpeculative, Turns}, Time.now());
  if (A.Outcome == Answer::Miss)
    ++Events.at(Address, Event::ICacheMisses);
  Time.holdUntil(A.Resume, Address, Event::ICacheStall);
  return A.Outcome != Answer::Refused;
}

bool FetchUnit::refetch(bool Turns, bool IsSpeculative) {
  if (!request(PC, Turns, IsSpeculative))
    return false;
  latch(Code.at(PC));
  return true;
}
