//===- tile_machine.h - The registers of a tiled machine ----------*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For programs that manage caches, messages and DMA by hand. <tiles.h> does all
// of that for them. On the one-core machine each read gives 0, and each write
// does nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_INCLUDE_TILE_MACHINE_H
#define PERM_INCLUDE_TILE_MACHINE_H

#include <stddef.h>
#include <stdint.h>
#include <sys/_tile_registers.h>

static inline uint32_t tile_read(uint32_t Register) {
  uint32_t Value;
  __asm__ volatile("lda [%1] %2, %0"
                   : "=r"(Value)
                   : "r"(Register), "n"(PERM_TILE_ASI)
                   : "memory");
  return Value;
}

static inline void tile_write(uint32_t Register, uint32_t Value) {
  __asm__ volatile("sta %0, [%1] %2"
                   :
                   : "r"(Value), "r"(Register), "n"(PERM_TILE_ASI)
                   : "memory");
}

/// Does what the PERM_CACHE flags in \p How say to each line that holds one of
/// the bytes, of which there must be less than 256 MiB.
static inline void tile_cache(unsigned How, const volatile void *Address,
                              size_t Bytes) {
  __asm__ volatile("sta %0, [%1] %2"
                   :
                   : "r"(Bytes << PERM_CACHE_BYTES_SHIFT | How), "r"(Address),
                     "n"(PERM_CACHE_ASI)
                   : "memory");
}

/// Waits for this core's stores, cache operations and DMA.
static inline void tile_fence(void) { tile_write(PERM_TILE_FENCE, 0); }

/// Powers the core down until a message, an alarm or another core wakes it.
static inline void tile_sleep(void) {
  __asm__ volatile("wr %%g0, %%asr19" : : : "memory");
}

static inline uint64_t tile_cycles(void) {
  uint32_t Low = tile_read(PERM_TILE_CYCLE);
  return (uint64_t)tile_read(PERM_TILE_A) << 32 | Low;
}

/// What to add to an address in \p Tile's own partition to reach it from here.
static inline uintptr_t tile_offset(unsigned Tile) {
  unsigned Here = tile_read(PERM_TILE_TILE);
  if (Tile < Here)
    Tile += tile_read(PERM_TILE_TILES);
  return (Tile - Here) * tile_read(PERM_TILE_PARTITION_BYTES);
}

static inline void *tile_on_chip(unsigned Tile) {
  return (void *)(PERM_ON_CHIP_BASE + Tile * PERM_ON_CHIP_STRIDE);
}

/// Starts the DMA, which passes by all caches.
static inline void tile_copy(volatile void *To, const volatile void *From,
                             size_t Bytes) {
  tile_write(PERM_TILE_A, (uintptr_t)From);
  tile_write(PERM_TILE_B, (uintptr_t)To);
  tile_write(PERM_TILE_COPY, Bytes);
}

// NOLINTNEXTLINE(modernize-use-using): this header is also C's.
typedef struct {
  uint32_t A, B, C, D;
} tile_message;

static inline void tile_send(unsigned Tile, tile_message Message) {
  tile_write(PERM_TILE_A, Message.A);
  tile_write(PERM_TILE_B, Message.B);
  tile_write(PERM_TILE_C, Message.C);
  tile_write(PERM_TILE_D, Message.D);
  tile_write(PERM_TILE_SEND, Tile);
}

/// Takes this tile's oldest message. Returns its sender, or -1 if none is here.
static inline int tile_receive(tile_message *Message) {
  int Sender = (int)tile_read(PERM_TILE_RECEIVE) - 1;
  if (Sender >= 0) {
    Message->A = tile_read(PERM_TILE_A);
    Message->B = tile_read(PERM_TILE_B);
    Message->C = tile_read(PERM_TILE_C);
    Message->D = tile_read(PERM_TILE_D);
  }
  return Sender;
}

/// Starts a core at \p Entry, with traps off and \p Argument in %o0.
static inline void tile_start(unsigned Tile, unsigned Core, void (*Entry)(void),
                              uint32_t Argument) {
  tile_write(PERM_TILE_A, (uintptr_t)Entry);
  tile_write(PERM_TILE_B, Argument);
  tile_write(PERM_TILE_START, Tile << 8 | Core);
}

#endif
