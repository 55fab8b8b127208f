//===- Coalescer.h - For a plug-in that adds a coalescer --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Coalesce/Registry.h says how to register one, and examples/plugins has one.
//
//===----------------------------------------------------------------------===//

#ifndef PERM_TARGET_PLUGINS_COALESCER_H
#define PERM_TARGET_PLUGINS_COALESCER_H

#include "Coalesce/Coalescers.h"
#include "Coalesce/Registry.h"
#include "Plugins/Stamp.h"

#endif
