//===- Lockstep.h - Checks the pipeline against the fast engine -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CHECK_LOCKSTEP_H
#define PERM_CHECK_LOCKSTEP_H

#include "Core/Fast/FastEngine.h"
#include "Core/Pipeline/Pipeline.h"
#include "System/Program.h"

namespace perm::model {

/// Runs a reference engine, with RAM of its own, one instruction for each that
/// the pipeline retires. Only the pipeline reaches the devices: the reference
/// is given the answers in the pipeline's records, and takes interrupts where
/// the pipeline did. In a tile, where other cores change memory, the reference
/// has no RAM of its own, and all its loads are answered in that way. Each
/// access is then compared with what the tile holds.
class Lockstep final : public Observer {
public:
  /// \p Copy holds what \p Ram holds, or is null in a tile. \p Checked has not
  /// run yet, and the caller has it observed by this.
  Lockstep(Pipeline &Checked, Memory &Ram, std::unique_ptr<Memory> Copy,
           ZeroPages CodePages, const Program &Loaded,
           const MemoryOptions &Options);

  Engine &reference() { return Reference; }
  /// Repeats a write of the host to RAM, once the reference has made the call.
  void hostWrote(uint32_t Address, llvm::ArrayRef<uint8_t> Data) {
    HostWrites.emplace_back(Address, Data.vec());
  }
  /// Compares all registers and all of RAM, between two instructions.
  void compareAll();

  void retired(const Retirement &R) override;
  void trapped(Trap T, uint32_t PC) override;

private:
  /// Succeeds only in the access that the pipeline has made. Any other shows as
  /// a trap that the reference alone takes.
  class ReplayBus final : public Bus, public TileLink {
  public:
    void prepare(uint32_t, bool) override {}
    bool load(uint32_t Address, unsigned, uint64_t, uint64_t &Value) override;
    bool store(uint32_t Address, unsigned, uint64_t, uint64_t) override;
    bool read(uint32_t Address, uint64_t, uint32_t &Value) override;
    bool write(uint32_t Address, uint64_t, uint32_t) override;
    void advance(uint64_t) override {}
    void acknowledge(unsigned) override {}
    bool mayInterrupt() const override { return false; }

    const MemoryAccess *Made = nullptr;
  };

  void repeatHostWrites();
  void compareRegisters(uint32_t PC);
  void compareRam(uint32_t PC, uint32_t Address, uint32_t Length);
  void compareWithTile(const Retirement &R);
  void explain(const Retirement &Got, const Retirement &Wanted);
  void differ(uint32_t PC, const llvm::Twine &What, const llvm::Twine &Got,
              const llvm::Twine &Wanted);
  void differ(uint32_t PC, const llvm::Twine &What, uint32_t Got,
              uint32_t Wanted);

  Pipeline &Checked;
  const Memory &Ram;
  std::unique_ptr<Memory> Copy;
  std::vector<std::pair<uint32_t, std::vector<uint8_t>>> HostWrites;
  const Program &Loaded;
  ReplayBus Replay;
  BusArbiter Arbiter{0};
  FastEngine Reference;
  /// The latest instructions, in a ring.
  std::array<Retirement, 16> Recent;
  uint64_t RecentCount = 0;
  /// The latest trap, and the value of RecentCount then.
  Trap LastTrap = Trap::None;
  uint32_t LastTrapPC = 0;
  uint64_t LastTrapCount = 0;
};

} // namespace perm::model

#endif
