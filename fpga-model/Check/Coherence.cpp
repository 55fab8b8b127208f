//===- Coherence.cpp - Finds stale reads and lost writes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Coherence.h"
#include "Arch/Hex.h"

using namespace llvm;
using namespace perm::model;

Expected<ZeroPages> CoherenceChecker::reserve(uint32_t DramSize) {
  return ZeroPages::reserve(size_t(DramSize) * sizeof(Byte));
}

/// As the partition's own tile sees it, which is where its symbols are.
std::string CoherenceChecker::addressOf(const Byte &B) const {
  uint32_t Offset = &B - Shadow.as<Byte>();
  return hex(RamBase + Offset % Shared.PartitionBytes) + " of tile " +
         std::to_string(Offset / Shared.PartitionBytes);
}

void CoherenceChecker::staleRead(const Byte &B, Site By, const Twine &Reader) {
  std::string Cause =
      B.DramIsStale
          ? "tile " + std::to_string(B.Tile) + " has not written the line back"
          : "tile " + std::to_string(By.Tile) +
                " has not invalidated the line since the write reached DRAM";
  Report(("stale read at " + addressOf(B) + ": " + Cause + "\n  " + Reader +
          Describe(By) + "\n  written by " + Describe(B.writer()))
             .str());
}

void CoherenceChecker::lostWrite(const Byte &B, const Twine &How) {
  Report(("lost write at " + addressOf(B) + ": " + How + "\n  written by " +
          Describe(B.writer()))
             .str());
}

void CoherenceChecker::CoreObserver::retired(const Retirement &R) {
  const MemoryAccess &A = R.Access;
  if (!Checker.Shared.Dram->contains(A.Address))
    return;
  Site By = {R.PC, Core.Tile, Core.Core};
  uint32_t Address = Checker.Shared.toDram(By.Tile, A.Address);
  if (A.ReadMask)
    Checker.cacheRead(By, Address, A.size());
  if (A.WriteMask)
    Checker.cacheWritten(By, Address, A.size());
}

void CoherenceChecker::cacheRead(Site By, uint32_t Address, uint32_t Length) {
  for (const Byte &B : bytes(Address, Length))
    if (B.StaleTiles >> By.Tile & 1)
      return staleRead(B, By, "read by ");
}

void CoherenceChecker::dramRead(Site By, uint32_t Address, uint32_t Length) {
  for (const Byte &B : bytes(Address, Length))
    if (B.DramIsStale)
      return staleRead(B, By, "read by the DMA of ");
}

void CoherenceChecker::cacheWritten(Site By, uint32_t Address,
                                    uint32_t Length) {
  for (Byte &B : bytes(Address, Length))
    B = {By.PC, uint16_t(~(1U << By.Tile)), By.Tile, By.Core, true};
  Dirtiers[By.Tile][Address & -Shared.Options.L2.LineBytes] = By;
}

void CoherenceChecker::dramWritten(Site By, uint32_t Address, uint32_t Length) {
  for (Byte &B : bytes(Address, Length))
    B = {By.PC, UINT16_MAX, By.Tile, By.Core, false};
}

void CoherenceChecker::filled(unsigned Tile, uint32_t Line) {
  for (Byte &B : line(Line))
    if (bool(B.StaleTiles >> Tile & 1) != B.DramIsStale)
      B.StaleTiles ^= 1U << Tile;
}

void CoherenceChecker::wroteBack(unsigned Tile, uint32_t Line) {
  Site Dirtier = Dirtiers[Tile].lookup(Line);
  Dirtiers[Tile].erase(Line);
  for (Byte &B : line(Line)) {
    bool IsStale = B.StaleTiles >> Tile & 1;
    // If DRAM is stale as well, the newer value is still safe in a cache.
    if (IsStale && !B.DramIsStale)
      return lostWrite(B, "tile " + Twine(Tile) +
                              " shares the line, and has written an older "
                              "value back over it\n  line made dirty by " +
                              Describe(Dirtier));
    if (!IsStale && B.DramIsStale)
      B.DramIsStale = false;
  }
}

void CoherenceChecker::discarded(Site By, uint32_t Line) {
  Dirtiers[By.Tile].erase(Line);
  for (const Byte &B : line(Line))
    if (B.DramIsStale && B.Tile == By.Tile)
      return lostWrite(B, "the line was invalidated before it was written "
                          "back\n  invalidated by " +
                              Describe(By));
}
