// What cannot be followed is an error that names the field.
//
// RUN: not clang++ -fsyntax-only -mtiles -ferror-limit=0 -DREFUSED "%s" 2>&1 \
// RUN:   | FileCheck "%s" --implicit-check-not=error:
// RUN: not clang++ -E "%s" -o /dev/null 2>&1 | FileCheck "%s" --check-prefix=OFF
// OFF: <tiles.h> needs -mtiles
// RUN: not clang -mtiles=copy -c -x c /dev/null -o /dev/null 2>&1 \
// RUN:   | FileCheck "%s" --check-prefix=WAY
// WAY: -mtiles takes mp, mp-shm or clone, and not 'copy'

#include <memory>
#include <tiles.h>

#ifdef REFUSED
struct Hidden;
struct Shape {
  virtual ~Shape();
};
struct Pooled {
  static void operator delete(void *);
};
struct Diamond : virtual Pooled {};
union Either {
  int Number;
  int *Place;
};
union Harmless {
  int Number;
  float Real;
};

class Deep {
  // CHECK: refused.cpp:[[#@LINE+1]]:9: error: cannot send field 'Opaque' of 'Deep' to another tile: 'void *' does not say what it points to
  void *Opaque;
};

struct Bad {
  Harmless Fine;
  std::vector<Deep *> FineItself;
  // CHECK: error: cannot send field 'Choice' of 'Bad' {{.*}} is a union with a pointer
  Either Choice;
  // CHECK: error: cannot send field 'Text' {{.*}} use std::string
  const char *Text;
  // CHECK: error: cannot send field 'Unknown' {{.*}} 'Hidden' is incomplete
  Hidden *Unknown;
  // CHECK: error: cannot send field 'Any' {{.*}} has virtual functions and is not final
  std::unique_ptr<Shape> Any;
  // CHECK: error: cannot send field 'Counted' {{.*}} holds pointers, and is not
  std::shared_ptr<int> Counted;
  // CHECK: error: cannot send field 'Several' {{.*}} holds pointers, and is not
  std::unique_ptr<int[]> Several;
  // CHECK: error: cannot send field 'Nested' {{.*}} 'void *'
  std::vector<std::pair<int, void *>> Nested;
  // CHECK: error: cannot send field 'Own' {{.*}} has its own operator delete
  Pooled *Own;
  // CHECK: error: cannot send field 'Joined' {{.*}} has a virtual base
  Diamond Joined;
  // CHECK: error: cannot send field 'Rest' {{.*}} how many elements
  int Rest[];
};

void send(Bad *B) {
  tiles::at(1, [](Bad *) {}, B);
}
#endif
