! A host call may write its answer over the very store that has made it. That
! store has run by then, for the reference too.
!
! RUN: clang -nostdlib "%s" -o "%t"
! RUN: perm-sim --check "%t" | FileCheck "%s"
! CHECK: done

	.section .body, "awx"
	.global	_start
_start:
	set	0x80000f00, %g2
	set	request, %g3
	ba,a	ring
request:
	.word	6, 1, text, 5, 0	! write to stdout
ring:
	st	%g3, [%g2]		! the last word of the answer
	clr	%o0
	ta	0
text:
	.ascii	"done\n"
