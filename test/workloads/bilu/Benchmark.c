//===- Benchmark.c - Speed-up and share of the bandwidth ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// BILU(1) with 4 x 4 blocks, on grids about as large as the paper's first three
// matrices. Then the effect of fill on the driver's default system.
//
//===----------------------------------------------------------------------===//

#include "BiCgStab.h"
#include "Factors.h"
#include "Figures.h"
#include "Options.h"
#include "Reservoir.h"
#include "Timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BlockSize = 4 };

static int StreamMiB = 1200;

static const Option Options[] = {
    {"stream", "MiB to measure the bandwidth on; give several times the cache",
     .Integer = &StreamMiB, .Min = 1, .Max = 32768},
    JSON_OPTION,
    QUICK_OPTION};

typedef struct {
  int Length;
  double *A, *B, *C;
  double Sum;
} Streams;

enum { Triad, Read, StreamKinds };

static void runStreams(void *Context, int Kind) {
  Streams *S = Context;
  double *A = S->A, *B = S->B, *C = S->C, Sum = 0;
  int Length = S->Length;
  if (Kind == Triad) {
    OMP(parallel for simd schedule(static))
    for (int I = 0; I < Length; ++I)
      A[I] = B[I] + 3 * C[I];
    return;
  }
  // One load for each line of the cache, so that arithmetic sets no limit.
  OMP(parallel for schedule(static) reduction(+ : Sum))
  for (int I = 0; I < Length; I += 8)
    Sum += A[I] + B[I] + C[I];
  S->Sum += Sum;
}

/// Pages that were never written would all be one page of zeros.
static double *writtenArray(int Length) {
  double *Values = allocate(Length, sizeof(double));
  OMP(parallel for schedule(static))
  for (int I = 0; I < Length; ++I)
    Values[I] = I;
  return Values;
}

/// In bytes a second. The solves mostly read, so the better of the two counts.
static double measureBandwidth(void) {
  int Length =
      (Quick ? 1 : StreamMiB) * ((1 << 20) / (3 * (int)sizeof(double)));
  Streams S = {Length, writtenArray(Length), writtenArray(Length),
               writtenArray(Length), 0};
  double Costs[StreamKinds], Bytes = 3.0 * sizeof(double) * Length;
  measure(runStreams, &S, StreamKinds, Quick ? 0 : 0.5, Costs);
  printf("Memory bandwidth: triad %.1f GB/s, reading %.1f GB/s\n",
         Bytes / Costs[Triad] / 1e9, Bytes / Costs[Read] / 1e9);
  free(S.A);
  free(S.B);
  free(S.C);
  return Bytes / fmin(Costs[Triad], Costs[Read]);
}

typedef struct {
  Bcsr A;
  Factors F;
  double *R, *X;
  int Threads[2];
} Trial;

static void runFactorise(void *Context, int Which) {
  Trial *T = Context;
  Error E;
  setThreadCount(T->Threads[Which]);
  if (!factorise(&T->A, &T->F, &E))
    die("%s", E.Text);
}

static void runSolves(void *Context, int Which) {
  Trial *T = Context;
  setThreadCount(T->Threads[Which]);
  applyFactors(&T->F, T->R, T->X);
}

/// The least that both solves can move: each block and index once, and in each
/// solve one vector read and one written.
static double bytesOfSolves(const Symbolic *S) {
  double Rows = S->Original.Rows, Blocks = factorBlockCount(S);
  return sizeof(double) * BlockSize * (Blocks * BlockSize + 4 * Rows) +
         sizeof(int) * (Blocks - Rows + 4 * Rows);
}

