//===- Port.cpp - The registers that control the caches -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Memory/Port.h"
#include "Arch/Spaces.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace perm::model;

namespace {

enum : uint32_t { ControlReg = 0, ICacheConfigReg = 8, DCacheConfigReg = 12 };

/// The cache control register. Its low four bits are the two caches' modes.
enum : uint32_t {
  DCacheModeShift = 2,
  FreezeICache = 1 << 4,
  FreezeDCache = 1 << 5,
  DCacheFlushing = 1 << 14,
  ICacheFlushing = 1 << 15,
  BurstFetch = 1 << 16,
  FlushICache = 1 << 21,
  FlushDCache = 1 << 22,
};

uint32_t bitsOf(CacheMode Mode) {
  if (Mode == CacheMode::Disabled)
    return 0;
  return Mode == CacheMode::Frozen ? 1 : 3;
}

CacheMode modeOf(uint32_t Bits) {
  if (!(Bits & 1))
    return CacheMode::Disabled;
  return Bits & 2 ? CacheMode::Enabled : CacheMode::Frozen;
}

uint32_t configurationOf(const CacheShape &Shape) {
  if (!Shape.Ways)
    return 0;
  uint32_t LeastRecentlyUsed = Shape.Ways > 1;
  return LeastRecentlyUsed << 28 | (Shape.Ways - 1) << 24 |
         Log2_32(Shape.WayKiB) << 20 | Log2_32(Shape.LineBytes / 4) << 16;
}

} // namespace

uint32_t MemoryPort::controlRegister(uint64_t Now) const {
  return bitsOf(ICache.Tags.mode()) |
         bitsOf(DCache.Tags.mode()) << DCacheModeShift | FreezeBits |
         (DCache.Tags.isFlushing(Now) ? DCacheFlushing : 0U) |
         (ICache.Tags.isFlushing(Now) ? ICacheFlushing : 0U) |
         (ICache.Bursts ? BurstFetch : 0U);
}

void MemoryPort::setControlRegister(uint32_t Value, uint64_t Now) {
  ICache.Tags.setMode(modeOf(Value));
  DCache.Tags.setMode(modeOf(Value >> DCacheModeShift));
  ICache.Bursts = Value & BurstFetch;
  FreezeBits = Value & (FreezeICache | FreezeDCache);
  if (Value & FlushICache)
    ICache.Tags.flush(Now);
  if (Value & FlushDCache)
    DCache.Tags.flush(Now);
}

uint32_t MemoryPort::loadControl(unsigned Asi, uint32_t Address,
                                 uint64_t &Now) const {
  if (Link && asi::belongsToTile(Asi))
    return Link->loadControl(Asi, Address, Now);
  if (Asi != asi::CacheRegisters)
    return 0;
  switch (Address & 0xc) {
  case ControlReg:
    return controlRegister(Now);
  case ICacheConfigReg:
    return configurationOf(ICache.Tags.shape());
  case DCacheConfigReg:
    return configurationOf(DCache.Tags.shape());
  default:
    return 0;
  }
}

void MemoryPort::storeControl(unsigned Asi, uint32_t Address, uint32_t Value,
                              uint32_t PC, uint64_t &Now) {
  if (Link && asi::belongsToTile(Asi))
    Link->storeControl(Asi, Address, Value, PC, Now);
  if (Asi == asi::CacheRegisters && (Address & 0xfc) == ControlReg)
    setControlRegister(Value, Now);
  if (Asi == asi::FlushInstructionCache)
    ICache.Tags.flush(Now);
  if (Asi == asi::FlushDataCache)
    DCache.Tags.flush(Now);
}

void MemoryPort::flushCaches(uint64_t Now) {
  ICache.Tags.flush(Now);
  DCache.Tags.flush(Now);
}

void MemoryPort::noteInterrupt() {
  for (auto [Bit, Tags] : {std::pair(FreezeICache, &ICache.Tags),
                           std::pair(FreezeDCache, &DCache.Tags)})
    if ((FreezeBits & Bit) && Tags->mode() == CacheMode::Enabled)
      Tags->setMode(CacheMode::Frozen);
}
