//===- Benchmark.c - The tuned depth, the best, and OpenBLAS --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Tunes, then tries every depth at sizes that the tuner did not sample. It also
// builds for LEON3, where it counts cycles.
//
//===----------------------------------------------------------------------===//

#include "Figures.h"
#include "Options.h"
#include "Timing.h"
#include "Tuning.h"

#include <stdio.h>
#include <stdlib.h>

static int L3 = -1;

static const Option Options[] = {
    {"l3", "KiB of L3, instead of the system's figure; 0 if there is none",
     .Integer = &L3, .Max = 1 << 20},
    JSON_OPTION,
    QUICK_OPTION};

static void tuneAndUse(const Sampling *S) {
  Tuning T = tune(S, measureDepths);
  useTuning(&T);
  setThreadCount(S->Threads);
  printf("\nTuned for %d thread%s:", T.Threads, T.Threads == 1 ? "" : "s");
  for (int I = 0; I < T.Count; ++I) {
    printf("%s depth %d at %d", I ? "," : "", T.Samples[I].Depth,
           T.Samples[I].Size);
    FIGURES("sample", {"threads", T.Threads}, {"size", T.Samples[I].Size},
            {"depth", T.Samples[I].Depth});
  }
  printf("\n\n| size | tuned depth | best depth | time over the best |");
}

/// Fills Costs, prints a row's first cells, and returns the tuned depth's cost.
/// Blas is the cost with OpenBLAS alone, or NAN.
static double compareDepths(const Sampling *S, int Size, double Blas,
                            double *Costs) {
  measureDepths(Size, S->FirstDepth, S->LastDepth, Costs);
  int Tuned = depthFor(Size, Size, Size);
  int Best = bestDepth(Costs, S->FirstDepth, S->LastDepth);
  printf("| %d | %d | %d | %.1f%% |", Size, Tuned, Best,
         100 * (Costs[Tuned] / Costs[Best] - 1));
  FIGURES("product", {"threads", S->Threads}, {"size", Size},
          {"tuned_depth", Tuned}, {"best_depth", Best},
          {"tuned_cost", Costs[Tuned]}, {"best_cost", Costs[Best]},
          {"depth_0_cost", S->FirstDepth == 0 ? Costs[0] : NAN},
          {"blas_cost", Blas});
  return Costs[Tuned];
}

#ifdef RB_USE_CBLAS
#include <cblas.h>
#undef I // From <complex.h>.
#include <unistd.h>

static void runBlas(void *Context, int Which) {
  const Gemm *G = Context;
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, G->M, G->M, G->M, 1,
              G->A, G->M, G->B, G->M, 1, G->C, G->M);
}

/// Idle threads of OpenMP and of OpenBLAS spin for a while before they sleep,
/// and would take the cores from each other.
static void letThreadsSleep(void) { usleep(300000); }

static double measureBlas(int Size, int Threads) {
  Random R = {1};
  size_t Count = (size_t)Size * Size;
  double *A = randomVector(&R, Count), *B = randomVector(&R, Count), Cost;
  Gemm G = {.M = Size, .A = A, .B = B, .C = randomVector(&R, Count)};
  openblas_set_num_threads(Threads);
  letThreadsSleep();
  measure(runBlas, &G, 1, 0.1, &Cost);
  letThreadsSleep();
  free(A);
  free(B);
  free(G.C);
  return Cost;
}

static void compareWithBlas(const Sampling *S, const int *Sizes, int Count) {
  tuneAndUse(S);
  puts(" tuned, Gflop/s | OpenBLAS, Gflop/s | ratio |\n"
       "| --- | --- | --- | --- | --- | --- | --- |");
  for (int I = 0; I < Count; ++I) {
    double Costs[MaxDepth + 1], Gflop = 2e-9 * Sizes[I] * Sizes[I] * Sizes[I];
    double Blas = measureBlas(Sizes[I], S->Threads);
    double Tuned = compareDepths(S, Sizes[I], Blas, Costs);
    printf(" %.1f | %.1f | %.2f |\n", Gflop / Tuned, Gflop / Blas,
           Blas / Tuned);
  }
}

static void run(void) {
  static const int Wide[] = {100, 200, 400, 800, 1280, 1600};
  static const int Between[] = {300, 500, 700};
  printf("%s\n", openblas_get_config());
  letThreadsSleep();
  Sampling S;
  Error E;
  if (threadCount() > 1 && !Quick) {
    Caches C = cachesOfMachine();
    if (L3 >= 0)
      C.L3 = L3 * 1024L;
    if (!sampleAroundCaches(threadCount(), C, &S, &E))
      die("%s", E.Text);
    compareWithBlas(&S, Wide, COUNT_OF(Wide));
  }
  if (!(Quick ? sampleEvenly(20, 2, 1, &S, &E)
              : sampleEvenly(200, 4, 6, &S, &E)))
    die("%s", E.Text);
  compareWithBlas(&S, Between, Quick ? 1 : COUNT_OF(Between));
}
#else
static void run(void) {
  static const int Sizes[] = {30, 50, 64, 70, 96};
  Sampling S;
  Error E;
  if (!(Quick ? sampleEvenly(20, 2, 1, &S, &E)
              : sampleEvenly(20, 4, 9, &S, &E)))
    die("%s", E.Text);
  tuneAndUse(&S);
  puts(" speed-up over depth 0 |\n| --- | --- | --- | --- | --- |");
  for (int I = 0; I < (Quick ? 1 : COUNT_OF(Sizes)); ++I) {
    double Costs[MaxDepth + 1], Tuned = compareDepths(&S, Sizes[I], NAN, Costs);
    printf(" %.2f |\n", Costs[0] / Tuned);
  }
}
#endif

int main(int argc, char **argv) {
  Command C = {
      "rb-gemm-bench [OPTIONS]\nCompares the tuned depth with the best one.",
      "OMP_NUM_THREADS=2 rb-gemm-bench", Options, COUNT_OF(Options)};
  parseOptions(&C, argc, argv);
  runBenchmark(run);
  return 0;
}
