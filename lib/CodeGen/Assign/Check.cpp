//===- Check.cpp - -perm-verify for a whole function ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CodeGen/Assign/Check.h"

using namespace llvm;

namespace perm::codegen::assign {

namespace dataflow = verify::dataflow;
using dataflow::Event;

static void addEach(Event::KindTy Kind, RegSet Regs, std::vector<Event> &Out) {
  forEachReg(Regs, [&](uint8_t R) { Out.push_back({Kind, R}); });
}

static Error fault(const MachineBasicBlock &MBB, const Twine &What,
                   const MachineInstr *MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "in " << printMBBReference(MBB) << ", " << What;
  if (MI)
    MI->print(OS << ": ", /*IsStandalone=*/true, /*SkipOpers=*/false,
              /*SkipDebugLoc=*/true, /*AddNewLine=*/false);
  return createStringError(inconvertibleErrorCode(), Text);
}

/// The operands that the hardware reads or writes.
SmallVector<const MachineOperand *, 4>
Snapshot::operands(const MachineInstr &MI) const {
  SmallVector<const MachineOperand *, 4> Result;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && File.set(MO.getReg()) && !File.isBookkeeping(MO))
      Result.push_back(&MO);
  return Result;
}

Snapshot::Snapshot(const MachineFunction &MF, const PermTarget &Target)
    : MF(MF), File(MF, Target), Arguments(File.definedOnEntry(MF.front())),
      Blocks(MF.getNumBlockIDs()) {
  for (const MachineBasicBlock &MBB : MF) {
    std::vector<Anchor> &Anchors = Blocks[MBB.getNumber()];
    Anchors.emplace_back();
    for (const MachineInstr &MI : MBB) {
      Anchor &A = Anchors.back();
      Effects E = File.effects(MI);
      std::optional<Instruction> I = File.target().decode(MI);
      if (MI.isImplicitDef()) {
        addEach(Event::OldDestroy, E.Defs, A.Before);
      } else if (I && I->Op == Opcode::Mov &&
                 !(File.set(*I) & ~File.writable()) &&
                 (E.Uses & File.writable())) {
        A.Before.push_back({Event::OldCopy, uint8_t(File.number(I->Regs[0])),
                            uint8_t(File.number(I->Regs[1]))});
      } else if (E.Uses | E.Defs) {
        A.MI = &MI;
        for (const MachineOperand *MO : operands(MI))
          A.Operands.push_back(
              MO->isDef() || !MO->isUndef() ? File.set(MO->getReg()) : 0);
        Anchors.emplace_back();
      }
    }
  }
}

/// Returns false if \p MI is no shuffle code on writable registers.
bool Snapshot::addShuffleCode(const MachineInstr &MI, Events &Out) const {
  std::optional<Instruction> I = File.target().decode(MI);
  if (!I)
    I = File.target().decodeXor(MI);
  if (!I || File.set(*I) & ~File.writable())
    return false;

  // Later passes trust an undef flag, so the value counts as lost.
  RegSet Undefined = File.set(*I) & ~File.effects(MI).Uses;
  auto Add = [&](Event::KindTy Kind, unsigned A, unsigned B) {
    Out.push_back({Kind, uint8_t(File.number(I->Regs[A])),
                   uint8_t(File.number(I->Regs[B]))});
  };
  auto Rotate = [&](unsigned First, unsigned End) {
    for (unsigned N = First + 1; N != End; ++N)
      Add(Event::NewSwap, First, N);
  };
  switch (I->Op) {
  case Opcode::Mov:
    addEach(Event::NewDestroy, Undefined, Out);
    Add(Event::NewCopy, 0, 1);
    break;
  case Opcode::Xor:
    Add(Event::NewXor, 0, 1);
    break;
  case Opcode::Permi5:
    addEach(Event::NewDestroy, Undefined, Out);
    Rotate(0, I->Regs.size());
    break;
  case Opcode::Permi23:
    addEach(Event::NewDestroy, Undefined, Out);
    Rotate(0, 2);
    Rotate(2, I->Regs.size());
    break;
  case Opcode::Permute:
    llvm_unreachable("no target has an instruction so wide");
  }
  return true;
}

