// What the back end cannot compile is an error with its place, not a crash.
// RUN: not clang -O2 -g -c "%s" -o "%t.o" 2>&1 \
// RUN:   | FileCheck "%s" --implicit-check-not="backtrace"
// RUN: not clang -O0 -mperm -g -c "%s" -o "%t.o" 2>&1 \
// RUN:   | FileCheck "%s" --implicit-check-not="backtrace"

struct Block {
  int words[9];
};
int take(struct Block block);
int pass(struct Block block) {
  // CHECK: refused.c:[[@LINE+1]]:{{.*}} error: this musttail call cannot be
  __attribute__((musttail)) return take(block);
}

register int shared __asm__("g2");
// CHECK: refused.c:[[@LINE+1]]:{{.*}} error: {{.*}} with -ffixed-g2
int peek(void) { return shared; }

// CHECK: refused.c:[[@LINE+1]]:{{.*}} error: SPARC has no __builtin_eh_return
void unwind(void *handler) { __builtin_eh_return(0, handler); }
