// Tile 0 hands a value to tile 1. Each argument plants one fault, which gives
// the wrong value on both engines, and which --check-coherence names.
//
// RUN: clang -O1 -g -mllvm -disable-sparc-delay-filler "%s" -o "%t"
// DEFINE: %{sim} = %{run} perm-sim --tiles 2
// DEFINE: %{fault} =
// DEFINE: %{both} = \
// DEFINE:   %{sim} "%t" %{fault} | FileCheck "%s" --check-prefix=OLD && \
// DEFINE:   %{sim} --fast "%t" %{fault} | FileCheck "%s" --check-prefix=OLD && \
// DEFINE:   %{sim} --check-coherence "%t" %{fault} \
// DEFINE:     | FileCheck "%s" --check-prefixes=%{fault},FOUND && \
// DEFINE:   %{sim} --fast --check-coherence "%t" %{fault} \
// DEFINE:     | FileCheck "%s" --check-prefixes=%{fault},FOUND
//
// RUN: %{sim} --check --check-coherence "%t" NONE | FileCheck "%s"
// RUN: %{sim} --fast --check-coherence "%t" NONE | FileCheck "%s"
// RUN: %{sim} --dcache 4,1,32 --l2 1,1,32 --check-coherence "%t" NONE | FileCheck "%s"
// CHECK: value 2
// CHECK: status 0
// OLD: value 1
// OLD: status 0
//
// REDEFINE: %{fault} = KEEP
// RUN: %{both}
// REDEFINE: %{fault} = REUSE
// RUN: %{both}
// REDEFINE: %{fault} = L1
// RUN: %{both}
// REDEFINE: %{fault} = DISCARD
// RUN: %{both}
// REDEFINE: %{fault} = SHARE
// RUN: %{both}
// REDEFINE: %{fault} = DMA
// RUN: %{both}
// REDEFINE: %{fault} = HURRY
// RUN: %{both}

#include "Inputs/bare.h"

static _Alignas(32) volatile int Pad[8192 + 8] = {[8192] = 1};
#define LINE (&Pad[8192])
#define PLANTED(Name) (strcmp(Fault, Name) == 0)

static void sender(const char *Fault) {
  int Keep = PLANTED("KEEP") || PLANTED("DMA"), Discard = PLANTED("DISCARD");
  int Hurry = PLANTED("HURRY");
  hear();
#line 1000
  LINE[0] = 2;
  if (Discard)
#line 1100
    tile_cache(PERM_CACHE_INVALIDATE, LINE, 4);
  if (!Keep)
    tile_cache(PERM_CACHE_WRITE_BACK | PERM_CACHE_NO_WAIT, Pad, sizeof Pad);
  if (!Hurry)
    tile_fence();
  tell(1, 0);
  // A core that sleeps would end what it has left pending at once.
  for (tile_message Message; tile_receive(&Message) < 0;)
    ;
}

static int receiver(const char *Fault) {
  int Reuse = PLANTED("REUSE"), Share = PLANTED("SHARE"), Dma = PLANTED("DMA");
  unsigned Level = PLANTED("L1") ? PERM_CACHE_L1_ONLY : 0;
  volatile int *Theirs = on(0, LINE);
  (void)Theirs[0];
  if (Share)
#line 2000
    Theirs[1] = 5;
  tell(0, 0);
  hear();
  if (Share)
    tile_cache(PERM_CACHE_WRITE_BACK, Theirs, 4);
  if (!Reuse)
    tile_cache(PERM_CACHE_INVALIDATE | PERM_CACHE_NO_WAIT | Level, Theirs, 4);
  if (Dma) {
#line 2100
    tile_copy(tile_on_chip(1), Theirs, 4);
    tile_fence();
    return *(volatile int *)tile_on_chip(1);
  }
#line 2200
  int Value = Theirs[0];
  __asm__ volatile("" : "+r"(Value));
  return Value;
}

int main(int Argc, char **Argv) {
  if (startSecondTile() == 0) {
    sender(Argv[1]);
    return 1;
  }
  printf("value %d\n", receiver(Argv[1]));
}

// KEEP: perm-sim: stale read at 0x41{{.*}} of tile 0: tile 0 has not written the line back
// HURRY: perm-sim: stale read at 0x41{{.*}} of tile 0: tile 0 has not written the line back
// KEEP-NEXT: read by tile 1 core 0 at pc {{.*}}coherence.c:2200
// KEEP-NEXT: written by tile 0 core 0 at pc {{.*}}coherence.c:1000

// REUSE: stale read at {{.*}}: tile 1 has not invalidated the line since the write reached DRAM
// REUSE-NEXT: read by tile 1 core 0 at pc {{.*}}coherence.c:2200
// REUSE-NEXT: written by tile 0 core 0 at pc {{.*}}coherence.c:1000
// L1: stale read at {{.*}}: tile 1 has not invalidated

// DISCARD: lost write at {{.*}} of tile 0: the line was invalidated before it was written back
// DISCARD-NEXT: invalidated by tile 0 core 0 at pc {{.*}}tile_machine.h
// DISCARD-NEXT: written by tile 0 core 0 at pc {{.*}}coherence.c:1000

// SHARE: lost write at {{.*}} of tile 0: tile 1 shares the line
// SHARE-NEXT: line made dirty by tile 1 core 0 at pc {{.*}}coherence.c:2000
// SHARE-NEXT: written by tile 0 core 0 at pc {{.*}}coherence.c:1000

// DMA: stale read at {{.*}}: tile 0 has not written the line back
// DMA-NEXT: read by the DMA of tile 1 core 0
// DMA-NEXT: written by tile 0 core 0 at pc {{.*}}coherence.c:1000

// FOUND: status 123
