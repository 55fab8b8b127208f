//===- Options.cpp - The configuration of the pipeline --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Core/Pipeline/Options.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm::model;

static Error validateCache(StringRef Name, CacheShape Shape) {
  if (Shape.Ways > 8)
    return createStringError("the " + Name + " can have at most 8 ways");
  if (!isPowerOf2_32(Shape.WayKiB) || Shape.WayKiB > 1024)
    return createStringError("the size of a way of the " + Name +
                             " must be a power of two from 1 to 1024 KiB");
  if (!isPowerOf2_32(Shape.LineBytes) || Shape.LineBytes < 8 ||
      Shape.LineBytes > 256)
    return createStringError("the size of a line of the " + Name +
                             " must be a power of two from 8 to 256 bytes");
  return Error::success();
}

Error PipelineOptions::validate() const {
  const struct {
    StringRef Name;
    unsigned Value, Min, Max;
  } Ranges[] = {
      {"number of wait states", WaitStates, 0, 1000},
      {"load delay", LoadDelay, 1, 2},
      {"number of cycles to multiply", MulCycles, 1, 1000},
      {"number of cycles to divide", DivCycles, 1, 1000},
      {"multiplier's latency", MulLatency, 1, 1000},
      {"FPU's latency", FpLatency, 1, 1000},
      {"FPU's latency to divide", FpDivLatency, 2, 1000},
      {"FPU's latency for a square root", FpSqrtLatency, 2, 1000},
  };
  for (const auto &R : Ranges)
    if (R.Value < R.Min || R.Value > R.Max)
      return createStringError("the " + R.Name + " must be from " +
                               Twine(R.Min) + " to " + Twine(R.Max));
  if (Error E = validateCache("instruction cache", ICache))
    return E;
  return validateCache("data cache", DCache);
}
