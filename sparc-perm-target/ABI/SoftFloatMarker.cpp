//===- SoftFloatMarker.cpp - Keeps float ABIs from mixing -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ABI/SoftFloatMarker.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

void perm::sparc::emitSoftFloatMarker(AsmPrinter &Printer, const Module &M) {
  const Triple &Target = Printer.TM.getTargetTriple();
  if (Target.getArch() != Triple::sparc || !Target.isOSUnknown() ||
      none_of(M, [&](const Function &F) {
        return !F.isDeclaration() &&
               Printer.TM.getSubtargetImpl(F)->checkFeatures("+soft-float");
      }))
    return;

  // A note survives --gc-sections and is not loaded.
  MCContext &Context = Printer.OutContext;
  MCStreamer &Out = *Printer.OutStreamer;
  Out.switchSection(
      Context.getELFSection(".note.sparc-perm.soft-float", ELF::SHT_NOTE, 0));
  Out.emitValueToAlignment(Align(4));
  Out.emitInt32(0); // The size of the name.
  Out.emitInt32(4); // The size of the description.
  Out.emitInt32(0); // The type.
  Out.emitSymbolValue(Context.getOrCreateSymbol(
                          "__soft_float_object_cannot_link_with_hard_float"),
                      4);
}
