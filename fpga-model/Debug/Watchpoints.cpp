//===- Watchpoints.cpp - Stops the guest after an access ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Debug/Watchpoints.h"

using namespace perm::model;

bool Watchpoints::insert(const Watchpoint &W) {
  // The protocol lets a debugger repeat a packet.
  remove(W);
  if (All.size() == MaxCount)
    return false;
  if (All.empty())
    for (unsigned Core = 0; Core < Sim.coreCount(); ++Core)
      Sim.engine(Core).observe(*this);
  All.push_back(W);
  return true;
}

void Watchpoints::remove(const Watchpoint &W) {
  llvm::erase_if(All, [&](const Watchpoint &Old) {
    return Old.On == W.On && Old.Address == W.Address && Old.Length == W.Length;
  });
  if (All.empty())
    clear();
}

void Watchpoints::clear() {
  All.clear();
  for (unsigned Core = 0; Core < Sim.coreCount(); ++Core)
    Sim.engine(Core).stopObserving(*this);
}

void Watchpoints::retired(const Retirement &R) {
  const MemoryAccess &A = R.Access;
  for (const Watchpoint &W : All) {
    unsigned Mask = (W.On == Kind::Write ? 0 : A.ReadMask) |
                    (W.On == Kind::Read ? 0 : A.WriteMask);
    for (uint32_t At = A.Address; Mask; Mask >>= 1, ++At)
      if (At - W.Address < W.Length) {
        Hit = {W.On, At, W.Length};
        Sim.engine().pause();
        return;
      }
  }
}
