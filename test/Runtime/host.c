// What a program gets from the simulator's host.
//
// RUN: clang -O2 -mperm -mllvm -perm-verify "%s" -o "%t"
// RUN: rm -rf "%t.dir" && mkdir "%t.dir"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

// RUN: perm-sim "%t" arguments "two words" "" last | FileCheck "%s" --check-prefix=ARGS
// ARGS: [arguments][two words][][last] 5 1
static void arguments(int Argc, char **Argv) {
  for (int I = 1; I != Argc; ++I)
    printf("[%s]", Argv[I]);
  printf(" %d %d\n", Argc, !Argv[Argc]);
}

// RUN: printf 'a\004b\nc' | perm-sim "%t" input 2>&1 | FileCheck "%s" --check-prefix=INPUT
// INPUT: 5 bytes
static void input(void) {
  int Count = 0;
  while (getchar() != EOF)
    ++Count;
  fprintf(stderr, "%d bytes\n", Count);
}

// RUN: perm-sim --dir "%t.dir" "%t" files | FileCheck "%s" --check-prefix=FILES
// RUN: ls "%t.dir" | count 1
// RUN: grep -x 'one TWO three' "%t.dir/new"
// FILES: 14 1 No such file or directory, File exists, 42
static void files(void) {
  FILE *File = fopen("old", "w+");
  fputs("one two", File);
  fseek(File, -3, SEEK_END);
  fputs("TWO", File);
  fclose(File);
  File = fopen("old", "a");
  fputs(" three\n", File);
  fclose(File);
  rename("old", "new");

  struct stat Status;
  stat("new", &Status);
  printf("%ld %d ", Status.st_size, S_ISREG(Status.st_mode));
  if (remove("old"))
    printf("%s, ", strerror(errno));
  if (!fopen("new", "wx"))
    printf("%s, ", strerror(errno));

  File = tmpfile();
  fputc(42, File);
  fseek(File, 0, SEEK_SET);
  printf("%d\n", fgetc(File));
  fclose(File);
}

// On the architectural engine a cycle is an instruction, and 80 make a
// microsecond.
// RUN: perm-sim --fast "%t" clocks | FileCheck "%s" --check-prefix=CLOCKS
// CLOCKS: 15 15 15 0
static void clocks(void) {
  int Rounds = 400000;
  __asm__ volatile("1: subcc %0, 1, %0; bne,a 1b; subcc %0, 0, %0"
                   : "+r"(Rounds)
                   :
                   : "cc");
  clock_t Ticks = clock();
  struct timeval Day;
  gettimeofday(&Day, NULL);
  struct timespec Monotonic;
  clock_gettime(CLOCK_MONOTONIC, &Monotonic);
  printf("%lu %ld %ld %lld\n", Ticks * 1000 / CLOCKS_PER_SEC,
         Day.tv_usec / 1000, Monotonic.tv_nsec / 1000000, time(NULL));
}

// RUN: sh -c 'perm-sim "$0" full > /dev/full; test $? = 4' "%t"
// RUN: sh -c 'perm-sim "$0" other; test $? = 3' "%t"
// RUN: sh -c 'perm-sim "$0"; test $? = 134' "%t" 2> "%t.err"
// RUN: FileCheck "%s" --check-prefix=ASSERT < "%t.err"
// ASSERT: assertion "Argc > 1" failed
int main(int Argc, char **Argv) {
  assert(Argc > 1);
  if (strcmp(Argv[1], "arguments") == 0)
    arguments(Argc, Argv);
  else if (strcmp(Argv[1], "input") == 0)
    input();
  else if (strcmp(Argv[1], "files") == 0)
    files();
  else if (strcmp(Argv[1], "clocks") == 0)
    clocks();
  else if (strcmp(Argv[1], "full") == 0)
    return puts("lost"), fclose(stdout) ? 4 : 0;
  else
    return 3;
  return 0;
}
