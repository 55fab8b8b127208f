; RUN: llc -mattr=+perm < "%s" | FileCheck "%s" --check-prefix=PLAIN
; RUN: llc -mattr=+perm -load "%{plugins}/SlowPermi.so" -verify-machineinstrs < "%s" \
; RUN:   | FileCheck "%s"
; RUN: clang -O2 -mperm -fplugin="%{plugins}/SlowPermi.so" -mllvm -slow-permi-nops=3 \
; RUN:   -S "%s" -o - | FileCheck "%s" --check-prefix=THREE

; PLAIN-NOT: nop

; The permi keeps its delay slot.
; CHECK:      nop
; CHECK-NEXT: call g
; CHECK-NEXT: permi5 %o0, %o1

; THREE-COUNT-3: nop
; THREE-NEXT:    call g

target triple = "sparc-unknown-unknown-elf"

declare i64 @f(i32)
declare void @g(i32, i32)

define i32 @swap() nounwind {
  %both = call i64 @f(i32 1)
  %shifted = lshr i64 %both, 32
  %high = trunc i64 %shifted to i32
  %low = trunc i64 %both to i32
  call void @g(i32 %low, i32 %high)
  ret i32 0
}
