//===- Interpreter.cpp - One run of a trial -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A value is one of LLVM's constants, and LLVM's folder does the arithmetic.
//
//===----------------------------------------------------------------------===//

#include "Verify/Trial/Interpreter.h"
#include "Verify/Trial/Memory.h"
#include "Verify/Trial/Promises.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace perm::verify;
using namespace perm::verify::trial;

namespace {

/// A function that returns false or null has ended the run.
class Interpreter {
public:
  Interpreter(Function &F, Inputs &Given, const Rules &How)
      : F(F), DL(F.getDataLayout()), Given(Given), How(How), Bytes(Given, DL),
        Word(Type::getInt32Ty(F.getContext())) {}

  Trace run();

private:
  std::nullptr_t giveUp() {
    Result.IsUnsupported = true;
    return nullptr;
  }
  bool fail() {
    giveUp();
    return false;
  }
  Type *modelOf(Type *T) const { return T->isPointerTy() ? Word : T; }
  Constant *word(uint32_t Bits) const { return ConstantInt::get(Word, Bits); }
  Constant *poison(Type *T) const {
    return How.IsStrict ? PoisonValue::get(modelOf(T))
                        : Constant::getNullValue(modelOf(T));
  }
  bool define(Value &V, Constant *C);
  Constant *valueOf(Value *V);
  std::optional<uint32_t> wordOf(Value *V);
  std::optional<uint32_t> addressOf(Value *Pointer, uint64_t Size, Align Least);

  Constant *offset(GEPOperator &GEP);
  Constant *compute(Instruction &I);
  bool load(LoadInst &Load);
  bool store(StoreInst &Store);
  bool fill(MemIntrinsic &Call);
  bool describe(Constant *C, SmallVectorImpl<uint64_t> &Parts);
  bool describeCopies(CallBase &Call, SmallVectorImpl<uint64_t> &Parts);
  bool leaveToWorld(Instruction &I);
  bool perform(Instruction &I);
  BasicBlock *successor(Instruction &Last);
  bool enter(BasicBlock &To, BasicBlock &From);

  Function &F;
  const DataLayout &DL;
  Inputs &Given;
  const Rules &How;
  Memory Bytes;
  IntegerType *Word;
  DenseMap<Value *, Constant *> Values;
  Trace Result;
};

} // namespace

bool Interpreter::define(Value &V, Constant *C) {
  if (!C || isa<ConstantExpr>(C))
    return fail();
  if (isa<UndefValue>(C) || (How.IsStrict && !keepsPromises(V, *C)))
    C = poison(V.getType());
  Values[&V] = C;
  return true;
}

Constant *Interpreter::valueOf(Value *V) {
  if (isa<Instruction, Argument>(V))
    return Values.lookup(V);
  if (isa<UndefValue>(V))
    return poison(V->getType());
  if (isa<ConstantPointerNull>(V))
    return word(0);
  if (isa<GlobalObject>(V))
    return word(Given.addressOf(*V));
  if (auto *GEP = dyn_cast<GEPOperator>(V))
    return offset(*GEP);
  if (isa<ConstantData, ConstantVector>(V))
    return cast<Constant>(V);
  return giveUp();
}

std::optional<uint32_t> Interpreter::wordOf(Value *V) {
  auto *Number = dyn_cast_or_null<ConstantInt>(valueOf(V));
  if (!Number)
    return std::nullopt;
  return Number->getValue().sextOrTrunc(32).getZExtValue();
}

std::optional<uint32_t> Interpreter::addressOf(Value *Pointer, uint64_t Size,
                                               Align Least) {
  std::optional<uint32_t> Address = wordOf(Pointer);
  return Address && Bytes.holds(*Address, Size) && isAligned(Least, *Address)
             ? Address
             : std::nullopt;
}

