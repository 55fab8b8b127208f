// The link sets the size of RAM and of the stack.
//
// DEFINE: %{link} = clang -O1 "%s" -o "%t"
// RUN: %{link} -Wl,--defsym=__ram_size=1M
// RUN: perm-sim --fast --ram 1 "%t" | FileCheck "%s" --check-prefix=SMALL
// SMALL: stack 128 KiB, heap {{[78][0-9][0-9]}} KiB
//
// RUN: %{link} -Wl,--defsym,__stack_size=20M -Xlinker --defsym=__ram_size=256M
// RUN: perm-sim --fast --ram 256 "%t" | FileCheck "%s" --check-prefix=LARGE
// LARGE: stack 20480 KiB, heap 241{{[0-9][0-9][0-9]}} KiB
//
// RUN: %{link} -Wl,--defsym=__stack_size=8K
// RUN: %{qemu} "%t" < /dev/null | FileCheck "%s" --check-prefix=STACK
// STACK: stack 8 KiB, heap 130{{[0-9][0-9][0-9]}} KiB
//
// RUN: not %{link} -Wl,--defsym=__ram_size=32K 2>&1 | FileCheck "%s" --check-prefix=FULL
// FULL: will not fit in region
// RUN: not %{link} -Wl,--defsym=__stack_size=128M 2>&1 | FileCheck "%s" --check-prefix=BOTH
// BOTH: __stack_size must be less than __ram_size

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
  int Stack = ((uintptr_t)&Stack - 0x40000000 + 1023) / 1024, Heap = 0;
  for (char *Block; (Block = sbrk(1024)) != (char *)-1; ++Heap)
    Block[1023] = 1;
  sbrk(-16384);
  printf("stack %d KiB, heap %d KiB\n", Stack, Heap);
  return 0;
}
