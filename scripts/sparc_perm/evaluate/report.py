# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Puts the report together from a results file."""
from collections.abc import Iterator

from . import comparisons, costs, gains, studies, targets, widths
from .document import Block, Code, Heading, Table
from .results import Results
from .tables import MISSING, gcc_libraries, share


def introduction(results: Results) -> Iterator[Block]:
    data = results.data
    yield Heading("Results", 1)
    yield ("This command measures and writes this report. docs/evaluation.md "
           "gives the method.")
    yield Code(data["command"])
    yield (f"Stock is {data['stock_compiler']} at -O2. The control is -mperm "
           "restricted to stock instructions, so the change against it is "
           "permi's own share, and the rest comes from better use of the "
           "instructions that SPARC already has. Own code leaves out the C "
           "library and the trap handlers. Negative changes are gains. Means "
           "are geometric.")
    if "gcc" in results.baselines:
        yield (f"GCC is {data['gcc_compiler']} at -O2, linked with the same "
               f"libraries as {gcc_libraries(results)}.")
    if results.sample.programs != results.programs:
        yield (f"Only the {results.configurations[0]} configuration ran on all "
               "programs. The others ran on a sample: "
               f"{', '.join(results.sample.programs)}.")
    if data["failures"]:
        yield Heading("Failures")
        yield (f"This evaluation FAILED. A dash ({MISSING}) stands for each "
               "figure that lacks a run, and sums cover the other runs only.")
        yield Code("\n".join(data["failures"]))
    else:
        yield (f"Each of the {len(data['runs'])} runs gave the output that the "
               "program gives on the host.")


def suite(results: Results) -> Iterator[Block]:
    first = results.configurations[0]
    rows = []
    for program in results.data["programs"]:
        run = results.run(program["name"], first, "stock")
        counts = [MISSING] * 3 if not run else [
            f"{run['all']['instructions'] / 1e6:.1f}",
            share(run["own"]["instructions"], run["all"]["instructions"], 0),
            f"{run['own']['size'] / 1024:.0f}"]
        rows.append([program["name"], program["description"],
                     program["package_version"], *counts])
    yield Heading("The programs")
    yield "Figures of the stock build."
    yield Table(["program", "what it is", "Debian version",
                 "million instructions", "% in own code", "KiB of own code"],
                rows, text_columns=3)


def configurations(results: Results) -> Iterator[Block]:
    yield Heading("The configurations")
    yield Table(["configuration", "what it is", "flags"], [
        [each["name"], each["description"], " ".join(each["flags"])]
        for each in results.data["configurations"]], text_columns=3)


def report(results: Results) -> list[Block]:
    if results.axes:
        return [*introduction(results), *comparisons.sweep(results),
                *configurations(results)]
    sample = results.sample
    return [
        *introduction(results), *gains.summary(results),
        *comparisons.users(sample), *gains.headline(results),
        *studies.shares(sample), *studies.levels(sample),
        *studies.feedback(sample), *widths.gains(sample), *widths.bound(sample),
        *gains.breakdown(sample),
        *gains.placements(results), *targets.verdicts(results),
        *gains.coalescers(sample), *gains.means(sample),
        *costs.remaining(results), *costs.stalls(results),
        *costs.outcomes(sample), *costs.heuristic(sample),
        *costs.reversal(sample), *costs.compile_time(results), *suite(results),
        *configurations(results), *gains.details(sample)]
