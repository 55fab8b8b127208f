//===- Movs.cpp - Why each mov of a function has stayed -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Annotate/Movs.h"
#include "Notation/Text.h"
#include "llvm/ADT/BitVector.h"
#include <set>

using namespace llvm;
using namespace perm;
using namespace perm::annotate;
using namespace perm::binary;

static constexpr std::pair<StringLiteral, StringLiteral> Texts[MovClassCount] =
    {{"duplicate_argument", "It passes a value that is needed again."},
     {"duplicate_saved", "It keeps a value that a call also takes."},
     {"duplicate_other", "Its value is needed twice for another reason."},
     {"reserved", "It names a register that no permutation may touch."},
     {"alone_argument", "It passes a value, and is a lone copy."},
     {"alone_result", "It takes a call's result, and is a lone copy."},
     {"alone_other", "It is any other lone copy."},
     {"apart", "An instruction keeps it from the other copies."},
     {"joinable", "A wide enough permi could do it with another copy."},
     {"unknown", "It ran outside the program's functions."}};

StringRef annotate::nameOf(MovClass C) { return Texts[unsigned(C)].first; }
StringRef annotate::descriptionOf(MovClass C) {
  return Texts[unsigned(C)].second;
}

static bool isCopy(const Operation &O) {
  return O.What == Operation::Mov || O.What == Operation::Permi;
}

namespace {

class Explainer {
public:
  Explainer(const Build &B, const binary::Function &F, ReaderSearch &Readers)
      : B(B), F(F), Code(B.Program.code(F)), Readers(Readers) {}

  FunctionMovs run();

private:
  /// A copy could run just before any instruction from First to Last.
  struct Range {
    size_t At, First, Last;
  };

  uint32_t address(size_t Index) const { return F.Address + 4 * Index; }
  void findStretches();
  std::optional<Reader> readerOfSource(size_t At, Stretch S);
  std::map<size_t, bool> recordedDuplicates();
  bool isPermutableCopy(size_t At) const;
  bool takesResult(size_t At, Stretch S) const;
  Range rangeOf(size_t At, Stretch S) const;
  void absorb(const stats::GraphRecord &G);
  void classifyPermutable(Stretch S);

  const Build &B;
  const binary::Function &F;
  ArrayRef<Operation> Code;
  ReaderSearch &Readers;
  FunctionMovs Result;
};

} // namespace

void Explainer::findStretches() {
  BitVector Starts(Code.size() + 2);
  auto Label = [&](uint32_t PC) {
    if ((PC - F.Address) / 4 < Code.size())
      Starts.set((PC - F.Address) / 4);
  };
  for_each(B.Program.labelsInData(F), Label);
  for (auto [Index, O] : enumerate(Code)) {
    Label(O.Target);
    if (O.hasSlot())
      Starts.set(Index + (O.Annuls ? 1 : 2), Index + 3);
    if (is_contained({Operation::Save, Operation::Restore, Operation::Trap},
                     O.What))
      Starts.set(Index, Index + 2);
    // The profile shows the labels that the code does not.
    if (Index != 0 &&
        B.at(address(Index)).Executions != B.at(address(Index - 1)).Executions)
      Starts.set(Index);
  }
  Starts.set(Code.size());
  for (size_t Begin = 0, End; Begin < Code.size(); Begin = End) {
    End = Starts.find_next(Begin);
    if (any_of(Code.slice(Begin, End - Begin), isCopy))
      Result.Stretches.push_back({Begin, End});
  }
}

/// A reader that the mov could sink past does not make it a duplicate, unless
/// that reader is a mov too.
std::optional<Reader> Explainer::readerOfSource(size_t At, Stretch S) {
  size_t Last = At;
  for (; Last + 1 != S.End && !Code[At].conflictsWith(Code[Last + 1]); ++Last)
    if (Code[Last + 1].What == Operation::Mov &&
        Code[Last + 1].Uses == Code[At].Uses)
      return Reader{Reader::Operand, address(Last + 1), true};
  return Readers.after(F, Last, Code[At].from());
}

/// For each mov that is in a graph, whether it is a duplicate. The copy set
/// says how many of the movs of one value are, but any of them could be. Those
/// whose source is read again come first.
std::map<size_t, bool> Explainer::recordedDuplicates() {
  std::map<size_t, bool> IsDuplicate;
  const stats::FunctionRecord *Record = B.recordOf(F);
  if (!Record)
    return IsDuplicate;
  auto Number = [](StringRef Name) {
    return cantFail(notation::parseRegister(Name));
  };
  for (const stats::GraphRecord &G : Record->Graphs) {
    std::map<Reg, Reg> ValueOf;
    for (Edge E : stats::graphOf(G))
      ValueOf[E.To] = E.From;
    std::map<Reg, unsigned> Spare;
    for (const auto &[From, To] : G.CopySet)
      ++Spare[Number(From)];

    std::set<std::pair<bool, size_t>> InOrder;
    for (stats::Count Offset : G.Offsets)
      if (auto M = Result.Movs.find(Offset / 4); M != Result.Movs.end())
        InOrder.emplace(
            !(M->second.SourceReader && M->second.SourceReader->IsCertain),
            M->first);
    // A mov that was copied into a delay slot comes more than once.
    std::map<Reg, bool> ByDestination;
    for (auto [HasNoReader, At] : InOrder) {
      Reg To = Code[At].to();
      auto [Known, IsNew] = ByDestination.try_emplace(To, false);
      if (IsNew && ValueOf.count(To) && Spare[ValueOf[To]] != 0) {
        --Spare[ValueOf[To]];
        Known->second = true;
      }
      IsDuplicate[At] = Known->second;
    }
  }
  return IsDuplicate;
}

