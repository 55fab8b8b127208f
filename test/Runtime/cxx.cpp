// What C++ needs of a runtime when it includes no header of a C++ library.
//
// RUN: clang++ -O0 -fsized-deallocation "%s" -o "%t"
// RUN: perm-sim --fast "%t" | FileCheck "%s"
// RUN: clang++ -O1 -mperm -fno-sized-deallocation -DOWN_NEW "%s" -o "%t"
// RUN: perm-sim --fast "%t" | FileCheck "%s"
// CHECK: main ends
// CHECK-NEXT: second thread_local ends
// CHECK-NEXT: first thread_local ends
// CHECK-NEXT: local static ends
// CHECK-NEXT: global ends

#include "Inputs/Check.h"
#include <stdint.h>

// NOLINTBEGIN(readability-identifier-naming): the names are the standard's.
namespace std {
struct nothrow_t {};
extern const nothrow_t nothrow;
enum class align_val_t : size_t {};
} // namespace std
// NOLINTEND(readability-identifier-naming)
void *operator new(size_t, const std::nothrow_t &) noexcept;
void *operator new[](size_t, const std::nothrow_t &) noexcept;
void *operator new[](size_t, std::align_val_t, const std::nothrow_t &) noexcept;

static int OwnCalls;
#ifdef OWN_NEW
void *operator new(size_t Size) {
  ++OwnCalls;
  return malloc(Size);
}
void operator delete(void *Memory) noexcept { free(Memory); }
#endif

struct alignas(256) Line {
  ~Line() { Bytes[0] = 0; }
  char Bytes[256];
};

struct Announcer {
  const char *Name;
  ~Announcer() { printf("%s ends\n", Name); }
};
Announcer Global{"global"};
thread_local Announcer First{"first thread_local"};
thread_local Announcer Second{"second thread_local"};

static bool isAligned(Line *Given) {
  Line *volatile Place = Given;
  return Place && reinterpret_cast<uintptr_t>(Place) % alignof(Line) == 0;
}

enum Colour { Red };

int main() {
  Line *One = new Line, *Many = new Line[3];
  Line *Careful = new (std::nothrow) Line[2];
  CHECK(isAligned(One) && isAligned(Many) && isAligned(Careful));
  delete One;
  delete[] Many;
  delete[] Careful;

  volatile size_t Huge = 1 << 28;
  Line *volatile NoLines = new (std::nothrow) Line[Huge];
  CHECK(!NoLines);
  int *volatile Number = new (std::nothrow) int[1];
#ifdef OWN_NEW
  CHECK(OwnCalls == 1);
#else
  int *volatile NoNumbers = new (std::nothrow) int[Huge];
  CHECK(!NoNumbers && !OwnCalls);
#endif
  delete[] Number;

  try {
    CHECK(First.Name != Second.Name);
  } catch (Colour) {
    return 1;
  } catch (Announcer Copy) {
    return 1;
  }
  static Announcer Local{"local static"};
  puts("main ends");
}
