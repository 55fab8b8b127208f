// What is wrong with a call itself.
//
// RUN: not clang++ -fsyntax-only -mtiles -DREFUSED "%s" 2>&1 | FileCheck "%s"
// CHECK-DAG: error: static assertion failed{{.*}}a lambda that captures nothing
// CHECK-DAG: error: static assertion failed{{.*}}a change through a reference would be lost
// CHECK-DAG: error: static assertion failed{{.*}}nobody would get the result
// CHECK-DAG: error: cannot send an argument or a result to another tile: 'void *'

#include <tiles.h>

#ifdef REFUSED
void send(int Number) {
  tiles::at(1, [Number] { return Number; });
  tiles::at(1, [](int &Changed) { ++Changed; }, Number);
  tiles::at_async(1, [] { return 1; });
  tiles::at(1, [](void *) {}, &Number);
}
#endif