Constant *Interpreter::offset(GEPOperator &GEP) {
  if (GEP.getType()->isVectorTy())
    return giveUp();
  std::optional<uint32_t> Base = wordOf(GEP.getPointerOperand());
  int64_t Address = Base.value_or(0);
  bool IsPoison = !Base;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    std::optional<uint32_t> Index = wordOf(It.getOperand());
    if (!Index)
      IsPoison = true;
    else if (StructType *Struct = It.getStructTypeOrNull())
      Address += DL.getStructLayout(Struct)->getElementOffset(*Index);
    else
      Address += int32_t(*Index) * int64_t(It.getSequentialElementStride(DL));
    // A pointer into another object would alias what a pass takes for distinct.
    IsPoison |=
        How.IsStrict && Address >> RegionBits != regionOf(Base.value_or(0));
  }
  if (Result.IsUnsupported)
    return nullptr;
  return IsPoison ? poison(Word) : word(Address);
}

Constant *Interpreter::compute(Instruction &I) {
  if (auto *GEP = dyn_cast<GEPOperator>(&I))
    return offset(*GEP);
  auto *Call = dyn_cast<CallBase>(&I);
  SmallVector<Constant *, 4> Operands;
  for (Value *Operand : Call ? Call->args() : I.operands())
    if (!Operands.emplace_back(valueOf(Operand)))
      return nullptr;
  if (isa<SelectInst>(I) && isa<ConstantInt>(Operands[0]))
    return Operands[Operands[0]->isOneValue() ? 1 : 2];
  bool FillsParts =
      isa<InsertElementInst, InsertValueInst, ShuffleVectorInst>(I);
  if ((!FillsParts && any_of(Operands, IsaPred<UndefValue>)) ||
      (How.IsStrict && breaksFlags(I, Operands)))
    return poison(I.getType());
  if (isa<FreezeInst>(I))
    return Operands[0];
  if (isa<PtrToIntInst, IntToPtrInst>(I) && isa<ConstantInt>(Operands[0])) {
    Bytes.expose(wordOf(I.getOperand(0)).value_or(0));
    return ConstantFoldIntegerCast(Operands[0], modelOf(I.getType()),
                                   /*IsSigned=*/false, DL);
  }
  // The folder must not meet an i32 where the types say pointer.
  if ((I.getType()->isPtrOrPtrVectorTy() && !isa<ExtractValueInst>(I)) ||
      any_of(I.getType()->subtypes(), IsaPred<PointerType>))
    return nullptr;
  if (Call)
    Operands.push_back(Call->getCalledFunction());
  return ConstantFoldInstOperands(&I, Operands, DL);
}

static bool isNumeric(Type *T) {
  return T->isPointerTy() || T->isIntOrIntVectorTy() || T->isFPOrFPVectorTy();
}

bool Interpreter::load(LoadInst &Load) {
  Type *T = Load.getType();
  if (!isNumeric(T))
    return fail();
  unsigned Size = DL.getTypeStoreSize(T);
  std::optional<uint32_t> Address =
      addressOf(Load.getPointerOperand(), Size, Load.getAlign());
  if (!Address ||
      (How.IsStrict &&
       Bytes.breaksTypes(*Address, Size, Load.getAAMetadata().TBAA)))
    return false;
  APInt Bits = Bytes.read(*Address, T).trunc(DL.getTypeSizeInBits(T));
  return define(Load,
                ConstantFoldCastOperand(Instruction::BitCast,
                                        ConstantInt::get(F.getContext(), Bits),
                                        modelOf(T), DL));
}

bool Interpreter::store(StoreInst &Store) {
  Value *Stored = Store.getValueOperand();
  std::optional<APInt> Bits = bitsOf(valueOf(Stored), DL);
  if (!Bits)
    return fail();
  std::optional<uint32_t> Address = addressOf(
      Store.getPointerOperand(), Bits->getBitWidth() / 8, Store.getAlign());
  if (!Address)
    return false;
  if (Stored->getType()->isPointerTy())
    Bytes.expose(Bits->getZExtValue());
  Bytes.write(*Address, *Bits, Store.getAAMetadata().TBAA);
  return true;
}

