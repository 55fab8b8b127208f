// Copies of struct arguments. The campaign "tuning" runs such calls against
// GCC.
// RUN: %{tuned} | FileCheck "%s"

struct Item {
  int A, B, C, D;
};
void take(struct Item);
void watch(struct Item *);

// A variable that ends with the call is its own copy.
// CHECK-LABEL: {{^}}last:
// CHECK-COUNT-4: st %
// CHECK-NOT: {{st %|std %}}
// CHECK: .size last
void last(int A, int B, int C, int D) {
  struct Item Made = {A, B, C, D};
  take(Made);
}

// The callee could see this one through the pointer that has escaped.
// CHECK-LABEL: {{^}}escaped:
// CHECK: call watch
// CHECK: {{ld|ldd}} [%fp
// CHECK: call take
void escaped(void) {
  struct Item Made;
  watch(&Made);
  take(Made);
}

// Three copies share one place.
// CHECK-LABEL: {{^}}shared:
// CHECK: save %sp, -112, %sp
void shared(const struct Item *Items) {
  take(Items[0]);
  take(Items[1]);
  take(Items[2]);
}
