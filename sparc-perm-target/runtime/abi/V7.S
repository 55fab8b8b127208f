//===- V7.S - Multiplication and division for SPARC V7 code ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// GCC calls these under -mcpu=v7. A product's high word comes back in %o1.
//
//===----------------------------------------------------------------------===//

.macro function name
        .section .text\name, "ax", @progbits
        .balign 4
        .weak   \name
        .type   \name, @function
\name:
.endm

.macro product name, multiply
        function \name
        \multiply %o0, %o1, %o0
        retl
         rd     %y, %o1
        .size   \name, . - \name
.endm

// Leaves the quotient in %o2. %y needs three instructions to settle.
.macro quotient divide
        .ifc    \divide, sdiv
        sra     %o0, 31, %o2
        wr      %o2, %y
        .else
        wr      %g0, %y
        .endif
        nop
        nop
        nop
        \divide %o0, %o1, %o2
.endm

.macro division name, remainder_name, divide
        function \name
        quotient \divide
        retl
         mov    %o2, %o0
        .size   \name, . - \name

        function \remainder_name
        quotient \divide
        umul    %o2, %o1, %o2
        retl
         sub    %o0, %o2, %o0
        .size   \remainder_name, . - \remainder_name
.endm

        product .mul, smul
        product .umul, umul
        division .div, .rem, sdiv
        division .udiv, .urem, udiv