/// Does a memcpy, a memmove or a memset.
bool Interpreter::fill(MemIntrinsic &Call) {
  std::optional<uint32_t> Size = wordOf(Call.getLength());
  if (!Size || *Size == 0)
    return Size.has_value();
  auto *Copy = dyn_cast<MemTransferInst>(&Call);
  std::optional<uint32_t> To =
      addressOf(Call.getRawDest(), *Size, Call.getDestAlign().valueOrOne());
  std::optional<uint32_t> From =
      Copy ? addressOf(Copy->getRawSource(), *Size,
                       Copy->getSourceAlign().valueOrOne())
           : wordOf(Call.getArgOperand(1));
  if (!To || !From)
    return false;
  SmallVector<APInt> Content;
  for (uint32_t Offset = 0; Offset != *Size; ++Offset)
    Content.push_back(
        Copy ? Bytes.read(*From + Offset, Type::getInt8Ty(F.getContext()))
             : APInt(8, *From & 0xff));
  for (auto [Offset, Byte] : enumerate(Content))
    Bytes.write(*To + Offset, Byte, nullptr);
  Result.Steps += *Size / 8;
  return true;
}

/// Adds the bits of \p C to \p Parts.
bool Interpreter::describe(Constant *C, SmallVectorImpl<uint64_t> &Parts) {
  if (std::optional<APInt> Bits = bitsOf(C, DL)) {
    Parts.append(Bits->getRawData(), Bits->getRawData() + Bits->getNumWords());
    return true;
  }
  if (!C || !C->getType()->isStructTy())
    return fail();
  return all_of(seq(C->getType()->getStructNumElements()), [&](unsigned Field) {
    return describe(C->getAggregateElement(Field), Parts);
  });
}

/// Adds the contents of the struct arguments to \p Parts. Where the callee gets
/// the originals, it overwrites each before it reads the next.
bool Interpreter::describeCopies(CallBase &Call,
                                 SmallVectorImpl<uint64_t> &Parts) {
  for (unsigned Argument : seq(Call.arg_size())) {
    if (!Call.isByValArgument(Argument))
      continue;
    uint64_t Size = DL.getTypeAllocSize(Call.getParamByValType(Argument));
    std::optional<uint32_t> Address =
        addressOf(Call.getArgOperand(Argument), Size,
                  Call.getParamAlign(Argument).valueOrOne());
    if (!Address)
      return false;
    for (uint32_t At = *Address; At != *Address + Size; ++At) {
      APInt Byte = Bytes.read(At, Type::getInt8Ty(F.getContext()));
      Parts.push_back(Byte.getZExtValue());
      if (Call.hasFnAttr(How.InPlace))
        Bytes.write(At, ~Byte, nullptr);
    }
    Result.Steps += Size / 8;
  }
  return true;
}

/// For a call, a return, and all else whose effect is not the function's own.
bool Interpreter::leaveToWorld(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  SmallVector<uint64_t, 32> Parts = {I.getOpcode()};
  if (Call && !describeCopies(*Call, Parts))
    return false;
  SmallVector<uint32_t> Lent;
  for (Use &Operand : I.operands()) {
    bool IsArgument = Call && Call->isArgOperand(&Operand);
    if (isa<BasicBlock, MetadataAsValue, InlineAsm>(Operand) ||
        (IsArgument && Call->isByValArgument(Operand.getOperandNo())))
      continue;
    if (!describe(valueOf(Operand), Parts))
      return false;
    if (Operand->getType()->isPointerTy() && Bytes.expose(Parts.back()) &&
        IsArgument && Call->doesNotCapture(Operand.getOperandNo()))
      Lent.push_back(Parts.back());
  }

  bool SeesMemory = I.mayReadOrWriteMemory() || isa<ReturnInst>(I);
  Event Seen = {I.getOpcode(), digest(Parts),
                SeesMemory ? Bytes.exposedDigest() : 0};
  if (I.mayHaveSideEffects() || I.isTerminator())
    Result.Events.push_back(Seen);
  if (I.mayWriteToMemory())
    Bytes.startEpoch();
  for (uint32_t Address : Lent)
    Bytes.hide(Address);
  return I.getType()->isVoidTy() ||
         define(I,
                Given.value(I.getType(), digest({Seen.Operands, Seen.Memory}),
                            Call && Call->returnDoesNotAlias()));
}

