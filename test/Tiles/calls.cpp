// at, at_async and wait_all, and the ways in which a program of tiles fails.
//
// RUN: clang++ -O2 -g -mtiles "%s" -o "%t"
// RUN: clang++ -O1 -mtiles=mp "%s" -o "%t.mp"
// RUN: clang++ -O0 -mtiles=mp-shm "%s" -o "%t.shm"
// DEFINE: %{sim} = %{run} perm-sim --tiles 3 --cores 4 --check-coherence
// RUN: %{sim} --check "%t" calls | FileCheck "%s"
// RUN: %{sim} "%t.mp" calls | FileCheck "%s"
// RUN: %{sim} --fast "%t.shm" calls | FileCheck "%s"
// RUN: %{run} perm-sim --tiles 3 "%t.mp" calls | FileCheck "%s"
// CHECK: sum 5, text 'a long text that is not kept in its string, from tile 2'
// CHECK-NEXT: round trip 30, total 19900, own 0, aligned 1
// CHECK-NEXT: without a newline
// CHECK-SAME: status 0
//
// A list of a million nodes overflows no stack.
// RUN: perm-sim --fast --tiles 2 "%t" million | FileCheck "%s" --check-prefix=LONG
// RUN: perm-sim --fast --tiles 2 "%t.mp" million | FileCheck "%s" --check-prefix=LONG
// LONG: length 1000000
//
// RUN: echo tile heap fault deadlock outside | xargs -n1 %{run} perm-sim --fast \
// RUN:   --tiles 3 --cores 2 "%t" | FileCheck "%s" --check-prefix=BAD
// BAD: guest fault on tile 0 core {{.}}: there is no tile 3; the machine has 3
// BAD: called from {{.*}} in main+{{.*}}calls.cpp:
// BAD: status 126
// BAD: guest fault on tile 1 core {{.}}: the heap is full
// BAD: called from {{.*}}calls.cpp:
// BAD: status 126
// BAD: guest fault on tile 2 core {{.}}: data_access{{.*}}calls.cpp:
// BAD: deadlock
// BAD: a thread waits on tile 0
// BAD: a thread waits on tile 1
// BAD: status 126
// BAD: a pointer to be sent does not point into this tile's memory
// RUN: %{run} perm-sim "%t" tile | FileCheck "%s" --check-prefix=ONE
// ONE: there is no tile 3; the machine has 1
// RUN: %{sim} --env TILES_CACHE=some "%t" calls | FileCheck "%s" --check-prefix=MODE
// MODE: TILES_CACHE must be line, range or nowait

#include <atomic>
#include <cstdio>
#include <mutex>
#include <string_view>
#include <tiles.h>

struct Node {
  int Key;
  Node *Next;
  std::vector<Node *> Out;
};
struct Link {
  Link *Next;
};
struct alignas(64) Aligned {
  int Value;
};

static std::atomic<int> Total;

static int bounce(int Left) {
  int Next = (tiles::here() + 1) % tiles::count();
  return Left ? 1 + tiles::at(Next, bounce, Left - 1) : 0;
}

static void add(std::vector<int> Terms) {
  tiles::at_async(0, [](int Term) { Total += Term; }, Terms.back());
}

static void calls() {
  Node Second = {3, nullptr, {}}, First = {2, &Second, {&Second}};
  int Sum = tiles::at(
      1, [](Node *Copy) { return Copy->Key + Copy->Next->Key; }, &First);
  std::string Text = tiles::at(
      2,
      [](const std::string &Start) {
        return Start + ", from tile " + char('0' + tiles::here());
      },
      "a long text that is not kept in its string");
  printf("sum %d, text '%s'\n", Sum, Text.c_str());

  // The caller changes the argument at once, and some are longer than a slot.
  std::vector<int> Terms;
  for (int Term = 0; Term != 200; ++Term) {
    Terms.assign(Term % 20 ? 1 + Term : 6000, Term);
    tiles::at_async(Term % 3, add, Terms);
  }
  tiles::wait_all();
  int AfterWaiting = Total;
  printf("round trip %d, total %d, own %d, aligned %d\n", bounce(30),
         AfterWaiting, tiles::at(1, [] { return Total.load(); }),
         tiles::at(
             1,
             [](const std::vector<Aligned> &V) {
               return uintptr_t(&V[0]) % 64 == 0;
             },
             std::vector<Aligned>(3)));
  tiles::at_async(2, [] { printf("without a newline"); });
}

static void million() {
  Link *First = nullptr;
  for (int Left = 1000000; Left; --Left)
    First = new Link{First};
  printf("length %d\n", tiles::at(
                            1,
                            [](Link *L) {
                              int Length = 0;
                              for (; L; L = L->Next)
                                ++Length;
                              return Length;
                            },
                            First));
}

// NOLINTNEXTLINE(bugprone-exception-escape): that would fail the test.
int main(int Argc, char **Argv) {
  std::string_view What = Argv[1];
  if (What == "calls")
    calls();
  if (What == "million")
    million();
  if (What == "tile")
    tiles::at(3, [] {});
  if (What == "heap")
    tiles::at(1, [] {
      for (;;)
        __asm__ volatile("" : : "r"(new char[1 << 20]));
    });
  if (What == "fault")
    tiles::at(2, [] { *reinterpret_cast<volatile int *>(8) = 1; });
  if (What == "deadlock")
    tiles::at(1, [] {
      std::mutex Twice;
      Twice.lock();
      Twice.lock();
    });
  if (What == "outside")
    tiles::at(1, [](int *) {}, static_cast<int *>(tile_on_chip(0)));
}
