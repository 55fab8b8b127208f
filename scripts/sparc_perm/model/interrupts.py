# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs -mperm programs in lockstep at many rates of interrupts."""
from collections.abc import Sequence
from functools import partial

from ..evaluate import measure
from ..evaluate.build import Builder
from ..evaluate.configurations import Configuration
from ..evaluate.document import Table
from ..evaluate.measure import Record
from ..evaluate.program import Program
from ..failure import Failure
from ..jobs import Jobs

PROGRAMS = ["lua", "duktape", "bzip2"]
#: 1 interrupts every instruction. The next few lie around the time that an
#: interrupt takes, and primes keep a loop from staying in step with the rest.
PERIODS = [1, 12, 13, 14, 17, 23, 53, 211, 1009, 80_000]
INSTRUCTION_LIMIT = 10_000_000_000
COUNTERS = {"instructions": "instructions", "interrupts": "interrupts",
            "reverted": "permis undone"}


def run_once(builder: Builder, configuration: Configuration,
             case: tuple[Program, int]) -> Record:
    program, period = case
    flags = configuration.flags("perm")
    binary = builder.link(
        program, builder.target_objects(program, "perm", flags), flags)
    try:
        run = measure.run_on_model(
            builder, program, binary,
            ["--check", "--interrupt-every", str(period)], INSTRUCTION_LIMIT)
        measure.check_output(program, measure.run_on_host(builder, program),
                             run)
    except Failure as error:
        raise Failure(f"{program.name}, with an interrupt every {period} "
                      f"cycles: {error}") from None
    functions = measure.read_profile(run)["functions"]
    return {"program": program.name, "period": period} | {
        name: sum(function[name] for function in functions)
        for name in COUNTERS}


def sweep(builder: Builder, jobs: Jobs, programs: Sequence[Program],
          configuration: Configuration, periods: Sequence[int]) -> list[Record]:
    """Fails unless the engines agree and the output is the host's."""
    return jobs.map(
        "Interrupts", partial(run_once, builder, configuration),
        [(program, period) for program in programs for period in periods],
        lambda case: f"{case[0].name} {case[1]}")


def table(records: Sequence[Record]) -> Table:
    return Table(["program", "period", *COUNTERS.values()], [
        [each["program"], str(each["period"]),
         *(f"{each[name]:,}" for name in COUNTERS)] for each in records])
