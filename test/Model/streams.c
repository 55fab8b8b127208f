// What happens when the host's streams fail, and how the UART reads stdin.
//
// RUN: rm -rf "%t" && mkdir -p "%t/reports" && cd "%t"
// RUN: clang -O1 -mperm "%s" -o program
// DEFINE: %{full} = sh -c '"$@" 2>&1 > /dev/full; echo "status $?"' - perm-sim
// DEFINE: %{lines} = FileCheck "%s" --match-full-lines --implicit-check-not={{.}}

// A failed write is the guest's to handle.
// RUN: %{full} program checked | %{lines} --check-prefix=TOLD
// RUN: %{full} --fast program checked | %{lines} --check-prefix=TOLD
// TOLD: write failed: No space left on device
// TOLD: status 3

// If it cannot be told, or succeeds all the same, the loss is an error.
// RUN: %{full} program uart | %{lines} --check-prefix=LOST
// RUN: %{full} program once | %{lines} --check-prefix=LOST
// LOST: perm-sim: error: cannot write to stdout: No space left on device
// LOST: status 125

// A closed pipe ends the run, and leaves no part of a report.
// RUN: sh -c 'for mode in checked uart; do perm-sim --stats-json reports/a \
// RUN:   --commit-log reports/b program $mode | head -n 1; done' | count 2
// RUN: ls reports | count 0

// RUN: printf 'one\r\ntwo' > input
// RUN: perm-sim --check program echo < input | cmp input -
// RUN: sh -c 'cat input | perm-sim --fast program echo | cmp input -'

// The profile shows a name as it is written.
// RUN: perm-sim --profile program once 2>&1 | FileCheck "%s" --check-prefix=NAME
// NAME: {{ größe$}}

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define UART ((volatile unsigned *)0x80000100)
enum { Data, Status, Control };

__attribute__((noinline)) int größe(void) { return puts("y"); }

int main(int Argc, char **Argv) {
  if (strcmp(Argv[1], "once") == 0)
    return größe() == EOF && Argc == 0;
  if (strcmp(Argv[1], "uart") == 0)
    for (;;)
      UART[Data] = '\n';
  if (strcmp(Argv[1], "echo") == 0) {
    UART[Control] = 3;
    while (UART[Status] & 1)
      UART[Data] = UART[Data];
    return 0;
  }
  while (puts("y") != EOF && fflush(stdout) == 0)
    ;
  fprintf(stderr, "write failed: %s\n", strerror(errno));
  return 3;
}
