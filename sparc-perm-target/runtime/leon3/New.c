//===- New.c - operator new and operator delete ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// All are weak, so a program can bring its own. As C++ asks, each form calls
// the simplest one of its kind, which a program may have replaced. Nothing can
// throw, so a form that must not return null aborts.
//
//===----------------------------------------------------------------------===//

#include <malloc.h>
#include <stdlib.h>

#define WEAK __attribute__((weak))

static void *allocate(size_t Size) { return malloc(Size ? Size : 1); }

static void *allocateAligned(size_t Size, size_t Alignment) {
  return memalign(Alignment, Size ? Size : 1);
}

static void *require(void *Memory) {
  if (!Memory)
    abort();
  return Memory;
}

static void *ourNew(size_t Size) { return require(allocate(Size)); }
static void *ourAlignedNew(size_t Size, size_t Alignment) {
  return require(allocateAligned(Size, Alignment));
}

// In the names, nw is new, na new[], dl delete and da delete[].
void *_Znwj(size_t Size) __attribute__((weak, alias("ourNew")));
static void *ourArrayNew(size_t Size) { return _Znwj(Size); }
void *_Znaj(size_t Size) __attribute__((weak, alias("ourArrayNew")));
WEAK void _ZdlPv(void *Memory) { free(Memory); }
WEAK void _ZdaPv(void *Memory) { _ZdlPv(Memory); }
WEAK void _ZdlPvj(void *Memory, size_t Size) { _ZdlPv(Memory); }
WEAK void _ZdaPvj(void *Memory, size_t Size) { _ZdaPv(Memory); }

// For a type that needs more alignment than malloc gives.
void *_ZnwjSt11align_val_t(size_t Size, size_t Alignment)
    __attribute__((weak, alias("ourAlignedNew")));
static void *ourAlignedArrayNew(size_t Size, size_t Alignment) {
  return _ZnwjSt11align_val_t(Size, Alignment);
}
void *_ZnajSt11align_val_t(size_t Size, size_t Alignment)
    __attribute__((weak, alias("ourAlignedArrayNew")));
WEAK void _ZdlPvSt11align_val_t(void *Memory, size_t Alignment) {
  free(Memory);
}
WEAK void _ZdaPvSt11align_val_t(void *Memory, size_t Alignment) {
  _ZdlPvSt11align_val_t(Memory, Alignment);
}
WEAK void _ZdlPvjSt11align_val_t(void *Memory, size_t Size, size_t Alignment) {
  _ZdlPvSt11align_val_t(Memory, Alignment);
}
WEAK void _ZdaPvjSt11align_val_t(void *Memory, size_t Size, size_t Alignment) {
  _ZdaPvSt11align_val_t(Memory, Alignment);
}

// With std::nothrow. These pass over our own operators, which would abort.
WEAK const char _ZSt7nothrow = 0;
WEAK void *_ZnwjRKSt9nothrow_t(size_t Size) {
  return _Znwj == ourNew ? allocate(Size) : _Znwj(Size);
}
WEAK void *_ZnajRKSt9nothrow_t(size_t Size) {
  return _Znaj == ourArrayNew ? _ZnwjRKSt9nothrow_t(Size) : _Znaj(Size);
}
WEAK void *_ZnwjSt11align_val_tRKSt9nothrow_t(size_t Size, size_t Alignment) {
  return _ZnwjSt11align_val_t == ourAlignedNew
             ? allocateAligned(Size, Alignment)
             : _ZnwjSt11align_val_t(Size, Alignment);
}
WEAK void *_ZnajSt11align_val_tRKSt9nothrow_t(size_t Size, size_t Alignment) {
  return _ZnajSt11align_val_t == ourAlignedArrayNew
             ? _ZnwjSt11align_val_tRKSt9nothrow_t(Size, Alignment)
             : _ZnajSt11align_val_t(Size, Alignment);
}
WEAK void _ZdlPvRKSt9nothrow_t(void *Memory) { _ZdlPv(Memory); }
WEAK void _ZdaPvRKSt9nothrow_t(void *Memory) { _ZdaPv(Memory); }
WEAK void _ZdlPvSt11align_val_tRKSt9nothrow_t(void *Memory, size_t Alignment) {
  _ZdlPvSt11align_val_t(Memory, Alignment);
}
WEAK void _ZdaPvSt11align_val_tRKSt9nothrow_t(void *Memory, size_t Alignment) {
  _ZdaPvSt11align_val_t(Memory, Alignment);
}