/// Returns false if an operand has changed in a way that it must not.
bool Snapshot::addAnchor(const Anchor &A, Events &Out) const {
  const MachineInstr &MI = *A.MI;
  auto Now = operands(MI);
  if (Now.size() != A.Operands.size())
    return false;
  Events Writes;
  RegSet Written = 0;
  for (auto [Old, MO] : zip(A.Operands, Now)) {
    RegSet New = File.set(MO->getReg());
    bool IsPinned = MO->isImplicit() || MO->isTied() || MI.isInlineAsm() ||
                    MO->getOperandNo() >= MI.getDesc().NumOperands ||
                    (Old | New) & ~File.writable();
    if (Old && (IsPinned ? New != Old : popcount(New) != popcount(Old)))
      return false;
    // The halves of a pair correspond in order.
    for (RegSet Rest = Old; Rest != 0;) {
      uint8_t From = first(Rest), To = first(New);
      Rest &= ~regBit(From);
      New &= ~regBit(To);
      if (MO->isDef()) {
        Writes.push_back({Event::Write, From, To});
        Written |= regBit(To);
      } else {
        Out.push_back({Event::Read, From, To});
      }
    }
  }
  RegSet Clobbered = File.effects(MI).Defs & File.writable() & ~Written;
  addEach(Event::OldDestroy, Clobbered, Out);
  addEach(Event::NewDestroy, Clobbered, Out);
  append_range(Out, Writes);
  return true;
}

Error Snapshot::check() const {
  // An extra first block makes all but the arguments undefined.
  auto Index = [](const MachineBasicBlock *MBB) {
    return MBB->getNumber() + 1;
  };
  std::vector<dataflow::Block> Function(MF.getNumBlockIDs() + 1);
  addEach(Event::OldDestroy, ~Arguments, Function[0].Events);
  Function[0].Successors.push_back(Index(&MF.front()));
  std::vector<std::vector<const MachineInstr *>> Causes(Function.size());

  const std::vector<Anchor> NewBlock(1);
  for (const MachineBasicBlock &MBB : MF) {
    dataflow::Block &B = Function[Index(&MBB)];
    if (MBB.isEHPad())
      forEachReg(File.exceptionRegisters(),
                 [&](uint8_t R) { B.Events.push_back({Event::Write, R, R}); });
    size_t AfterLastCall = 0;
    unsigned Number = MBB.getNumber();
    const Anchor *Next =
        (Number < Blocks.size() ? Blocks[Number] : NewBlock).data();
    for (const MachineInstr &MI : MBB) {
      if (&MI == Next->MI) {
        append_range(B.Events, Next->Before);
        if (!addAnchor(*Next++, B.Events))
          return fault(MBB, "an operand that is fixed has changed", &MI);
      } else if (Effects E = File.effects(MI); (E.Uses | E.Defs) &&
                                               !MI.isImplicitDef() &&
                                               !addShuffleCode(MI, B.Events)) {
        return fault(MBB, "an instruction is new or out of order", &MI);
      }
      Causes[Index(&MBB)].resize(B.Events.size(), &MI);
      if (MI.isCall())
        AfterLastCall = B.Events.size();
    }
    if (Next->MI)
      return fault(MBB, "an instruction is missing", nullptr);
    append_range(B.Events, Next->Before);
    for (const MachineBasicBlock *Successor : MBB.successors())
      if (Successor->isEHPad())
        B.SideExits.push_back(
            {unsigned(AfterLastCall), unsigned(Index(Successor))});
      else
        B.Successors.push_back(Index(Successor));
  }

  std::optional<dataflow::Fault> F = dataflow::findWrongRead(Function);
  if (!F)
    return Error::success();
  Event Read = Function[F->Block].Events[F->Event];
  const PermTarget &Target = File.target();
  return fault(*MF.getBlockNumbered(F->Block - 1),
               Target.name(File.reg(Read.B)) + " does not hold what " +
                   Target.name(File.reg(Read.A)) + " held",
               Causes[F->Block][F->Event]);
}

} // namespace perm::codegen::assign
