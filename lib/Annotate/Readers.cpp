//===- Readers.cpp - Who next needs a register's value --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Readers.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>

using namespace llvm;
using namespace perm;
using namespace perm::annotate;
using namespace perm::binary;

static constexpr unsigned WindowShift = I0 - O0;

static bool isArgument(unsigned R) { return R >= O0 && R < SP; }

/// Where the value of \p R is after \p O, or 0 if it is out of reach.
static unsigned placeAfter(const Operation &O, unsigned R) {
  if (O.What == Operation::Permi)
    return contains(O.Defs, R) ? O.permuted(R) : R;
  if (O.What == Operation::Save && R >= O0)
    R = R < L0 ? R + WindowShift : 0;
  else if (O.What == Operation::Restore && R >= O0)
    R = R >= I0 ? R - WindowShift : 0;
  return contains(O.Defs, R) ? 0 : R;
}

/// A breadth-first search of one function.
class ReaderSearch::Walk {
public:
  /// An instruction about to run, and the register that holds the value.
  struct Point {
    size_t Index;
    unsigned R;
    bool IsSlot;
  };

  Walk(ReaderSearch &Owner, const binary::Function &F)
      : Owner(Owner), F(F), Code(Owner.Program.code(F)) {}

  void add(Point P);
  /// Goes on from the end of the instruction at \p P.
  void leave(Point P);
  std::optional<Reader> run();

private:
  uint32_t address(size_t Index) const { return F.Address + 4 * Index; }
  bool isInside(uint32_t PC) const { return PC - F.Address < F.Size; }
  void found(Reader::Kind As, size_t Index, bool IsCertain) {
    if (!Best || (IsCertain && !Best->IsCertain))
      Best = Reader{As, address(Index), IsCertain};
  }
  void passTo(size_t Transfer, unsigned R);
  void take(size_t Transfer, unsigned R);

  ReaderSearch &Owner;
  const binary::Function &F;
  ArrayRef<Operation> Code;
  std::deque<Point> Waiting;
  DenseSet<uint64_t> Seen;
  std::optional<Reader> Best;
};

void ReaderSearch::Walk::add(Point P) {
  if (P.R != 0 && P.Index < Code.size() &&
      Seen.insert((P.Index * NumRegs + P.R) * 2 + P.IsSlot).second)
    Waiting.push_back(P);
}

/// Control goes to another function.
void ReaderSearch::Walk::passTo(size_t Transfer, unsigned R) {
  uint32_t Target = Code[Transfer].Target;
  if (isArgument(R))
    found(Reader::Argument, Transfer, Target && Owner.isReadFrom(Target, R));
}

/// The instruction at \p Transfer takes effect.
void ReaderSearch::Walk::take(size_t Transfer, unsigned R) {
  const Operation &O = Code[Transfer];
  if (O.What == Operation::Return) {
    if (R == O0 || R == O0 + 1)
      found(Reader::Result, Transfer, Owner.isReadByCaller(F, R));
  } else if (O.What == Operation::Jump) {
    ArrayRef<uint32_t> Labels = Owner.Program.labelsInData(F);
    for (uint32_t Label : Labels)
      add({(Label - F.Address) / 4, R, false});
    if (Labels.empty())
      passTo(Transfer, R);
  } else if (isInside(O.Target) &&
             (O.What == Operation::Branch || O.Target != F.Address)) {
    add({(O.Target - F.Address) / 4, R, false});
  } else {
    passTo(Transfer, R);
    const Operation &Slot = Code[std::min(Transfer + 1, Code.size() - 1)];
    bool ComesBack = O.What == Operation::Call &&
                     Slot.What != Operation::Restore &&
                     !contains(Slot.Defs, O7);
    if (ComesBack && R >= L0)
      add({Transfer + 2, R, false});
  }
}

void ReaderSearch::Walk::leave(Point P) {
  const Operation &O = Code[P.Index];
  if (P.IsSlot) {
    const Operation &Transfer = Code[P.Index - 1];
    if (Transfer.MayBeTaken)
      take(P.Index - 1, P.R);
    if (Transfer.MayFallThrough && !Transfer.Annuls)
      add({P.Index + 1, P.R, false});
  } else if (!O.Annuls) {
    add({P.Index + 1, P.R, O.hasSlot()});
  } else if (!O.MayFallThrough) {
    take(P.Index, P.R);
  } else {
    if (O.MayBeTaken)
      add({P.Index + 1, P.R, true});
    add({P.Index + 2, P.R, false});
  }
}

std::optional<Reader> ReaderSearch::Walk::run() {
  while (!Waiting.empty() && !(Best && Best->IsCertain)) {
    Point P = Waiting.front();
    Waiting.pop_front();
    const Operation &O = Code[P.Index];
    if (O.What != Operation::Permi && contains(O.Uses, P.R))
      found(Reader::Operand, P.Index, true);
    else if ((P.R = placeAfter(O, P.R)))
      leave(P);
  }
  return Best;
}

bool ReaderSearch::isReadFrom(uint32_t PC, unsigned R) {
  const binary::Function *F = Program.functionAt(PC);
  if (!F || Depth == MaxDepth)
    return false;
  // A recursive question finds this entry, and so adds no reader.
  if (auto [Known, IsNew] = ReadFrom.try_emplace({PC, R}, false); !IsNew)
    return Known->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  Walk W(*this, *F);
  W.add({(PC - F->Address) / 4, R, false});
  std::optional<Reader> Found = W.run();
  return ReadFrom[{PC, R}] = Found && Found->IsCertain;
}

bool ReaderSearch::isReadByCaller(const binary::Function &F, unsigned R) {
  if (auto [Known, IsNew] = ReadByCaller.try_emplace({F.Address, R}, false);
      !IsNew)
    return Known->second;
  if (Calls.empty()) {
    for (const binary::Function &Caller : Program.functions()) {
      Calls.try_emplace(&Caller);
      ArrayRef<Operation> Code = Program.code(Caller);
      for (size_t K = 0; K + 1 < Code.size(); ++K)
        if (Code[K].What == Operation::Call &&
            Code[K + 1].What != Operation::Restore &&
            !contains(Code[K + 1].Defs, O7))
          Calls[Program.functionAt(Code[K].Target)].push_back(Caller.Address +
                                                              4 * K);
    }
  }
  bool IsRead = any_of(Calls.at(&F), [&](uint32_t Call) {
    return Program.functionAt(Call + 8) == Program.functionAt(Call) &&
           isReadFrom(Call + 8, R);
  });
  return ReadByCaller[{F.Address, R}] = IsRead;
}

std::optional<Reader> ReaderSearch::after(const binary::Function &F,
                                          size_t Index, unsigned R) {
  ArrayRef<Operation> Code = Program.code(F);
  bool IsSlot = Index != 0 && Code[Index - 1].hasSlot() &&
                (!Code[Index - 1].Annuls || Code[Index - 1].MayFallThrough);
  Walk W(*this, F);
  W.leave({Index, R, IsSlot});
  return W.run();
}
