//===- Calls.cpp - The start, the end, and pending calls ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Host/Protocol.h"
#include "Runtime.h"
#include <cstdio>
#include <cstdlib>
#include <string_view>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
extern "C" void _start();
extern "C" int __real_main(int, char **, char **);
extern "C" int __wrap_main(int, char **, char **);
// NOLINTEND(bugprone-reserved-identifier)

namespace tiles::detail {

Machine This;

static bool HasStarted;
static thread_local Call *OldestCall, *NewestCall;

void checkTile(int Tile) {
  if (!HasStarted)
    fail("no tile can be called before main has started");
  if (unsigned(Tile) < This.Tiles)
    return;
  char Text[80];
  snprintf(Text, sizeof Text, "there is no tile %d; the machine has %u", Tile,
           This.Tiles);
  fail(Text);
}

static void dropOldestCall() {
  delete std::exchange(OldestCall, OldestCall->Next);
}

Call &addAsynchronousCall() {
  while (OldestCall && OldestCall->Done.Count)
    dropOldestCall();
  Call *New = new Call;
  (OldestCall ? NewestCall->Next : OldestCall) = New;
  return *(NewestCall = New);
}

static void describeMachine() {
  This = {1, 0, PERM_RAM_BASE, 32, 0, false};
  if (!__perm_is_tiled())
    return;
  This.Tiles = tile_read(PERM_TILE_TILES);
  This.Here = tile_read(PERM_TILE_TILE);
  This.PartitionBytes = tile_read(PERM_TILE_PARTITION_BYTES);
  This.LineBytes = tile_read(PERM_TILE_LINE_BYTES);
  const char *Given = getenv("TILES_CACHE");
  std::string_view Mode = Given ? Given : "nowait";
  This.ByLine = Mode == "line";
  This.NoWait = Mode == "nowait" ? PERM_CACHE_NO_WAIT : 0;
  if (!This.ByLine && !This.NoWait && Mode != "range")
    fail("TILES_CACHE must be line, range or nowait");
}

/// Before the user's constructors.
__attribute__((constructor(101))) static void prepare() {
  describeMachine();
  std::set_new_handler([] { fail("the heap is full"); });
}

/// Each tile has its own streams.
static void flushOtherTiles() {
  wait_all();
  for (unsigned Tile = 0; Tile != This.Tiles; ++Tile)
    if (Tile != This.Here)
      Remote<Way::Clone, false, void>::request(addAsynchronousCall(), int(Tile),
                                               [] { fflush(nullptr); });
  wait_all();
}

static void start() {
  if (This.Here == 0)
    for (unsigned Tile = 1; Tile != This.Tiles; ++Tile)
      tile_start(Tile, 0, _start, PERM_HOST_MAGIC);
  startOnChipMemory();
  HasStarted = true;
  atexit(flushOtherTiles);
  startServing();
}

} // namespace tiles::detail

void tiles::wait_all() {
  for (; detail::OldestCall; detail::dropOldestCall())
    detail::OldestCall->Done.await();
}

/// The linker puts this in the place of main, which only tile 0 runs.
int __wrap_main(int Argc, char **Argv, char **Environment) {
  tiles::detail::start();
  if (tiles::detail::This.Here == 0)
    return __real_main(Argc, Argv, Environment);
  __perm_lock_scheduler();
  __perm_suspend(false);
  __builtin_unreachable();
}
