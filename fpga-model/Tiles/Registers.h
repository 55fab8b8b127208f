//===- Registers.h - How a guest drives a tiled machine -----------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Shared by the runtime (C and assembly) and the model. docs/tiles.md explains
// each register. On the one-core machine they read as zero and ignore writes.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TILES_REGISTERS_H
#define PERM_TILES_REGISTERS_H

/// A store to this space operates on the caches' lines from its address on. Its
/// value is a number of bytes, shifted, with the flags below.
#define PERM_CACHE_ASI 0x03
#define PERM_CACHE_WRITE_BACK 1
#define PERM_CACHE_INVALIDATE 2
#define PERM_CACHE_NO_WAIT 4
#define PERM_CACHE_L1_ONLY 8
#define PERM_CACHE_BYTES_SHIFT 4

/// The space of each core's registers.
#define PERM_TILE_ASI 0x04

// These are read.
#define PERM_TILE_TILES 0x00
#define PERM_TILE_CORES 0x04
#define PERM_TILE_TILE 0x08
#define PERM_TILE_CORE 0x0c
#define PERM_TILE_PARTITION_BYTES 0x10
#define PERM_TILE_ON_CHIP_BYTES 0x14
#define PERM_TILE_LINE_BYTES 0x18
#define PERM_TILE_CYCLE 0x1c   // the low word; the high one goes to A
#define PERM_TILE_RECEIVE 0x20 // 0, or 1 + the sender, with the words in A to D

// Operands and results.
#define PERM_TILE_A 0x40
#define PERM_TILE_B 0x44
#define PERM_TILE_C 0x48
#define PERM_TILE_D 0x4c

// These are written.
#define PERM_TILE_START 0x80 // tile * 256 + core: starts it at A, with %o0 = B
#define PERM_TILE_WAKE 0x84  // a core of this tile
#define PERM_TILE_ALARM 0x88 // cycles until this core is woken, or 0 for never
#define PERM_TILE_SEND 0x8c  // a tile, which gets A to D
#define PERM_TILE_COPY 0x90  // bytes, which DMA copies from A to B
#define PERM_TILE_FENCE 0x94 // waits for this core's cache operations and DMA
#define PERM_TILE_WAITING 0x98 // the flushed stack of a thread that now waits
#define PERM_TILE_RESUMED 0x9c // the same stack, when it goes on
#define PERM_TILE_FAIL 0xa0    // a text that ends the run; A is a flushed stack

#define PERM_RAM_BASE 0x40000000
/// Tile n's on-chip memory starts at base + n * stride.
#define PERM_ON_CHIP_BASE 0xa0000000
#define PERM_ON_CHIP_STRIDE 0x01000000

#define PERM_MAX_TILES 16
#define PERM_MAX_CORES 16

#endif
