//===- CoreSleep.cpp - A core's interrupts, and what wakes it -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A sleeping core is not run, so its clock falls behind. When it is due, it
// catches up in one jump, and wakes in the very cycle of the cause.
//
//===----------------------------------------------------------------------===//

#include "Host/Protocol.h"
#include "Tiles/CoreLink.h"

using namespace perm::model;

void CoreLink::start(uint64_t Cycle) {
  HasStarted = true;
  wakeAt(Cycle);
}

/// A core that is awake remembers the call, so none is lost just before it
/// sleeps.
void CoreLink::wakeAt(uint64_t Cycle) {
  if (HasStarted)
    WakeAt = std::min(WakeAt, Cycle);
  Shared.SleepersChanged = true;
}

Message *CoreLink::awaitedMessage() const {
  if (Home.Inbox.empty())
    return nullptr;
  auto Sleeper = llvm::find_if(Home.Cores, [](const CoreLink *C) {
    return C->HasStarted && C->Cpu->isAsleep();
  });
  auto New = llvm::find_if(Home.Inbox,
                           [](const Message &M) { return !M.IsAnnounced; });
  bool IsFirst = Sleeper != Home.Cores.end() && *Sleeper == this;
  return IsFirst && New != Home.Inbox.end() ? &*New : nullptr;
}

uint64_t CoreLink::nextSignal() const {
  const Message *M = awaitedMessage();
  return std::min({WakeAt, AlarmAt, M ? M->Arrival : Never});
}

uint64_t CoreLink::dueAt() const {
  uint64_t Due = nextSignal();
  const State &S = Cpu->state();
  if (Index == 0 && S.accepts(Home.Io.interruptLevel()))
    Due = std::min(Due, Home.LastDeviceAccess);
  else if (Index == 0 && S.ET && Home.Io.mayInterrupt())
    Due = std::min(Due, std::max(Home.Io.nextEvent(), Home.LastDeviceAccess));
  return std::max(Due, Cpu->cycles());
}

bool CoreLink::wakes(uint64_t Now) {
  if (uint64_t Signal = nextSignal(); Signal > Now) {
    NextEvent = std::min(NextEvent, Signal);
    return false;
  }
  if (Message *M = awaitedMessage(); M && M->Arrival <= Now)
    M->IsAnnounced = true;
  for (uint64_t *Signal : {&WakeAt, &AlarmAt})
    if (*Signal <= Now)
      *Signal = Never;
  NextEvent = 0;
  Shared.SleepersChanged = true;
  return true;
}

/// A storm of interrupts leaves a sleeping core alone, or no deadlock would
/// ever show.
void CoreLink::advance(uint64_t Now) {
  bool IsAsleep = Cpu->isAsleep();
  if (!IsAsleep && Now >= NextStorm) {
    StormIsPending = true;
    NextStorm = Now - Now % StormPeriod + StormPeriod;
  }
  NextEvent = IsAsleep ? Never : NextStorm;
  InterruptLevel = StormIsPending ? PERM_STORM_INTERRUPT : 0;
  if (Index != 0)
    return;
  // Another core may have raised the interrupt long after this one's clock.
  if (IsAsleep && Now < Home.LastDeviceAccess) {
    NextEvent = Home.LastDeviceAccess;
    return;
  }
  Home.Io.advance(Now);
  NextEvent = std::min(NextEvent, Home.Io.nextEvent());
  InterruptLevel = std::max(InterruptLevel, Home.Io.interruptLevel());
}

void CoreLink::acknowledge(unsigned Level) {
  if (StormIsPending && Level == PERM_STORM_INTERRUPT)
    StormIsPending = false;
  else
    Home.Io.acknowledge(Level);
  advance(Cpu->cycles());
}