static void benchmark(Grid G, int Threads, double Bandwidth) {
  Trial T = {generateReservoir(G, BlockSize, 0), .Threads = {1, Threads}};
  Symbolic S;
  Error E;
  if (!analysePattern(&T.A.Blocks, 1, MaxEntries, &S, &E))
    die("%s", E.Text);
  T.F = allocateFactors(&S, BlockSize);
  Random R = {1};
  T.R = randomVector(&R, T.A.Blocks.Rows * BlockSize);
  T.X = randomVector(&R, T.A.Blocks.Rows * BlockSize);

  double Factorise[2], Solves[2];
  measure(runFactorise, &T, 2, Quick ? 0 : 0.8, Factorise);
  measure(runSolves, &T, 2, Quick ? 0 : 0.5, Solves);
  double Rate = bytesOfSolves(&S) / Solves[1];
  printf("| %d | %d | %d | %.1f | %.2f | %.1f | %.2f | %.1f | %.0f%% |\n",
         T.A.Blocks.Rows, factorBlockCount(&S), S.Lower.Levels,
         1e3 * Factorise[1], Factorise[0] / Factorise[1], 1e3 * Solves[1],
         Solves[0] / Solves[1], Rate / 1e9, 100 * Rate / Bandwidth);
  FIGURES("threads", {"threads", Threads}, {"block_rows", T.A.Blocks.Rows},
          {"levels", S.Lower.Levels}, {"factorise_seconds", Factorise[1]},
          {"serial_factorise_seconds", Factorise[0]},
          {"solve_seconds", Solves[1]}, {"serial_solve_seconds", Solves[0]},
          {"bytes_per_second", Rate}, {"bandwidth", Bandwidth});
  free(T.R);
  free(T.X);
  freeFactors(&T.F);
  freeSymbolic(&S);
  freeBcsr(&T.A);
}

static void converge(int Fill) {
  Bcsr A = generateReservoir((Grid){10, 10, 5}, BlockSize, 0);
  Symbolic S;
  Error E;
  if (!analysePattern(&A.Blocks, Fill, MaxEntries, &S, &E))
    die("%s", E.Text);
  Factors F = allocateFactors(&S, BlockSize);
  int N = A.Blocks.Rows * BlockSize;
  Random R = {1};
  double *Known = randomVector(&R, N), *Rhs = allocate(N, sizeof(double));
  double *X = allocate(N, sizeof(double));
  multiplyBcsr(&A, Known, Rhs);
  Convergence C;
  if (!factorise(&A, &F, &E) ||
      !solveBiCgStab(&A, &F, Rhs, X, 1e-8, 1000, &C, &E))
    die("%s", E.Text);
  printf("| %d | %d | %d | %d |\n", Fill, factorBlockCount(&S), S.Lower.Levels,
         C.Iterations);
  FIGURES("fill", {"fill", Fill}, {"block_rows", A.Blocks.Rows},
          {"blocks", factorBlockCount(&S)}, {"levels", S.Lower.Levels},
          {"iterations", C.Iterations});
  free(Known);
  free(Rhs);
  free(X);
  freeFactors(&F);
  freeSymbolic(&S);
  freeBcsr(&A);
}

static void run(void) {
  int Threads = threadCount();
  double Bandwidth = measureBandwidth();
  puts("\n| block rows | blocks in L and U | levels | factorisation, ms | "
       "speed-up | solves, ms | speed-up | GB/s | share of bandwidth |\n"
       "| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
  static const Grid Grids[] = {{55, 60, 20}, {76, 80, 30}, {101, 101, 40}};
  for (int I = 0; I < (Quick ? 1 : COUNT_OF(Grids)); ++I)
    benchmark(Quick ? (Grid){4, 4, 4} : Grids[I], Threads, Bandwidth);
  puts("\n| k | blocks in L and U | levels | iterations |\n"
       "| --- | --- | --- | --- |");
  for (int Fill = 0; Fill <= 3; ++Fill)
    converge(Fill);
}

int main(int argc, char **argv) {
  Command C = {
      "bilu-bench [OPTIONS]\nTimes the numeric phase and the solves, on all "
      "threads against one.",
      "OMP_NUM_THREADS=2 bilu-bench", Options, COUNT_OF(Options)};
  parseOptions(&C, argc, argv);
  runBenchmark(run);
  return 0;
}
