//===- Coherence.h - Finds stale reads and lost writes ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// For each byte of DRAM the checker knows the latest store, and which copies
// lack it: DRAM's, and each tile's. It compares no values, so it finds a fault
// even where the old value happens to equal the new one.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_CHECK_COHERENCE_H
#define PERM_CHECK_COHERENCE_H

#include "Core/Retirement.h"
#include "Tiles/Fabric.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>
#include <functional>

namespace perm::model {

class CoherenceChecker final : public TrafficObserver {
public:
  /// Reserves the \p Shadow that the constructor needs.
  static llvm::Expected<ZeroPages> reserve(uint32_t DramSize);
  /// \p Describe names a site, and \p Report is given each finding.
  CoherenceChecker(const Fabric &Shared, ZeroPages Shadow,
                   std::function<std::string(Site)> Describe,
                   std::function<void(std::string)> Report)
      : Shared(Shared), Shadow(std::move(Shadow)),
        Describe(std::move(Describe)), Report(std::move(Report)),
        Dirtiers(Shared.Options.Tiles) {}

  /// What must observe the engine of this core.
  Observer &observerFor(Site Core) { return Cores.emplace_back(*this, Core); }

  void filled(unsigned Tile, uint32_t Line) override;
  void wroteBack(unsigned Tile, uint32_t Line) override;
  void discarded(Site By, uint32_t Line) override;
  void cacheWritten(Site By, uint32_t Address, uint32_t Length) override;
  void dramRead(Site By, uint32_t Address, uint32_t Length) override;
  void dramWritten(Site By, uint32_t Address, uint32_t Length) override;

private:
  /// All zero for a byte that nothing has written.
  struct Byte {
    uint32_t PC;
    /// A bit for each tile that has an older value, if it has the line.
    uint16_t StaleTiles;
    uint8_t Tile : 4, Core : 4;
    bool DramIsStale;

    Site writer() const { return {PC, Tile, Core}; }
  };

  struct CoreObserver final : Observer {
    CoreObserver(CoherenceChecker &Checker, Site Core)
        : Checker(Checker), Core(Core) {}
    void retired(const Retirement &R) override;

    CoherenceChecker &Checker;
    Site Core;
  };

  llvm::MutableArrayRef<Byte> bytes(uint32_t Address, uint32_t Length) const {
    return {Shadow.as<Byte>() + (Address - RamBase), Length};
  }
  llvm::MutableArrayRef<Byte> line(uint32_t Address) const {
    return bytes(Address, Shared.Options.L2.LineBytes);
  }
  std::string addressOf(const Byte &B) const;
  void cacheRead(Site By, uint32_t Address, uint32_t Length);
  void staleRead(const Byte &B, Site By, const llvm::Twine &Reader);
  void lostWrite(const Byte &B, const llvm::Twine &How);

  const Fabric &Shared;
  ZeroPages Shadow;
  std::function<std::string(Site)> Describe;
  std::function<void(std::string)> Report;
  std::deque<CoreObserver> Cores;
  /// For each tile, the latest store to each of its dirty lines.
  std::vector<llvm::DenseMap<uint32_t, Site>> Dirtiers;
};

} // namespace perm::model

#endif
