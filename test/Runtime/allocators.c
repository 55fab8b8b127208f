// No allocator hands out less than was asked for, and each says why it failed.
//
// REDEFINE: %{flags} = -fno-builtin
// RUN: %{both}

#include "Inputs/Check.h"
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <string.h>

#pragma clang diagnostic ignored "-Wnon-power-of-two-alignment"

#define FAILS(Call, Error) CHECK((errno = 0, !(Call) && errno == (Error)))

static void tooLarge(size_t Size) {
  char *Block = strdup("kept");
  void *Aligned;
  FAILS(malloc(Size), ENOMEM);
  FAILS(calloc(1, Size), ENOMEM);
  FAILS(realloc(Block, Size), ENOMEM);
  FAILS(reallocarray(Block, Size, 1), ENOMEM);
  FAILS(memalign(64, Size), ENOMEM);
  FAILS(memalign(1u << 31, Size), ENOMEM);
  FAILS(aligned_alloc(4096, Size), ENOMEM);
  FAILS(valloc(Size), ENOMEM);
  FAILS(pvalloc(Size), ENOMEM);
  CHECK(posix_memalign(&Aligned, 4096, Size) == ENOMEM);
  CHECK(!strcmp(Block, "kept"));
  free(Block);
}

static void aligned(char *Block, size_t Alignment, size_t Size) {
  CHECK(Block && (uintptr_t)Block % Alignment == 0);
  CHECK(malloc_usable_size(Block) >= Size);
  memset(Block, 0x55, Size);
  free(Block);
}

int main(void) {
  FAILS(calloc(0x10001, 0x10000), ENOMEM);
  FAILS(calloc(2, 0x80000001), ENOMEM);
  FAILS(calloc(SIZE_MAX, SIZE_MAX), ENOMEM);
  FAILS(reallocarray(NULL, 0x10000, 0x10001), ENOMEM);
  for (size_t Less = 0; Less < 9000; Less += Less < 80 ? 1 : 97) {
    tooLarge(0x80000000 - Less);
    tooLarge(0x80000000 + Less);
    tooLarge(SIZE_MAX - Less);
  }

  FAILS(memalign(SIZE_MAX - 7, 8), EINVAL);
  FAILS(aligned_alloc(24, 48), EINVAL);
  FAILS(aligned_alloc(0, 8), EINVAL);
  for (size_t Alignment = 1; Alignment <= 8192; Alignment *= 2) {
    aligned(aligned_alloc(Alignment, 100), Alignment, 100);
    aligned(memalign(Alignment * 3, 100), Alignment * 4, 100);
  }
  aligned(valloc(10), 4096, 10);
  aligned(pvalloc(10), 4096, 4096);

  char *Zeros = calloc(100, 100);
  for (int I = 0; I != 10000; ++I)
    CHECK(!Zeros[I]);
  free(Zeros);
  CHECK(mallinfo().uordblks < 64);
}
