// An overrun of a local array stops the program, and a program without one
// runs.
//
// DEFINE: %{message} = stack smashing
// DEFINE: %{caught} = not perm-sim --fast "%t" 0123456789abcdef 2>&1 \
// DEFINE:   | grep "%{message} detected"
// REDEFINE: %{flags} = -fstack-protector-all
// RUN: %{both} && %{caught}
// RUN: clang -O0 -fstack-protector-strong -fPIC "%s" -o "%t"
// RUN: perm-sim --fast "%t" 0123456789abcde && %{caught}
//
// REDEFINE: %{flags} = -D_FORTIFY_SOURCE=2
// REDEFINE: %{message} = buffer overflow
// RUN: %{both} && %{caught}

#include <stdio.h>
#include <string.h>

int main(int Argc, char **Argv) {
  char Buffer[16];
  // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.strcpy)
  strcpy(Buffer, Argc > 1 ? Argv[1] : "fits");
  return puts(Buffer) < 0;
}
