//===- TrialChecker.cpp - Runs IR before and after a pass -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Verify/Trial/TrialChecker.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perm::verify;
using namespace perm::verify::trial;

static constexpr unsigned MaxTrials = 48;
static constexpr unsigned MaxSteps = 2000;
/// No further trial starts once the others have taken so many steps.
static constexpr unsigned MaxStepsInAll = 12000;

/// The numbers that \p F tests for. Inputs near them reach more of its paths.
static std::vector<uint64_t> testedNumbers(const Function &F) {
  std::vector<uint64_t> Numbers;
  for (const Instruction &I : instructions(F))
    if (isa<ICmpInst, SwitchInst>(I))
      for (const Value *Operand : I.operands())
        if (const auto *Number = dyn_cast<ConstantInt>(Operand))
          Numbers.push_back(Number->getLimitedValue());
  return Numbers;
}

TrialChecker::TrialChecker(Function &F, StringRef InPlace)
    : F(F), InPlace(InPlace) {
  std::vector<uint64_t> Numbers = testedNumbers(F);
  for (unsigned Seed = 0, Steps = 0; Seed != MaxTrials && Steps < MaxStepsInAll;
       ++Seed) {
    Inputs Given(F.getContext(), Seed, Numbers);
    Trace Wanted =
        interpret(F, Given, {/*IsStrict=*/true, MaxSteps, SIZE_MAX, InPlace});
    Steps += Wanted.Steps;
    if (!Wanted.Events.empty())
      Trials.push_back({std::move(Given), std::move(Wanted)});
  }
}

Error TrialChecker::check() const {
  for (const auto &[Given, Wanted] : Trials) {
    Inputs Same = Given;
    Trace Got = interpret(
        F, Same,
        {/*IsStrict=*/false, 16 * MaxSteps, Wanted.Events.size(), InPlace});
    for (auto [Place, Expected] : enumerate(Wanted.Events)) {
      StringRef Fault;
      if (Place == Got.Events.size()) {
        if (Got.IsUnsupported)
          break;
        Fault = "is not reached";
      } else if (Got.Events[Place].Operands != Expected.Operands) {
        Fault = "has other operands, or gives way to another";
      } else if (Got.Events[Place].Memory != Expected.Memory) {
        Fault = "sees other values in memory";
      } else {
        continue;
      }
      return createStringError(
          "on trial inputs, effect " + Twine(Place + 1) + " (" +
          Instruction::getOpcodeName(Expected.Opcode) + ") " + Fault);
    }
  }
  return Error::success();
}
