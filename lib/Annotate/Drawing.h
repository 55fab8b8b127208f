//===- Drawing.h - A graph as SVG -------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_ANNOTATE_DRAWING_H
#define PERM_ANNOTATE_DRAWING_H

#include "Stats/Schema.h"

namespace perm::annotate {

/// What a page must hold once, for its drawings' arrowheads.
extern const char *const DrawingDefinitions;

/// Draws the registers in a row, in the order in which their values flow. The
/// edges of the copy set have the class "copy".
void drawGraph(llvm::raw_ostream &OS, const stats::GraphRecord &G);

} // namespace perm::annotate

#endif
