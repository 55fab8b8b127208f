// With no host, the standard streams are the UART, and there are no files. A
// line ends with CR, as a terminal's Enter sends it, with LF, or with both.
//
// RUN: clang -O2 -mperm "%s" -o "%t"
// RUN: python3 "%S/Inputs/answer.py" %{qemu} "%t" | FileCheck "%s"
// CHECK: 1 argument, 4 lines, sum 42
// CHECK-NEXT: file: Function not implemented

#include <stdio.h>
#include <stdlib.h>

int main(int Argc, char **Argv) {
  puts("ready");
  int Lines = 0;
  long Sum = 0;
  for (char Line[16]; fgets(Line, sizeof Line, stdin); ++Lines)
    Sum += strtol(Line, NULL, 10);
  printf("%d argument, %d lines, sum %ld\n", Argc, Lines, Sum);
  FILE *File = fopen("file", "r");
  if (File)
    return fclose(File);
  perror("file");
  return 0;
}
