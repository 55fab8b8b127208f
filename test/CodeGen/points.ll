; Where a pass that is added at each named point runs.
;
; DEFINE: %{ir} = print-function
; DEFINE: %{mir} = machineinstr-printer
; DEFINE: %{structure} = llc -mattr=+perm "%s" -o /dev/null -debug-pass=Structure \
; DEFINE:   -perm-add-pass=ir:%{ir},before-isel:%{ir} \
; DEFINE:   -perm-add-pass=machine-ssa:%{mir},late-ssa:%{mir},before-allocator:%{mir} \
; DEFINE:   -perm-add-pass=after-allocator:%{mir},before-layout:%{mir} \
; DEFINE:   -perm-add-pass=before-slots:%{mir},after-slots:%{mir} \
; DEFINE:   -perm-add-pass=final-code:%{mir},last:%{mir}
; RUN: %{structure} 2>&1 | FileCheck "%s" --check-prefix=ORDER \
; RUN:   --implicit-check-not='Print Function IR' --implicit-check-not='MachineFunction Printer'
;
; ORDER:      Expand Atomic instructions
; ORDER-NEXT: Print Function IR
; ORDER:      Loop Strength Reduction
; ORDER:      CodeGen Prepare
; ORDER:      Print Function IR
; ORDER:      SPARC DAG->DAG Pattern Instruction Selection
; ORDER:      MachineFunction Printer
; ORDER:      Early Machine Loop Invariant Code Motion
; ORDER:      Peephole Optimizations
; ORDER:      MachineFunction Printer
; ORDER:      Eliminate PHI nodes for register allocation
; ORDER:      Machine Instruction Scheduler
; ORDER-NEXT: MachineFunction Printer
; ORDER:      Greedy Register Allocator
; ORDER:      MachineFunction Printer
; ORDER:      Prologue/Epilogue Insertion
; ORDER:      MachineFunction Printer
; ORDER:      Assign registers afresh
; ORDER:      Branch Probability Basic Block Placement
; ORDER:      MachineFunction Printer
; ORDER:      Shuffle code
; ORDER:      SPARC Delay Slot Filler
; ORDER-NEXT: MachineFunction Printer
; ORDER:      Fill delay slots from below
; ORDER:      FixAllFDIVSQRT
; ORDER-NEXT: MachineFunction Printer
; ORDER-NEXT: Add and remove the last nops
; ORDER-NEXT: Note where a window is open
; ORDER-NEXT: Follow variables through shuffle code
; ORDER:      Live DEBUG_VALUE analysis
; ORDER:      MachineFunction Printer
; ORDER:      Sparc Assembly Printer

; What the pass sees there.
; DEFINE: %{add} = llc "%s" -o /dev/null 2>&1 -perm-add-pass
; RUN: %{add}=ir:%{ir} | FileCheck "%s" --check-prefix=IR
; RUN: %{add}=machine-ssa:%{mir} | FileCheck "%s" --check-prefix=SSA
; RUN: %{add}=late-ssa:%{mir} | FileCheck "%s" --check-prefix=SSA
; RUN: %{add}=before-allocator:%{mir} | FileCheck "%s" --check-prefix=VIRTUAL
; RUN: %{add}=before-allocator:%{mir} -O0 | FileCheck "%s" --check-prefix=VIRTUAL
; RUN: %{add}=after-allocator:%{mir} | FileCheck "%s" --check-prefix=PHYSICAL
; IR: %i = phi i32
; SSA: function sum: IsSSA
; SSA: = PHI
; VIRTUAL: function sum: NoPHIs
; VIRTUAL: :intregs = LDrr
; PHYSICAL: function sum: {{.*}}NoVRegs

; RUN: not %{add}=nowhere:%{ir} | FileCheck "%s" --check-prefix=POINT
; POINT: no point is named 'nowhere'; choose one of ir, late-ir, before-isel, machine-ssa,
; RUN: not %{add}=ir:nothing | grep "no pass is named 'nothing'"
; RUN: not %{add}=ir | grep "no pass is named ''"
; RUN: not %{add}=ir:%{mir} | grep 'this point takes only passes on IR'
; RUN: not %{add}=last:%{ir} | grep 'this point takes only passes on machine code'
; RUN: not %{add}=late-ssa:perm-shuffle -mattr=+perm | FileCheck "%s" --check-prefix=EARLY
; EARLY: error: the pass 'Shuffle code' cannot run on sum before register allocation

define i32 @sum(ptr %p, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i32, ptr %p, i32 %i
  %value = load i32, ptr %at
  %more = add i32 %sum, %value
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop

exit:
  ret i32 %more
}
