# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's verdicts on the targets that the default is held to."""
from collections.abc import Iterator
from statistics import geometric_mean

from .document import Block, Heading, Table
from .results import (INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SLOTS, Figure,
                      Results, mean, standard_error)
from .tables import MISSING, change, share

#: The most that the default may take, as a ratio to stock.
LUA, MEAN, WORST, COMPILE_TIME = 0.97, 0.98, 1.002, 1.05
#: The share of functions that the assignment cannot handle stays below this.
UNHANDLED = 0.01


def verdict(figure: str, met: bool) -> str:
    return f"{figure}, {'met' if met else 'MISSED'}"


def at_most(ratio: float | None, limit: float) -> str:
    return MISSING if ratio is None else verdict(change(ratio), ratio <= limit)


def instruction_verdicts(results: Results, figure: Figure) -> list[str]:
    ratios = [figure(program) for program in results.programs]
    return [at_most(figure("lua"), LUA),
            at_most(mean(figure, results.groups["integer"]), MEAN),
            at_most(mean(figure, results.programs), MEAN),
            at_most(None if None in ratios else max(filter(None, ratios)),
                    WORST)]


def cycle_verdict(results: Results) -> str:
    known = results.cycles_by_placement("stock", results.programs)
    if not known:
        return MISSING
    ratio = geometric_mean(known)
    if abs(ratio - 1) < 2 * standard_error(known):
        return f"{change(ratio)}, within the noise"
    return verdict(change(ratio), ratio < 1)


def other_verdicts(results: Results) -> Iterator[list[str]]:
    if results.has_cycles and len(results.placements) > 1:
        yield ["Fewer cycles: mean of all programs and placements",
               cycle_verdict(results)]

    if ratio := results.compile_ratio(results.programs, "whole", "default"):
        yield ["At most 5% more compile time: all programs, whole compilation",
               at_most(ratio, COMPILE_TIME)]

    # The default does not look at a function without moves; biased tries all.
    name = "biased" if "biased" in results.configurations else "default"
    if len(results.perm_runs(name)) == len(results.programs):
        counts = results.outcomes(name)
        unhandled = sum(count for outcome, count in counts.items()
                        if outcome.startswith("unsupported:"))
        yield [f"Under 1% of the functions not handled, by {name}",
               verdict(share(unhandled, counts.total()),
                       unhandled < UNHANDLED * counts.total())]


def verdicts(results: Results) -> Iterator[Block]:
    if not results.data["standard"] or results.configurations[0] != "default":
        return
    figures = {metric.title: results.ratio(metric, "default", "stock")
               for metric in (OWN_INSTRUCTIONS, INSTRUCTIONS, OWN_SLOTS)
               if metric in results.metrics}
    if "refine" in results.configurations:
        figures["Own code, without filling more delay slots (refine)"] = (
            results.ratio(OWN_INSTRUCTIONS, "refine", "stock"))
    yield Heading("Targets")
    yield ("The default configuration against stock, in percent. The targets "
           "are set in executed instructions. The rows show how far a verdict "
           "depends on what is counted.")
    yield Table(
        ["counted as", "3% fewer on Lua", "2% fewer, integer mean",
         "2% fewer, mean of all", "no program worse by over 0.2%"],
        [[title, *instruction_verdicts(results, figure)]
         for title, figure in figures.items()])
    yield Table(["target", "percent"], list(other_verdicts(results)))
