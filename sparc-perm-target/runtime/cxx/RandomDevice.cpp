//===- RandomDevice.cpp - std::random_device without a device -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A LEON3 has no source of entropy, and a simulated run must be repeatable. So
// all devices draw from one fixed sequence, and say so through entropy().
//
//===----------------------------------------------------------------------===//

#include <atomic>
#include <random>

std::random_device::random_device(const string &Token) {}
std::random_device::~random_device() {}
double std::random_device::entropy() const noexcept { return 0; }

unsigned std::random_device::operator()() {
  static atomic<uint32_t> Drawn;
  seed_seq Mixer{Drawn++};
  uint32_t Number;
  Mixer.generate(&Number, &Number + 1);
  return Number;
}
