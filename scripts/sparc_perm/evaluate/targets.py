# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's verdicts on the targets that the default is held to."""
from collections.abc import Iterator

from .document import Block, Heading, Table
from .results import CYCLES, OWN_SIZE, Results, mean
from .tables import MISSING, change


def ratios(results: Results) -> Iterator[tuple[str, float, float | None]]:
    """Each target, the most that it allows, and what was measured."""
    suite = results.suite
    for name, baseline, average, worst in (("GCC", "gcc", 0.95, 1.03),
                                           ("stock", "stock", 0.85, 1.0)):
        figure = results.placed(CYCLES, baseline)
        yield f"cycles against {name}, mean", average, mean(figure, suite)
        yield (f"cycles against {name}, worst program", worst,
               mean(figure, suite, max))
    yield ("size of own code against stock", 1,
           mean(results.placed(OWN_SIZE, "stock"), suite))
    if "Os" in results.settings:
        yield ("size of own code at -Os against GCC's", 1, mean(
            results.placed(OWN_SIZE, "gcc", "Os"), results.sample.suite))
    yield ("compile time against stock", 1.15,
           results.compile_ratio(results.sample.suite, "whole", "default"))


def verdicts(results: Results) -> Iterator[Block]:
    if not (results.data["standard"] and results.suite and results.has_cycles
            and results.configurations[0] == "default"):
        return
    yield Heading("Targets")
    yield "Changes of the default configuration over the suite, in percent."
    yield Table(["figure", "verdict", "at most", "measured"], [
        [title, MISSING if ratio is None else "met" if ratio <= limit
         else "MISSED", change(limit), change(ratio)]
        for title, limit, ratio in ratios(results)], text_columns=2)
