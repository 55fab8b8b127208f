//===- Figures.h - A benchmark's figures, for programs to read ----*- C -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Only a benchmark's main file includes this. The workloads link every source
// of this folder, so a source of its own would move their code.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_NUMERICS_FIGURES_H
#define PERM_NUMERICS_FIGURES_H

#include "Support.h"

#include <math.h>
#include <stdio.h>

/// The values of the options below.
static const char *FiguresPath;
static bool Quick;

#define JSON_OPTION                                                            \
  {"json", "also write the figures to this file, as JSON Lines",               \
   .Text = &FiguresPath}
#define QUICK_OPTION                                                           \
  {"quick", "use tiny sizes, to try the program out", .Flag = &Quick}

typedef struct {
  const char *Name;
  double Value;
} Figure;

/// Adds a line to the file. Figures ends with a null name.
static inline void writeFigures(const char *Table, const Figure *Figures) {
  static FILE *Stream;
  if (!FiguresPath)
    return;
  if (!Stream)
    Stream = fopen(FiguresPath, "w");
  if (!Stream)
    die("cannot write %s", FiguresPath);
  fprintf(Stream, "{\"table\": \"%s\"", Table);
  // JSON has no infinity.
  for (const Figure *F = Figures; F->Name; ++F)
    fprintf(Stream, isfinite(F->Value) ? ", \"%s\": %.9g" : ", \"%s\": null",
            F->Name, F->Value);
  if (fputs("}\n", Stream) == EOF || fflush(Stream) == EOF)
    die("cannot write %s", FiguresPath);
}

/// As in `FIGURES("product", {"size", 100}, {"seconds", 0.5})`.
#define FIGURES(Table, ...) writeFigures(Table, (Figure[]){__VA_ARGS__, {0}})

#endif
