//===- FpuScoreboard.h - When the FPU's results are ready -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CORE_PIPELINE_FPUSCOREBOARD_H
#define PERM_CORE_PIPELINE_FPUSCOREBOARD_H

#include "Arch/Fpu.h"
#include "Core/Pipeline/Options.h"
#include <algorithm>

namespace perm::model {

/// The FPU starts one operation a cycle beside the integer unit, but only one
/// division or square root at a time. All times are cycles of Decode.
class FpuScoreboard {
public:
  /// The first cycle in which the floating-point instruction \p I may issue.
  PERM_INLINE uint64_t readyAt(Instruction I) const {
    if (I.Opcode == Op::FBranch)
      return Fcc;
    if (I.Opcode == Op::LdFsr || I.Opcode == Op::StFsr)
      return Idle;
    if (I.Opcode != Op::FpOp) {
      uint64_t Ready = latest(I.Rd, fpAccessWidth(I.Opcode));
      // A store reads its data one cycle after its address.
      return classOf(I.Opcode) == OpClass::FpStore && Ready ? Ready - 1 : Ready;
    }
    const FpOpInfo &Info = FpOpInfos[I.Imm];
    return std::max({latest(I.Rs1, Info.Rs1Width), latest(I.Rs2, Info.Rs2Width),
                     usesDivider(Info.Timing) ? Divider : 0});
  }

  void issue(Instruction I, uint64_t Now, const PipelineOptions &Options) {
    if (I.Opcode == Op::LdF || I.Opcode == Op::LddF) {
      unsigned Width = fpAccessWidth(I.Opcode);
      produce(I.Rd, Width, Now + Width + Options.LoadDelay);
    }
    if (I.Opcode != Op::FpOp)
      return;
    const FpOpInfo &Info = FpOpInfos[I.Imm];
    uint64_t Done = Now + latency(Info.Timing, Options);
    produce(I.Rd, Info.RdWidth, Done);
    Idle = std::max(Idle, Done);
    if (Info.Timing == FpTiming::Compare)
      Fcc = Done;
    if (usesDivider(Info.Timing))
      Divider = Done - 2;
  }

private:
  static unsigned latency(FpTiming Timing, const PipelineOptions &Options) {
    switch (Timing) {
    case FpTiming::DivideSingle:
      return Options.FpDivLatency;
    case FpTiming::DivideDouble:
      return Options.FpDivLatency + 1;
    case FpTiming::SqrtSingle:
      return Options.FpSqrtLatency;
    case FpTiming::SqrtDouble:
      return Options.FpSqrtLatency + 1;
    default:
      return Options.FpLatency;
    }
  }

  uint64_t latest(unsigned R, unsigned Width) const {
    return Width ? std::max(Regs[R], Regs[R + Width - 1]) : 0;
  }
  void produce(unsigned R, unsigned Width, uint64_t At) {
    if (Width)
      Regs[R] = Regs[R + Width - 1] = At;
  }

  std::array<uint64_t, 32> Regs = {};
  uint64_t Fcc = 0, Divider = 0, Idle = 0;
};

} // namespace perm::model

#endif
