# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Reads a results file, and answers the questions that the tables ask."""
import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import geometric_mean, median, stdev

from ..failure import Failure
from .experiment import VERSION
from .measure import Record

#: A figure of one program, or None if a run that it needs is missing.
Figure = Callable[[str], float | None]
#: A configuration and a flavour.
Build = tuple[str, str]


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


def mean(figure: Figure, programs: Iterable[str],
         average: Callable[[list[float]], float] = geometric_mean,
         ) -> float | None:
    """None if one has no figure: to leave out a failure would flatter it."""
    values = [figure(program) for program in programs]
    known = [value for value in values if value is not None]
    return average(known) if 0 < len(known) == len(values) else None


def middle(figure: Figure, programs: Iterable[str]) -> float | None:
    return mean(figure, programs, median)


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / math.sqrt(len(values))


class Results:
    def __init__(self, data: Record) -> None:
        self.data = data
        self.programs: list[str] = [each["name"] for each in data["programs"]]
        self.settings: dict[str, Record] = {
            each["name"]: each for each in data["configurations"]}
        #: Those of no study. They ran in every flavour.
        self.configurations = self.study("")
        #: The programs of the suite that every compiler built.
        self.suite: list[str] = [
            each["name"] for each in data["programs"] if each.get("in_suite")
            and ("gcc" in each["flavours"] or not data["gcc_compiler"])]
        self.groups: dict[str, list[str]] = {}
        for program in data["programs"]:
            self.groups.setdefault(program["group"], []).append(program["name"])
        self.runs = {
            (run["program"], run["configuration"], run["flavour"],
             run["condition"]): run for run in data["runs"]}
        #: The conditions that differ only in where the code lies.
        self.placements = ["plain", *(
            f"placement {index + 1}" for index in range(data["placements"]))]
        #: The conflicts in the instruction cache that no placement changes.
        self.unplaced = "within one of the program's files" + (
            "" if data.get("libraries_move") else " or within the library")
        self.baselines = ["stock", "control"] + ["gcc"] * bool(
            data.get("gcc_compiler"))
        self.flavours: set[str] = {run["flavour"] for run in data["runs"]}
        self.measured_baselines = [name for name in self.baselines
                                   if name in self.flavours]
        #: The configurations from a user's file.
        self.users: list[str] = [each["name"] for each in data["configurations"]
                                 if each.get("user")]
        #: Of a sweep. Its points are each read as Results of their own.
        self.axes: list[Record] = data.get("sweep", [])
        self.has_cycles: bool = data["engine"] == "pipeline"
        self.metrics = [metric for metric in METRICS
                        if self.has_cycles or not metric.needs_pipeline]

    def study(self, name: str) -> list[str]:
        """Its configurations."""
        return [each["name"] for each in self.settings.values()
                if each.get("study", "") == name]

    def only(self, field: str) -> "Results":
        """Of the programs whose record has that field set, or lacks it."""
        programs = [each for each in self.data["programs"]
                    if each.get(field, True)]
        names = {each["name"] for each in programs}
        return Results(self.data | {"programs": programs, "runs": [
            run for run in self.data["runs"] if run["program"] in names]})

    @cached_property
    def sample(self) -> "Results":
        """Of the programs that ran in every configuration."""
        return self.only("in_sample")

    def run(self, program: str, configuration: str, flavour: str,
            condition: str = "plain") -> Record | None:
        first = self.configurations[0]
        if flavour == "gcc" and (self.settings[configuration].get("level")
                                 == self.settings[first].get("level")):
            configuration = first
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

    def placements_of(self, configuration: str) -> list[str]:
        everywhere = (self.axes or configuration == self.configurations[0]
                      or self.settings[configuration].get("placed"))
        return self.placements if everywhere else ["plain"]

    def placed(self, metric: Metric, baseline: str,
               configuration: str | None = None) -> Figure:
        """A ratio averaged over the placements; by default, of the first."""
        name = configuration or self.configurations[0]
        return self.between(metric, (name, "perm"), (name, baseline))

    def between(self, metric: Metric, new: Build, old: Build) -> Figure:
        """A ratio averaged over the placements that both builds ran in."""
        placements = min(self.placements_of(new[0]), self.placements_of(old[0]),
                         key=len)

        def figure(program: str) -> float | None:
            def ratio(placement: str) -> float | None:
                one, other = (self.run(program, *build, placement)
                              for build in (new, old))
                if not one or not other:
                    return None
                return metric.of(one) / metric.of(other)
            return mean(ratio, placements)
        return figure

    def amounts(self, metric: Metric, configuration: str, flavour: str,
                programs: Sequence[str]) -> list[float]:
        """The programs' mean in each placement; none if a run is missing."""
        found = []
        for placement in self.placements_of(configuration):
            runs = [run for program in programs if (
                run := self.run(program, configuration, flavour, placement))]
            if len(runs) < len(programs):
                return []
            found.append(geometric_mean(map(metric.of, runs)))
        return found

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
                      variant: str, baseline: str = "stock") -> float | None:
        new, old = (self.compile_seconds(programs, part, name)
                    for name in (variant, baseline))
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
