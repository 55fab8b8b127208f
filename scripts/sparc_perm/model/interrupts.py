# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs -mperm programs in lockstep at many rates of interrupts."""
from collections.abc import Sequence

from ..failure import Failure
from ..evaluate import measure
from ..evaluate.build import Builder
from ..evaluate.configurations import Configuration
from ..evaluate.program import Program

from . import print_header, print_row

#: 1 interrupts every instruction. The next few lie around the time that an
#: interrupt takes, and primes keep a loop from staying in step with the rest.
PERIODS = [1, 12, 13, 14, 17, 23, 53, 211, 1009, 80_000]
INSTRUCTION_LIMIT = 10_000_000_000


def sweep_program(builder: Builder, program: Program,
                  configuration: Configuration, periods: Sequence[int]) -> None:
    tools, flags = builder.tools, configuration.flags("perm")
    on_host = measure.run_on_host(builder.cache, program, builder.link(
        tools.stock,
        [builder.host_object(program, each) for each in program.sources], []))
    binary = builder.link(tools.clang, [
        builder.target_object(program, each, flags)
        for each in program.sources], flags)
    for period in periods:
        try:
            run = measure.run_on_model(
                builder.cache, tools, program, binary,
                ["--check", "--interrupt-every", str(period)],
                INSTRUCTION_LIMIT)
            measure.check_output(program, on_host, run)
        except Failure as error:
            raise Failure(f"{program.name}, with an interrupt every {period} "
                          f"cycles: {error}") from None
        functions = measure.read_profile(run)["functions"]
        print_row([program.name, period, *(
            f"{sum(function[name] for function in functions):,}"
            for name in ("instructions", "interrupts", "reverted"))])


def sweep(builder: Builder, programs: Sequence[Program],
          configuration: Configuration, periods: Sequence[int]) -> None:
    print_header("program", "period", "instructions", "interrupts",
                 "permis undone")
    for program in programs:
        sweep_program(builder, program, configuration, periods)
    print(f"\nIn all {len(programs) * len(periods)} runs the engines agreed "
          "and the output was the host's.")
