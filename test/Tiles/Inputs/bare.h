//===- bare.h - Two tiles without the tile runtime ----------------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each tile runs main, with the same arguments.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_INPUTS_BARE_H
#define PERM_INPUTS_BARE_H

#include <stdio.h>
#include <string.h>
#include <tile_machine.h>

enum { HostMagic = 0x5045524d };
extern void _start(void); // NOLINT(bugprone-reserved-identifier)

/// Returns this tile's number.
static inline unsigned startSecondTile(void) {
  unsigned Here = tile_read(PERM_TILE_TILE);
  if (Here == 0)
    tile_start(1, 0, _start, HostMagic);
  return Here;
}

static inline void tell(unsigned Tile, uint32_t Word) {
  tile_send(Tile, (tile_message){Word, 0, 0, 0});
}

static inline uint32_t hear(void) {
  tile_message Message;
  while (tile_receive(&Message) < 0)
    tile_sleep();
  return Message.A;
}

static inline volatile int *on(unsigned Tile, volatile int *Variable) {
  return (volatile int *)((uintptr_t)Variable + tile_offset(Tile));
}

#endif
