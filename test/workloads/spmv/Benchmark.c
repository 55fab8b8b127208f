//===- Benchmark.c - Mix beside the fixed schedules -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The thresholds are refitted on other matrices than those that are reported.
// Mix runs the very code of the schedule that it picks, so it takes that time.
//
//===----------------------------------------------------------------------===//

#include "Figures.h"
#include "Fit.h"
#include "Generator.h"
#include "Options.h"
#include "Timing.h"

#include <math.h>
#include <stdio.h>

enum { Entries = 1500000, Cells = FixedSchedules + 3 };

static const Option Options[] = {JSON_OPTION, QUICK_OPTION};

static const Shape Shapes[] = {
    {Entries / 30, 30, 0, false, 101}, {Entries / 30, 30, 1, false, 102},
    {Entries / 30, 30, 2, false, 103}, {Entries / 30, 30, 3, false, 104},
    {Entries / 30, 30, 3, true, 105},  {Entries / 30, 30, 5, false, 106},
    {Entries / 30, 30, 5, true, 107},  {Entries / 300, 300, 5, false, 108}};

static void printCells(const double *Costs) {
  for (int I = 0; I < Cells; ++I)
    printf(" %.2f |", 1e3 * Costs[I]);
  putchar('\n');
}

static void printTable(const Observation *Data, Precision P, Thresholds Poster,
                       Thresholds Refitted) {
  printf("\n%s, in ms. Refitted: guided from %g, balanced from %g\n\n"
         "| rows, skew | variance | static | dynamic | guided | balanced | mix "
         "| mix, refitted | best |\n"
         "| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n",
         PrecisionNames[P], Refitted.Guided, Refitted.Balanced);
  double Totals[Cells] = {0};
  for (int I = 0; I < COUNT_OF(Shapes); ++I) {
    const double *C = Data[I].Costs[P];
    double Row[Cells] = {
        C[Static],
        C[Dynamic],
        C[Guided],
        C[Balanced],
        C[pickSchedule(Data[I].Variance, Poster)],
        C[pickSchedule(Data[I].Variance, Refitted)],
        fmin(fmin(C[Static], C[Dynamic]), fmin(C[Guided], C[Balanced]))};
    printf("| %d, %d%s | %.2g |", Shapes[I].Rows, Shapes[I].Skew,
           Shapes[I].Shuffled ? ", shuffled" : "", Data[I].Variance);
    printCells(Row);
    for (int J = 0; J < Cells; ++J)
      Totals[J] += Row[J];
  }
  printf("| total | |");
  printCells(Totals);
  FIGURES(PrecisionNames[P], {"threads", threadCount()},
          {"matrices", COUNT_OF(Shapes)}, {"static", Totals[Static]},
          {"dynamic", Totals[Dynamic]}, {"guided", Totals[Guided]},
          {"balanced", Totals[Balanced]}, {"mix", Totals[FixedSchedules]},
          {"refitted", Totals[FixedSchedules + 1]},
          {"best", Totals[FixedSchedules + 2]});
}

static void run(void) {
  Observation Training[TrainingMatrices], Data[COUNT_OF(Shapes)];
  observeTrainingSet(Quick ? Entries / 100 : Entries, Training);
  for (int I = 0; I < COUNT_OF(Shapes); ++I) {
    Shape S = Shapes[I];
    S.Rows /= Quick ? 10 : 1;
    Crs A = generateMatrix(S);
    Data[I] = observe(&A, Quick ? 0 : 0.08);
    freeCrs(&A);
  }
  for (int P = 0; P < Precisions; ++P) {
    Thresholds Poster = posterThresholds(P, threadCount());
    printTable(Data, P, Poster,
               fitThresholds(Training, TrainingMatrices, P, Poster));
  }
}

int main(int argc, char **argv) {
  Command C = {
      "spmv-bench [OPTIONS]\nTimes each schedule on generated matrices.",
      "OMP_NUM_THREADS=2 spmv-bench", Options, COUNT_OF(Options)};
  parseOptions(&C, argc, argv);
  runBenchmark(run);
  return 0;
}
