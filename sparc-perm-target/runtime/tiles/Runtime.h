//===- Runtime.h - What the parts of the tile runtime share -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_TILES_RUNTIME_H
#define PERM_TILES_RUNTIME_H

#include "../threads/Scheduling.h"
#include <tiles/call.h>

namespace tiles::detail {

void startOnChipMemory();
/// From now on, this tile's cores take messages.
void startServing();

} // namespace tiles::detail

#endif
