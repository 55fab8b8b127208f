//===- SoftFloat.S - Lets soft-float objects link -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each of them refers to this symbol, which only the soft flavours define.
//
//===----------------------------------------------------------------------===//

        .global __soft_float_object_cannot_link_with_hard_float
        .set    __soft_float_object_cannot_link_with_hard_float, 0
