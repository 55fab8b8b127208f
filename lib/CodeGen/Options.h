//===- Options.h - The back end's command line ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_CODEGEN_OPTIONS_H
#define PERM_CODEGEN_OPTIONS_H

#include "Shuffle/Method.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace perm::coalesce {
struct Coalescer;
} // namespace perm::coalesce

namespace perm::codegen {

class PermTarget;

/// -perm-lowering, or Lowering::Moves if \p MF may have no permi.
Lowering lowering(const llvm::MachineFunction &MF, const PermTarget &Target);

/// That lowering, at the width that \p MF has.
Method method(const llvm::MachineFunction &MF, const PermTarget &Target);

/// -perm-regalloc, whose default depends on whether \p MF is tuned. Null if
/// LLVM's assignment is to stay.
const coalesce::Coalescer *coalescer(const llvm::MachineFunction &MF,
                                     const PermTarget &Target);

/// Whether -perm-lowering allows permis.
bool wantsPermis();

/// -perm-verify
bool shouldVerify();

/// -perm-stats: a file's name, "-" for a table on stderr, or empty.
llvm::StringRef statsFile();

/// Whether -perm-debug names the pass \p Name.
bool shouldDebug(llvm::StringRef Name);

/// Ends the compilation if an option names a coalescer or a pass that does not
/// exist. Parsing is too early for that, as a plug-in may yet add one.
void checkOptions();

} // namespace perm::codegen

/// Like LLVM_DEBUG, which the installed LLVM was built without. The file must
/// define DEBUG_TYPE as the name of its pass.
#define PERM_DEBUG(...)                                                        \
  do {                                                                         \
    if (::perm::codegen::shouldDebug(DEBUG_TYPE)) {                            \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (false)

#endif
