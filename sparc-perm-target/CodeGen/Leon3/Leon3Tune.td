//===- Leon3Tune.td - The feature behind -mleon3-tune ------*- tablegen -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The perm feature turns this one on unless it is refused by name. That is done
// in SparcSubtarget.cpp: were it an implied feature, -leon3-tune would turn
// perm off as well.
//
//===----------------------------------------------------------------------===//

def FeatureLeon3Tune
    : SubtargetFeature<"leon3-tune", "HasLeon3Tune", "true",
                       "Optimise for the LEON3, with stock instructions only">;

def IsTunedForLeon3 : Predicate<"Subtarget->isTunedForLeon3()">;

include "CodeGen/Leon3/Leon3Instrs.td"
