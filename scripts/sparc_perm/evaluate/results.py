# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Reads a results file, and answers the questions that the tables ask."""
import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, stdev

from ..failure import Failure
from .experiment import VERSION
from .measure import Record

#: A figure of one program, or None if a run that it needs is missing.
Figure = Callable[[str], float | None]


@dataclass(frozen=True)
class Metric:
    title: str
    scope: str
    counter: str
    plus: str = ""
    minus: str = ""
    needs_pipeline: bool = False

    def of(self, run: Record) -> int:
        counts: dict[str, int] = run[self.scope]
        return (counts[self.counter] + counts.get(self.plus, 0)
                - counts.get(self.minus, 0))


OWN_INSTRUCTIONS = Metric("Instructions, own code", "own", "instructions")
OWN_SLOTS = Metric("Instructions and annulled slots, own code", "own",
                   "instructions", plus="annulled", needs_pipeline=True)
INSTRUCTIONS = Metric("Instructions, with the library", "all", "instructions")
OWN_CYCLES = Metric("Cycles, own code", "own", "cycles", needs_pipeline=True)
CYCLES = Metric("Cycles, with the library", "all", "cycles",
                needs_pipeline=True)
CORE_CYCLES = Metric("Cycles less instruction-cache stalls, with the library",
                     "all", "cycles", minus="icache_stalls",
                     needs_pipeline=True)
OWN_CORE_CYCLES = Metric("Cycles less instruction-cache stalls, own code",
                         "own", "cycles", minus="icache_stalls",
                         needs_pipeline=True)
OWN_SIZE = Metric("Code size, own code", "own", "size")
SIZE = Metric("Code size, with the library", "all", "size")
METRICS = [CYCLES, CORE_CYCLES, OWN_CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS,
           OWN_SLOTS, OWN_SIZE, SIZE]
#: Those that are tabulated for each program in each configuration.
DETAILED = [CYCLES, CORE_CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SIZE]


def mean(figure: Figure, programs: Iterable[str]) -> float | None:
    """The geometric mean. Leaving a failed program out would flatter it."""
    values = [figure(program) for program in programs]
    known = [value for value in values if value is not None]
    return geometric_mean(known) if len(known) == len(values) else None


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values))


class Results:
    def __init__(self, data: Record) -> None:
        self.data = data
        self.programs: list[str] = [each["name"] for each in data["programs"]]
        self.configurations: list[str] = [
            each["name"] for each in data["configurations"]]
        self.groups: dict[str, list[str]] = {}
        for program in data["programs"]:
            self.groups.setdefault(program["group"], []).append(program["name"])
        self.runs = {
            (run["program"], run["configuration"], run["flavour"],
             run["condition"]): run for run in data["runs"]}
        #: The conditions that differ only in where the code lies.
        self.placements = ["plain", *(
            f"placement {index + 1}" for index in range(data["placements"]))]
        self.baselines = ["stock", "control"] + ["gcc"] * bool(
            data.get("gcc_compiler"))
        self.has_cycles: bool = data["engine"] == "pipeline"
        self.metrics = [metric for metric in METRICS
                        if self.has_cycles or not metric.needs_pipeline]

    def run(self, program: str, configuration: str, flavour: str,
            condition: str = "plain") -> Record | None:
        if flavour == "gcc":
            configuration = self.configurations[0]
        return self.runs.get((program, configuration, flavour, condition))

    def perm_runs(self, configuration: str,
                  condition: str = "plain") -> list[Record]:
        runs = (self.run(program, configuration, "perm", condition)
                for program in self.programs)
        return [run for run in runs if run]

    def ratio(self, metric: Metric, configuration: str, baseline: str,
              condition: str = "plain") -> Figure:
        """Of the perm flavour to another, under the same condition."""
        def figure(program: str) -> float | None:
            new = self.run(program, configuration, "perm", condition)
            old = self.run(program, configuration, baseline, condition)
            return metric.of(new) / metric.of(old) if new and old else None
        return figure

    def placed(self, metric: Metric, baseline: str) -> Figure:
        """The first configuration's ratio, averaged over all placements."""
        def figure(program: str) -> float | None:
            return mean(lambda placement: self.ratio(
                metric, self.configurations[0], baseline, placement)(program),
                self.placements)
        return figure

    def cycles_by_placement(self, baseline: str,
                            programs: Sequence[str]) -> list[float]:
        """The first configuration's mean ratios; none if a run is missing."""
        ratios = [mean(self.ratio(CYCLES, self.configurations[0], baseline,
                                  placement), programs)
                  for placement in self.placements]
        return [] if None in ratios else list(filter(None, ratios))

    def compile_seconds(self, programs: Sequence[str], part: str,
                        variant: str) -> float | None:
        """As measured, for a "whole" compilation or the "back_end"."""
        times = [(each["compile_seconds"] or {}).get(part, {}).get(variant)
                 for each in self.data["programs"] if each["name"] in programs]
        return None if None in times else float(sum(times))

    def compile_ratio(self, programs: Sequence[str], part: str,
                      variant: str) -> float | None:
        new, old = (self.compile_seconds(programs, part, name)
                    for name in (variant, "stock"))
        return new / old if new and old else None

    def outcomes(self, configuration: str) -> Counter[str]:
        """The functions of all programs, by what the assignment did."""
        return sum((Counter(run["shuffles"]["outcomes"])
                    for run in self.perm_runs(configuration)), Counter())


def load(path: Path) -> Results:
    try:
        data = json.loads(path.read_bytes())
        if data["version"] != VERSION:
            raise Failure(f"{path} has version {data['version']!r}; this "
                          f"program reads version {VERSION}")
        return Results(data)
    except (ValueError, LookupError, TypeError, AttributeError,
            RecursionError) as error:
        raise Failure(f"{path} is not a results file: {error!r}") from None
