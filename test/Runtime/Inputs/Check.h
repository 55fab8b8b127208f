// CHECK, for programs that judge themselves: a failure names its line, and
// makes the exit status 1.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

static inline void check(int Holds, int Line, const char *Text) {
  if (Holds)
    return;
  printf("line %d: %s\n", Line, Text);
  exit(1);
}
#define CHECK(...) check(__VA_ARGS__, __LINE__, #__VA_ARGS__)

#endif
