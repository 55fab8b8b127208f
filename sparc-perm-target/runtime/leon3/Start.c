//===- Start.c - From the entry point to main -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "System.h"
#include <stdlib.h>
#include <string.h>
#ifdef PERM_THREADS
#include <tile_machine.h>
#endif

extern char __bss_start[], _end[], __perm_ram_end[];
extern char **environ;
void __libc_init_array(void);
void __libc_fini_array(void);
int main(int Argc, char **Argv, char **Environment);

bool __perm_has_host;
char *__perm_heap_end;
const char *__perm_program_name;
void *__dso_handle;

/// Takes \p Size bytes off the far end of the heap. The arguments live there so
/// that their length moves neither the stack nor any allocation.
static void *reserve(size_t Size) {
  __perm_heap_end -= (Size + 7) & ~7u;
  return __perm_heap_end;
}

/// The strings that \p Operation gives, as a list that ends with null.
static char **fetchStrings(int Operation, size_t Size, int *Count) {
  char *Text = reserve(Size);
  __perm_host_call(Operation, (uintptr_t)Text, Size, 0);

  *Count = 0;
  for (size_t I = 0; I != Size; ++I)
    *Count += Text[I] == 0;
  char **List = reserve((*Count + 1) * sizeof(char *));
  for (int I = 0; I != *Count; ++I) {
    List[I] = Text;
    Text += strlen(Text) + 1;
  }
  List[*Count] = NULL;
  return List;
}

_Noreturn void __perm_start(uint32_t Magic) {
  static char *Unnamed[] = {"", NULL};
  char **Argv = Unnamed;
  int Argc = 1;

  // The simulator clears .bss as it loads; a board's monitor may not.
  if (Magic != PERM_HOST_MAGIC)
    memset(__bss_start, 0, _end - __bss_start);
  __perm_has_host = Magic == PERM_HOST_MAGIC;
  __perm_heap_end = __perm_ram_end;
#ifdef PERM_THREADS
  // What follows a tile's partition belongs to the next tile.
  size_t Partition = __perm_has_host ? tile_read(PERM_TILE_PARTITION_BYTES) : 0;
  if (Partition && PERM_RAM_BASE + Partition < (uintptr_t)__perm_ram_end)
    __perm_heap_end = (char *)(PERM_RAM_BASE + Partition);
#endif
  if (__perm_has_host) {
    int Size = __perm_host_call(PERM_HOST_ARGS, 0, 0, 0), Variables;
    Argv = fetchStrings(PERM_HOST_ARGS, Size, &Argc);
    Size = __perm_host_call(PERM_HOST_ENVIRONMENT, 0, 0, 0);
    if (Size > 0)
      environ = fetchStrings(PERM_HOST_ENVIRONMENT, Size, &Variables);
  } else {
    __perm_start_uart();
  }
  __perm_program_name = Argv[0];
  __perm_start_clock();

  atexit(__libc_fini_array);
  __libc_init_array();
  exit(main(Argc, Argv, environ));
}
