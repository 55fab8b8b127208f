// What the start-up code and rotate.c need of a C library, so that rotate.elf
// holds this project's code only.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include <stddef.h>

_Noreturn void _exit(int status);
int _write(int file, const void *bytes, size_t size);

char **environ;
static int error;

int *__errno(void) { return &error; }
void __libc_init_array(void) {}
void __libc_fini_array(void) {}
int atexit(void (*function)(void)) { return 0; }
_Noreturn void exit(int status) { _exit(status); }

int write(int file, const void *bytes, size_t size) {
  return _write(file, bytes, size);
}

void *memset(void *start, int byte, size_t size) {
  while (size != 0)
    ((char *)start)[--size] = (char)byte;
  return start;
}

size_t strlen(const char *text) {
  size_t size = 0;
  while (text[size] != 0)
    ++size;
  return size;
}
