"""Writes a program with variables and functions in a seeded mix of sections.

It checks that each has its alignment and its first value, and that none
overlaps another or the heap. The linker script does not name all the sections.
"""
import random
import sys

rng = random.Random(int(sys.argv[1]))
# The storage, whether there is a first value, and the section.
KINDS = [("_Thread_local", True, ""), ("_Thread_local", False, ""),
         ("_Thread_local", True, "own_tls"), ("", True, ""), ("", False, ""),
         ("", True, "own_data"), ("", True, ".sdata"), ("", False, ".noinit"),
         ("", False, "own_bss"), ("const", True, ""), ("const", True, ".table")]
kinds = rng.sample(KINDS[:3], rng.randint(1, 2)) + rng.sample(KINDS, 4)

print('#include "Check.h"\n#include <string.h>')
body: list[str] = []
for number, (storage, valued, section) in enumerate(kinds, 1):
    size = rng.choice([1, 3, 8, 100, 5000])
    alignment = rng.choice([1, 4, 8, 16, 64, 4096, 65536])
    first = number if valued else 0
    place = f'__attribute__((section("{section}")))' * bool(section and valued)
    print(f'#pragma clang section bss="{"" if valued else section}"')
    print(f"{storage} _Alignas({alignment}) {place} char V{number}[{size}] ="
          f" {{[0 ... {size - 1}] = {first}}};")
    body.append(f"visit(V{number}, {size}, {alignment}, {first}, "
                f"{int(storage != 'const')});")
    if not valued:
        body.append(f"CHECK(V{number} >= __bss_start);")
print('#pragma clang section bss=""')
print("""
extern char __perm_program_start[], __perm_program_end[];
extern char __bss_start[], _end[];

__attribute__((noinline, section(".fast")))
void visit(const char *volatile Place, int Size, int Alignment, int First,
           int Writable) {
  CHECK((unsigned)Place % Alignment == 0 && Place + Size <= _end);
  for (int I = 0; I != Size; ++I)
    CHECK(Place[I] == First);
  if (Writable)
    memset((char *)Place, 0x77, Size);
}

int main(void) {
  char *volatile Code = (char *)visit, *volatile Heap = malloc(20000);
  CHECK(Code >= __perm_program_start && Code < __perm_program_end);
  memset(Heap, 0x55, 20000);""", *body, sep="\n  ")
print('  puts("right");\n}')
