//===- Watchpoints.h - Stops the guest after an access ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEBUG_WATCHPOINTS_H
#define PERM_DEBUG_WATCHPOINTS_H

#include "System/Simulator.h"

namespace perm::model {

/// Observes all cores while there is any watchpoint, and pauses one after its
/// instruction has hit one.
class Watchpoints final : private Observer {
public:
  enum class Kind : uint8_t { Write, Read, Access };
  struct Watchpoint {
    Kind On;
    uint32_t Address, Length;
  };
  static constexpr size_t MaxCount = 256;

  explicit Watchpoints(Simulator &Sim) : Sim(Sim) {}
  Watchpoints(const Watchpoints &) = delete;
  Watchpoints &operator=(const Watchpoints &) = delete;
  ~Watchpoints() override { clear(); }

  /// False if there are too many.
  bool insert(const Watchpoint &W);
  void remove(const Watchpoint &W);
  void clear();

  /// The watchpoint that was hit since the last call, with the first of its
  /// addresses that the access covered.
  std::optional<Watchpoint> takeHit() {
    return std::exchange(Hit, std::nullopt);
  }

private:
  void retired(const Retirement &R) override;

  Simulator &Sim;
  std::vector<Watchpoint> All;
  std::optional<Watchpoint> Hit;
};

} // namespace perm::model

#endif