bool Interpreter::perform(Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
    uint32_t Address = Given.addressOf(I);
    return Variable->isStaticAlloca() && Given.exists(Address)
               ? define(I, word(Address))
               : fail();
  }
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
    return load(*Load);
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    return store(*Store);
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I); Fill && !Fill->isVolatile())
    return fill(*Fill);
  if (I.isLifetimeStartOrEnd()) {
    uint32_t Address = wordOf(I.getOperand(1)).value_or(0);
    Bytes.clear(Address);
    Bytes.hide(Address);
    return true;
  }
  if (isa<AssumeInst>(I))
    return !How.IsStrict || wordOf(I.getOperand(0)).value_or(0) != 0;
  if (isa<NoAliasScopeDeclInst>(I))
    return true;
  if (I.isIntDivRem() && !I.getType()->isVectorTy()) {
    Constant *Quotient = compute(I);
    return !isa_and_nonnull<UndefValue>(Quotient) && define(I, Quotient);
  }
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool IsArithmetic =
      Call ? canConstantFoldCallTo(Call, Call->getCalledFunction())
           : !isa<CallBase>(I) && !I.mayReadOrWriteMemory() && !I.isEHPad();
  return IsArithmetic ? define(I, compute(I)) : leaveToWorld(I);
}

BasicBlock *Interpreter::successor(Instruction &Last) {
  if (isa<ReturnInst, InvokeInst>(Last)) {
    auto *Call = dyn_cast<InvokeInst>(&Last);
    return leaveToWorld(Last) && Call ? Call->getNormalDest() : nullptr;
  }
  if (isa<UnreachableInst>(Last))
    return nullptr;
  if (!isa<BranchInst, SwitchInst>(Last))
    return giveUp();
  if (isa<BranchInst>(Last) && Last.getNumSuccessors() == 1)
    return Last.getSuccessor(0);
  auto *Tested = dyn_cast_or_null<ConstantInt>(valueOf(Last.getOperand(0)));
  if (!Tested)
    return nullptr;
  if (auto *Switch = dyn_cast<SwitchInst>(&Last))
    return Switch->findCaseValue(Tested)->getCaseSuccessor();
  return Last.getSuccessor(Tested->isZero());
}

bool Interpreter::enter(BasicBlock &To, BasicBlock &From) {
  SmallVector<Constant *> Incoming;
  for (PHINode &Phi : To.phis())
    Incoming.push_back(valueOf(Phi.getIncomingValueForBlock(&From)));
  return all_of(zip(To.phis(), Incoming), [&](auto Pair) {
    return define(std::get<0>(Pair), std::get<1>(Pair));
  });
}

Trace Interpreter::run() {
  for (Argument &A : F.args()) {
    bool IsAlone = A.hasNoAliasAttr() || A.hasByValAttr();
    if (!define(A, Given.value(A.getType(), A.getArgNo(), IsAlone)))
      return Result;
  }
  for (BasicBlock *BB = &F.front();;) {
    for (Instruction &I : BB->instructionsWithoutDebug()) {
      if (++Result.Steps > How.MaxSteps ||
          Result.Events.size() == How.MaxEvents)
        return Result;
      if (!isa<PHINode>(I) && !I.isTerminator() && !perform(I))
        return Result;
    }
    BasicBlock *Next = successor(*BB->getTerminator());
    if (!Next || !enter(*Next, *BB))
      return Result;
    BB = Next;
  }
}

Trace trial::interpret(Function &F, Inputs &Given, const Rules &How) {
  return Interpreter(F, Given, How).run();
}
