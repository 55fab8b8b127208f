//===- Prover.h - Z3, with three verdicts -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef PERM_VERIFY_PROOF_PROVER_H
#define PERM_VERIFY_PROOF_PROVER_H

#include "Verify/Proof/Proof.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"
#include <z3++.h>

namespace perm::verify {

/// Proves a claim by finding no model of its negation.
class Prover {
public:
  /// \p Logic is an SMT-LIB name. The clock starts here.
  Prover(const char *Logic, TimeLimit Limit)
      : Solver(Context, Logic), Deadline(Clock::now() + Limit) {
    // Without exceptions, the C++ interface would drop Z3's errors.
    Z3_set_error_handler(Context, [](Z3_context C, Z3_error_code Code) {
      llvm::report_fatal_error(Z3_get_error_msg(C, Code));
    });
    // Z3 would catch Ctrl-C, and end only the search at hand.
    Solver.set("ctrl_c", false);
  }

  z3::expr freshBool() { return fresh(Context.bool_sort()); }
  z3::expr freshInt() { return fresh(Context.int_sort()); }
  z3::expr freshBits(unsigned Width) { return fresh(Context.bv_sort(Width)); }

  /// Searches for a counterexample: a model of all that Solver was given.
  Verdict decide() {
    auto Left = std::chrono::ceil<TimeLimit>(Deadline - Clock::now()).count();
    if (Left <= 0)
      return Verdict::TimedOut;
    // Setting this on the solver would make it start afresh.
    Context.set("timeout", static_cast<int>(Left));
    z3::check_result Answer = Solver.check();
    if (Answer == z3::unknown && Clock::now() < Deadline)
      llvm::report_fatal_error("Z3 gave up: " +
                                   llvm::Twine(Solver.reason_unknown()),
                               /*gen_crash_diag=*/false);
    if (Answer == z3::unknown)
      return Verdict::TimedOut;
    if (Answer == z3::unsat)
      return Verdict::Proved;
    Counterexample = Solver.get_model();
    return Verdict::Refuted;
  }

  /// The value of \p E in the counterexample.
  z3::expr valueOf(const z3::expr &E) const {
    return Counterexample.eval(E, /*model_completion=*/true);
  }

  z3::context Context;
  z3::solver Solver;

private:
  using Clock = std::chrono::steady_clock;

  z3::expr fresh(const z3::sort &Sort) {
    return Context.constant(Context.int_symbol(NumConstants++), Sort);
  }

  Clock::time_point Deadline;
  z3::model Counterexample{Context};
  int NumConstants = 0;
};

} // namespace perm::verify

#endif
