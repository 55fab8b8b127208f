; LLVM renames a leaf's ins to outs after allocation, in the live-in lists too.
; %a is still needed in the successor, so no permi may clobber it, and the
; machine verifier checks the lists that our passes leave.
; RUN: %{llc} -mattr=+perm "%s" -o - | FileCheck "%s"
; RUN: llc -perm-verify -verify-machineinstrs -mattr=+perm "%s" -o - \
; RUN:   -perm-regalloc=naive -perm-keep-cheaper=false | FileCheck "%s"

; CHECK-LABEL: {{^}}leaf:
; CHECK-NOT: {{save|%[il][0-7]}}
; CHECK: permi
; CHECK-NOT: {{save|%[il][0-7]}}
define i32 @leaf(i32 %a, i32 %b, i32 %turns) nounwind {
entry:
  br label %loop

loop:
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %x, %loop ]
  %left = phi i32 [ %turns, %entry ], [ %next, %loop ]
  store volatile i32 %x, ptr null
  %next = add i32 %left, -1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop

exit:
  %result = sub i32 %a, %y
  ret i32 %result
}
