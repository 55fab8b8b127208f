// A function's target attribute chooses its passes. Only our slot filler annuls
// slots.
//
// RUN: clang -O2 -emit-llvm -c "%s" -o - | llc -perm-verify | FileCheck "%s"

int use(int a, int b);

#define FUNCTION(name, features)                                               \
  __attribute__((target(features))) int name(int a, int b, int c, int d) {     \
    return use(b, a) < 3 ? c : d;                                              \
  }

// CHECK-LABEL: {{^}}perm:
// CHECK-DAG: ,a
// CHECK-DAG: permi
FUNCTION(perm, "perm")

// CHECK-LABEL: {{^}}tuned:
// CHECK-NOT: permi
// CHECK: ,a
// CHECK-NOT: permi
FUNCTION(tuned, "leon3-tune")

// CHECK-LABEL: {{^}}untuned:
// CHECK-NOT: ,a
// CHECK: permi
// CHECK-NOT: ,a
FUNCTION(untuned, "no-leon3-tune,perm")

// CHECK-LABEL: {{^}}plain:
// CHECK-NOT: {{,a|permi}}
FUNCTION(plain, "no-perm")