bool Explainer::isPermutableCopy(size_t At) const {
  return Code[At].What == Operation::Permi ||
         (Code[At].What == Operation::Mov &&
          isPermutable(Result.Movs.at(At).Class));
}

bool Explainer::takesResult(size_t At, Stretch S) const {
  RegSet Results = regBit(O0) | regBit(O0 + 1);
  for (const Operation &O : Code.slice(S.Begin, At - S.Begin))
    Results &= ~O.Defs;
  return S.Begin >= 2 && Code[S.Begin - 2].What == Operation::Call &&
         (Code[At].Uses & Results);
}

/// A permutation overwrites its sources too. Copies do not stop each other.
Explainer::Range Explainer::rangeOf(size_t At, Stretch S) const {
  Operation Permutation = Code[At];
  Permutation.Defs |= Permutation.Uses;
  size_t Last = At + 1;
  while (Last != S.End &&
         (isPermutableCopy(Last) || !Code[At].conflictsWith(Code[Last])))
    ++Last;
  size_t First = Last;
  while (First != S.Begin && (isPermutableCopy(First - 1) ||
                              !Permutation.conflictsWith(Code[First - 1])))
    --First;
  return {At, First, Last};
}

/// Equal words are copies of one instruction. The one that ran least remains.
void Explainer::absorb(const stats::GraphRecord &G) {
  std::vector<size_t> Members;
  std::map<uint32_t, int64_t> Executions;
  for (stats::Count Offset : G.Offsets) {
    if (isPermutableCopy(Offset / 4)) {
      Members.push_back(Offset / 4);
      Executions[Code[Offset / 4].Word] += B.at(F.Address + Offset).Executions;
    }
  }
  auto Remains = min_element(Members, [&](size_t First, size_t Second) {
    return Executions[Code[First].Word] < Executions[Code[Second].Word];
  });
  for (size_t At : Members)
    if (Code[At].Word != Code[*Remains].Word)
      Result.Absorbed[At] = *Remains;
}

void Explainer::classifyPermutable(Stretch S) {
  std::vector<Range> Copies;
  for (size_t At = S.Begin; At != S.End; ++At)
    if (isPermutableCopy(At))
      Copies.push_back(rangeOf(At, S));
  for (auto [Index, Own] : enumerate(Copies)) {
    if (Code[Own.At].What != Operation::Mov)
      continue;
    Mov &M = Result.Movs[Own.At];
    auto Meets = find_if(Copies, [&Own = Own](const Range &R) {
      return R.At != Own.At && R.First <= Own.Last && Own.First <= R.Last;
    });
    auto InGraph = find_if(Result.Absorbed, [&Own = Own](const auto &Pair) {
      return Pair.first == Own.At || Pair.second == Own.At;
    });
    if (Meets != Copies.end()) {
      M.Class = MovClass::Joinable;
      M.Partner = Meets->At;
    } else if (InGraph != Result.Absorbed.end()) {
      M.Class = MovClass::Joinable;
      M.Partner = InGraph->first == Own.At ? InGraph->second : InGraph->first;
    } else if (Copies.size() > 1) {
      const Range &Other = Copies[Index == 0 ? 1 : Index - 1];
      M.Class = MovClass::Apart;
      M.Partner = Other.At;
      M.Obstacle = std::min(Own.Last, Other.Last);
    } else if (M.ResultReader && M.ResultReader->As == Reader::Argument) {
      M.Class = MovClass::AloneArgument;
    } else {
      M.Class =
          takesResult(Own.At, S) ? MovClass::AloneResult : MovClass::AloneOther;
    }
  }
}

static MovClass classOfDuplicate(const Mov &M) {
  if (M.ResultReader && M.ResultReader->As == Reader::Argument)
    return MovClass::DuplicateArgument;
  if (M.SourceReader && M.SourceReader->As == Reader::Argument)
    return MovClass::DuplicateSaved;
  return MovClass::DuplicateOther;
}

FunctionMovs Explainer::run() {
  findStretches();
  for (Stretch S : Result.Stretches)
    for (size_t At = S.Begin; At != S.End; ++At)
      if (Code[At].What == Operation::Mov)
        Result.Movs[At] = {MovClass::Unknown, readerOfSource(At, S),
                           Readers.after(F, At, Code[At].to())};

  // %g5 to %g7, %sp, %fp and the return address.
  RegSet Reserved = 7 * regBit(G5) | regBit(SP) | regBit(I7 - 1) | regBit(I7);
  if (none_of(Code,
              [](const Operation &O) { return O.What == Operation::Save; }))
    Reserved |= regBit(O7);
  std::map<size_t, bool> Recorded = recordedDuplicates();
  for (auto &[At, M] : Result.Movs) {
    auto Known = Recorded.find(At);
    if ((Code[At].Uses | Code[At].Defs) & Reserved)
      M.Class = MovClass::Reserved;
    else if (Known != Recorded.end()
                 ? Known->second
                 : M.SourceReader && M.SourceReader->IsCertain)
      M.Class = classOfDuplicate(M);
  }
  if (const stats::FunctionRecord *Record = B.recordOf(F))
    for (const stats::GraphRecord &G : Record->Graphs)
      absorb(G);
  for (Stretch S : Result.Stretches)
    classifyPermutable(S);
  return std::move(Result);
}

FunctionMovs annotate::explainMovs(const Build &B, const Function &F,
                                   ReaderSearch &Readers) {
  return Explainer(B, F, Readers).run();
}
