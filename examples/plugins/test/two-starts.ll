; RUN: llc -mattr=+perm -load "%{plugins}/TwoStarts.so" -perm-regalloc=two-starts \
; RUN:   -perm-verify -perm-debug=perm-assign "%s" -o "%t.s" 2>&1 | FileCheck "%s"
; CHECK: perm-assign: rotate
; CHECK: two-starts costs

; Without the plug-in, the name is unknown.
; RUN: not llc -mattr=+perm -perm-regalloc=two-starts "%s" -o "%t.s" 2>&1 \
; RUN:   | FileCheck "%s" --check-prefix=UNKNOWN
; UNKNOWN: no coalescer is named 'two-starts'

declare void @g(i32, i32, i32)

define i32 @rotate(i32 %a, i32 %b, i32 %c) nounwind {
  call void @g(i32 %b, i32 %c, i32 %a)
  ret i32 %c
}
