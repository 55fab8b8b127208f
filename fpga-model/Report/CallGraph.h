//===- CallGraph.h - Who calls whom, and at what cost -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A stack of frames follows the guest. SPARC has no instruction that only calls
// or only returns, so a transfer is judged where it lands:
//
//  - It is a call if %o7 still holds the address of the call or jmpl.
//  - A jmpl ends each frame whose stack has been given up. That is how a return
//    looks, and also longjmp and a thrown exception. A leaf function has no
//    stack, and ends where a jmpl lands in its caller.
//  - Any other way into another function is a tail call. Its frame lies on top
//    of its caller's, and ends with it.
//  - A trap is a call from the instruction that it stops, and rett ends it.

#ifndef PERM_REPORT_CALLGRAPH_H
#define PERM_REPORT_CALLGRAPH_H

#include "Core/Engine.h"
#include "System/Program.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace perm::model {

struct Cost {
  uint64_t Instructions = 0, Moves = 0, Permis = 0;
  std::array<uint64_t, StallCauseCount> Stalls = {};

  uint64_t cycles() const;
  Cost &operator+=(const Cost &More);
  Cost &operator-=(const Cost &Less);
};

/// Observes one core, whose events must be itemized.
class CallGraph final : public Observer {
public:
  struct Arc {
    uint64_t Calls = 0;
    /// Of the callee and all that it calls. A call of a function that is still
    /// running adds nothing, since the outer call covers it.
    Cost Inclusive;
  };
  /// Keyed by the address of the call, and then by that of the callee.
  using Arcs = std::map<std::pair<uint32_t, uint32_t>, Arc>;

  CallGraph(Engine &Cpu, const Program &Loaded) : Cpu(Cpu), Loaded(Loaded) {}

  void retired(const Retirement &R) override;
  void trapped(Trap T, uint32_t PC) override;

  /// Ends all frames. The results below are valid afterwards.
  void finish();
  /// Each address's own cost, which is that of the profile.
  std::map<uint32_t, Cost> costs() const;
  const Arcs &arcs() const { return AllArcs; }
  /// All code without a symbol is one function, at address 0.
  const Function &functionAt(uint32_t PC) const;

private:
  /// Calls that never return must not exhaust the host. Past this depth a call
  /// counts as a tail call.
  static constexpr size_t MaxDepth = 1 << 18;

  struct Site {
    const Function *In = nullptr;
    /// The ledger's counters, of which Own has what was last seen.
    const uint64_t *Stalls = nullptr;
    Cost Own;
  };

  /// A call or jmpl that has not yet landed.
  struct Transfer {
    uint32_t PC;
    bool IsJmpl, Links, JumpsToLink;
    bool HasPassedSlot = false;
  };

  struct Frame {
    enum Kind : uint8_t { Root, Call, Tail, Trap };
    Kind How;
    const Function *Callee;
    /// The caller's %sp. A tail call has that of the frame below.
    uint32_t SP;
    /// Null unless the callee's cost goes to this arc.
    Arc *Charged;
    Cost AtEntry;
    /// What a trap has interrupted.
    uint32_t TrapPC = 0;
    std::optional<Transfer> Interrupted = std::nullopt;
  };

  struct Callee {
    unsigned Frames = 0;
    /// Both are null for the function in which the run began.
    const Function *FirstCaller = nullptr;
    Arc *FirstArc = nullptr;
  };

  Site &siteAt(uint32_t PC);
  void collectStalls(Site &S);
  void arrive(uint32_t PC, const Function &In);
  void land(const Transfer &T, uint32_t PC, const Function &In);
  void unwind(const Transfer &T, uint32_t PC, const Function &In);
  void leaveTrap();
  void tailCall(uint32_t From, const Function &F);
  void push(Frame::Kind How, uint32_t From, const Function &F);
  void popTo(size_t Depth);
  size_t baseOfTop() const;

  Engine &Cpu;
  const Program &Loaded;
  const Function Unknown{"<unknown>", 0, 0};
  llvm::DenseMap<uint32_t, Site> Sites;
  llvm::DenseMap<const Function *, Callee> Callees;
  Arcs AllArcs;
  std::vector<Frame> Stack;
  Cost Total;

  std::optional<Transfer> Pending;
  bool IsLeavingTrap = false;
  /// The addresses of the last two instructions, the latest first, and which of
  /// them transfer control.
  std::array<uint32_t, 2> Recent = {};
  std::array<bool, 2> RecentTransfers = {};
  /// After the latest instruction.
  uint32_t SP = 0, Link = 0;
};

} // namespace perm::model

#endif
