//===- GdbServer.h - Serves one debugger on loopback ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_DEBUG_GDBSERVER_H
#define PERM_DEBUG_GDBSERVER_H

#include "System/Simulator.h"

namespace perm::model {

/// Waits at 127.0.0.1:\p Port (0 for any free one), tells \p OnListening which
/// it is, and runs the guest as the debugger says. If that detaches, the guest
/// runs on. Returns Stop::Breakpoint if the debugger ended the guest.
llvm::Expected<Stop> serveGdb(Simulator &Sim, uint16_t Port,
                              uint64_t MaxInstructions,
                              llvm::function_ref<void(uint16_t)> OnListening);

} // namespace perm::model

#endif
