//===- Server.cpp - Takes the messages of other tiles ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A core looks for a message whenever it has no thread to run. It may not wait
// then, not even for malloc. So it hands a request to a spare worker, a thread
// that is already there, and each worker leaves a spare before it begins.
//
//===----------------------------------------------------------------------===//

#include "Runtime.h"
#include <climits>
#include <sched.h>

namespace tiles::detail {

namespace {

struct Worker {
  Thread *Runner;
  Request Job;
  Worker *Next;
};
/// The scheduler's lock guards the list.
Worker *volatile Spares;

/// Stands in for the network on the one-core machine.
constexpr unsigned LoopSize = 64;
tile_message Loop[LoopSize];
unsigned LoopIn, LoopOut;

int receive(tile_message &Message) {
  if (__perm_is_tiled())
    return tile_receive(&Message);
  if (LoopIn == LoopOut)
    return -1;
  Message = Loop[LoopOut++ % LoopSize];
  return 0;
}

bool poll() {
  tile_message Message;
  int Sender = Spares ? receive(Message) : -1;
  if (Sender < 0)
    return false;
  if (Message.A) {
    Worker *W = Spares;
    Spares = W->Next;
    W->Job = {unsigned(Sender), Message};
    __perm_ready(W->Runner);
    return true;
  }
  auto *Target = reinterpret_cast<Signal *>(Message.B);
  Target->Words[0] = Message.C;
  Target->Words[1] = Message.D;
  // A thread that sees the count may read the words, and end the signal's life.
  __asm__ volatile("" : : : "memory");
  Target->Count = Target->Count + 1;
  __perm_wake_locked(&Target->Count, UINT_MAX);
  return true;
}

void addSpare();

void *work(void *Argument) {
  for (auto *Self = static_cast<Worker *>(Argument);;) {
    if (!Spares)
      addSpare();
    reinterpret_cast<void (*)(const Request &)>(Self->Job.Message.A)(Self->Job);
    __perm_lock_scheduler();
    Self->Next = Spares;
    Spares = Self;
    __perm_suspend(false);
    __perm_unlock_scheduler();
  }
}

void addSpare() {
  auto *W = new Worker;
  W->Runner = __perm_prepare_thread(work, W);
  if (!W->Runner)
    fail("the heap is full, or too many calls wait: no thread can be made");
  __perm_lock_scheduler();
  W->Next = Spares;
  Spares = W;
  __perm_wake_core();
  __perm_unlock_scheduler();
}

} // namespace

void startServing() {
  __perm_start_all_cores();
  unsigned Cores = __perm_is_tiled() ? tile_read(PERM_TILE_CORES) : 1;
  for (unsigned Count = 0; Count <= Cores; ++Count)
    addSpare();
  __perm_poll = poll;
}

void send(unsigned Tile, tile_message Message) {
  if (__perm_is_tiled())
    return tile_send(Tile, Message);
  while (LoopIn - LoopOut == LoopSize)
    sched_yield();
  Loop[LoopIn++ % LoopSize] = Message;
}

void Signal::await(uint32_t Wanted) const {
  for (uint32_t Seen; int32_t((Seen = Count) - Wanted) < 0;)
    __perm_wait(&Count, Seen);
  __asm__ volatile("" : : : "memory");
}

} // namespace tiles::detail
