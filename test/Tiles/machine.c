// On-chip memory, DMA, messages, alarms, and the ways in which a run ends.
//
// RUN: clang -O1 -g "%s" -o "%t"
// DEFINE: %{sim} = %{run} perm-sim --tiles 2 --cores 2
// RUN: %{sim} --check --check-coherence --interrupt-every 97 "%t" fine | FileCheck "%s"
// RUN: %{sim} --fast --check-coherence "%t" fine | FileCheck "%s"
// RUN: %{sim} --quantum 1 --range-buffers 1 "%t" fine | FileCheck "%s"
// CHECK: in order 1, on chip ab cd12 1122334455667788, by DMA 'through the network'
// CHECK-NEXT: through the network
// CHECK-NEXT: alarm 1
// CHECK-NEXT: status 0
//
// Runs are repeatable, and observers do not change them.
// RUN: perm-sim --tiles 2 --cores 2 --stats-json "%t.a" "%t" fine
// RUN: perm-sim --tiles 2 --cores 2 --stats-json "%t.b" --check --check-coherence \
// RUN:   --profile-json "%t.p" "%t" fine
// RUN: diff "%t.a" "%t.b"
// RUN: python3 "%S/Inputs/add_up.py" "%t.a" "%t.p"
// RUN: %{sim} --stats "%t" fine | FileCheck "%s" --check-prefix=STATS
// STATS: elapsed cycles
// STATS: {{^ +0 +0 +0}}  tile 1 core 1
// STATS: {{^ +6 +0}}  messages
// STATS: {{^ +32 +32}}  dma_bytes
//
// RUN: %{sim} --trace-core 2 --commit-log - "%t" trap | FileCheck "%s" --check-prefixes=LOG,TRAP
// RUN: %{sim} --fast "%t" trap | FileCheck "%s" --check-prefix=TRAP
// LOG: trap {{.*}}data_access
// TRAP: guest fault on tile 1 core 0: data_access{{.*}} in main+{{.*}} (machine.c:1000)
// TRAP-NEXT: status 126
//
// RUN: %{sim} --interrupt-every 100 "%t" deadlock | FileCheck "%s" --check-prefix=DEAD
// RUN: %{sim} --fast "%t" deadlock | FileCheck "%s" --check-prefix=DEAD
// DEAD: perm-sim: deadlock: all cores sleep
// DEAD-NEXT: tile 0 core 0 at pc {{.*}}machine.c
// DEAD-NEXT: tile 1 core 0 at pc {{.*}}machine.c
// DEAD-NEXT: status 126
//
// RUN: echo tile core twice range dma chip | xargs -n1 %{sim} "%t" \
// RUN:   | FileCheck "%s" --check-prefix=BAD
// BAD: guest fault on tile 1 core 0: there is no tile 2; the machine has 2, at pc {{.*}}machine.c
// BAD: there is no core 2; a tile has 2
// BAD: core 0 of tile 0 is started twice
// BAD: a cache operation on 64 bytes at 0x4fffffe0 leaves RAM
// BAD: DMA cannot reach 8 bytes at 0xa001fffc
// BAD: data_access
//
// RUN: %{sim} --max-instructions 1000 "%t" fine | FileCheck "%s" --check-prefix=LIMIT
// LIMIT: stopped after 1000 instructions, on tile {{[01]}} core 0 at pc
// LIMIT-NEXT: status 124

#include "Inputs/bare.h"
#include <unistd.h>

static _Alignas(32) char Text[32];

static void send(void) {
  volatile char *Chip = tile_on_chip(1);
  Chip[1] = (char)0xab;
  *(volatile uint16_t *)(Chip + 2) = 0xcd12;
  *(volatile uint64_t *)(Chip + 8) = 0x1122334455667788;
  strcpy(Text, "through the network\n");
  tile_cache(PERM_CACHE_WRITE_BACK, Text, sizeof Text);
  tile_copy(Chip + 35, Text, sizeof Text);
  tile_fence();
  for (int I = 0; I != 6; ++I)
    tell(1, I);
}

static void receive(void) {
  int InOrder = 1;
  for (uint32_t I = 0; I != 6; ++I)
    InOrder &= hear() == I;
  volatile unsigned char *Chip = tile_on_chip(1);
  tile_copy(Text, Chip + 35, sizeof Text);
  tile_fence();
  tile_cache(PERM_CACHE_INVALIDATE, Text, sizeof Text);
  printf("in order %d, on chip %x %x %llx, by DMA '%.19s'\n", InOrder, Chip[1],
         *(volatile uint16_t *)(Chip + 2), *(volatile uint64_t *)(Chip + 8),
         Text);
  fflush(stdout);
  // The host reads a line that this tile has never cached.
  write(1, Text + tile_offset(0), 20);

  uint64_t Before = tile_cycles();
  tile_write(PERM_TILE_ALARM, 1000000000);
  tile_sleep();
  uint64_t Late = tile_cycles() - Before - 1000000000;
  printf("alarm %d\n", Late < 500);
}

#define IS(Name) (strcmp(Argv[1], Name) == 0)

int main(int Argc, char **Argv) {
  if (startSecondTile() == 0) {
    if (IS("fine"))
      send();
    hear();
  }
  if (IS("fine"))
    receive();
  if (IS("deadlock"))
    hear();
  if (IS("tile"))
    tell(2, 0);
  if (IS("core"))
    tile_write(PERM_TILE_WAKE, 2);
  if (IS("twice"))
    tile_start(0, 0, _start, 0);
  if (IS("range"))
    tile_cache(PERM_CACHE_WRITE_BACK, (void *)0x4fffffe0, 64);
  if (IS("dma"))
    tile_copy((void *)0xa001fffc, Text, 8);
  if (IS("chip"))
    return *(volatile char *)tile_on_chip(2);
  if (IS("trap"))
#line 1000
    *(volatile int *)0x100 = 1;
}
