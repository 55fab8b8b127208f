# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's sections on a user's own configurations, and on a sweep."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import geometric_mean

from .document import Block, Heading, Table
from .plots import COLOURS, Plot
from .results import (CORE_CYCLES, CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS,
                      OWN_SIZE, Metric, Results, standard_error)
from .tables import (BASELINE_NAMES, MISSING, by_program, change, percent,
                     program_rows)

METRICS = {"cycles": CYCLES, "cycles less instruction-cache stalls":
           CORE_CYCLES, "instructions": INSTRUCTIONS,
           "own instructions": OWN_INSTRUCTIONS, "own size": OWN_SIZE}
SWEPT_METRICS = [CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SIZE]
FIRST_POINT = "the first point"

#: The value of each axis.
Values = tuple[str, ...]


@dataclass
class Estimate:
    """A ratio's mean over the placements, and its standard error in percent."""
    ratio: float | None = None
    error: float | None = None

    @classmethod
    def of(cls, new: Sequence[float], old: Sequence[float]) -> "Estimate":
        """From the amounts in each placement that both were run in."""
        ratios = [one / other for one, other in zip(new, old)]
        return cls(geometric_mean(ratios) if ratios else None,
                   100 * standard_error(ratios) if len(ratios) > 1 else None)

    def cells(self, with_error: bool) -> list[str]:
        error = MISSING if self.error is None else f"{self.error:.2f}"
        return [change(self.ratio), *[error] * with_error]


def has_error(results: Results, metric: Metric) -> bool:
    return metric == CYCLES and len(results.placements) > 1


def plot_of(title: str, categories: Sequence[str],
            series: Mapping[str, Sequence[Estimate]],
            axis: str = "", lines: bool = False) -> Iterator[Plot]:
    """More series than there are colours make several plots."""
    for start in range(0, len(series), len(COLOURS)):
        some = list(series.items())[start:start + len(COLOURS)]
        yield Plot(title, categories,
                   {name: [percent(each.ratio) for each in row]
                    for name, row in some}, x_title=axis, lines=lines,
                   errors={name: [each.error for each in row]
                           for name, row in some})


def users(results: Results) -> Iterator[Block]:
    first = results.configurations[0]
    names = [name for name in results.users if name != first]
    if not names:
        return
    metrics = {title: metric for title, metric in METRICS.items()
               if metric in results.metrics}

    def estimate(metric: Metric, name: str, programs: list[str]) -> Estimate:
        return Estimate.of(*(results.amounts(metric, each, "perm", programs)
                             for each in (name, first)))

    yield Heading(f"Your configurations against {first}")
    yield ("Change in percent, with -mperm on both sides. Cycles and "
           "instructions include the library, which is the same on both sides. "
           + noise(results))
    for name in names:
        yield Heading(name, 3)
        yield by_program(
            results, [each for title, metric in metrics.items() for each
                      in [title, *["error"] * has_error(results, metric)]],
            lambda programs: [
                cell for metric in metrics.values() for cell in estimate(
                    metric, name, programs).cells(has_error(results, metric))])
    rows = program_rows(results)
    for metric in (CYCLES, OWN_INSTRUCTIONS):
        if metric in results.metrics:
            yield from plot_of(
                f"{metric.title}, against {first}", [row[0] for row in rows],
                {name: [estimate(metric, name, row[1]) for row in rows]
                 for name in names})


def noise(results: Results) -> str:
    if not results.has_cycles:
        return ""
    if len(results.placements) == 1:
        return ("Only one placement of the code was run, so a change in cycles "
                "of a few percent may be chance: see --placements.")
    return (f"Cycles are means over {len(results.placements)} placements of "
            "the code. An error, or an error bar, is one standard error.")


def shown(value: str) -> str:
    return value or "(none)"


class Sweep:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.names: list[str] = [axis["name"] for axis in results.axes]
        runs: dict[Values, list[object]] = {values: [] for values in product(
            *(axis["values"] for axis in results.axes))}
        for run in results.data["runs"]:
            runs[tuple(run["point"][name] for name in self.names)].append(run)
        self.points = {values: Results(results.data | {"runs": some})
                       for values, some in runs.items()}
        self.references = [*results.measured_baselines, FIRST_POINT]
        self.metrics = [each for each in SWEPT_METRICS
                        if each in results.metrics]
        #: The one whose changes are shown.
        self.flavour = next((name for name in ("perm", "control", "stock")
                             if name in results.flavours), "gcc")
        if self.flavour in self.references:
            self.references.remove(self.flavour)

    def estimate(self, metric: Metric, values: Values, configuration: str,
                 reference: str, programs: Sequence[str]) -> Estimate:
        here = self.points[values]
        there, flavour = ((next(iter(self.points.values())), self.flavour)
                          if reference == FIRST_POINT else (here, reference))
        return Estimate.of(
            here.amounts(metric, configuration, self.flavour, programs),
            there.amounts(metric, configuration, flavour, programs))

    def table(self, metric: Metric, configuration: str,
              means_only: bool = False) -> Table:
        with_error = has_error(self.results, metric)
        rows, totals = list[list[str]](), list[int]()
        for values, (label, programs, is_mean) in product(
                self.points, self.rows(means_only)):
            amounts = self.points[values].amounts(metric, configuration,
                                                  self.flavour, programs)
            totals += [len(rows)] * (is_mean and not means_only)
            rows.append([
                *map(shown, values), label,
                f"{geometric_mean(amounts):,.0f}" if amounts else MISSING,
                *(cell for reference in self.references for cell
                  in self.estimate(metric, values, configuration, reference,
                                   programs).cells(with_error))])
        return Table(
            [*self.names, "program", metric.counter,
             *(title for reference in self.references for title
               in [against(reference), *["error"] * with_error])],
            rows, len(self.names) + 1, totals)

    def rows(self, means_only: bool) -> list[tuple[str, list[str], bool]]:
        """A program that is alone in its group stands for the group's mean."""
        groups = list(self.results.groups.values())
        return [row for row in program_rows(self.results)
                if not means_only or row[2] or row[1] in groups]

    def plots(self, metric: Metric, reference: str) -> Iterator[Plot]:
        """Along the first axis, with a line for each of all else."""
        results = self.results
        first, *others = results.axes
        lines = list(product(results.configurations,
                             *(axis["values"] for axis in others)))
        rows = self.rows(len(lines) * len(self.rows(False)) > len(COLOURS))
        series = {}
        for (configuration, *rest), (label, programs, _) in product(
                lines, rows):
            words = [configuration] * (len(results.configurations) > 1)
            words += [f"{name}: {shown(value)}"
                      for name, value in zip(self.names[1:], rest)]
            words += [label] * (len(rows) > 1 or not words)
            series["; ".join(words)] = [
                self.estimate(metric, (value, *rest), configuration, reference,
                              programs) for value in first["values"]]
        yield from plot_of(
            f"{metric.title}, {against(reference)}",
            list(map(shown, first["values"])), series, first["name"],
            lines=all(value.isdecimal() for value in first["values"]))


def against(reference: str) -> str:
    return f"against {BASELINE_NAMES.get(reference, reference)}"


def sweep(results: Results) -> Iterator[Block]:
    found = Sweep(results)
    yield Heading("The sweep")
    yield Table(["axis", "pattern", "values", "given to"], [
        [axis["name"], axis["pattern"], " | ".join(map(shown, axis["values"])),
         ", ".join(axis["receivers"])] for axis in results.axes], 4)
    yield (f"A point is one combination of these values. Each row has a count "
           f"of the {found.flavour} flavour, and its changes in percent: "
           "against the other flavours at the same point, and against itself "
           "at the first point. A compiler's option does not reach the "
           "libraries. " + noise(results))
    for metric in found.metrics:
        yield Heading(metric.title)
        for reference in found.references:
            yield from found.plots(metric, reference)
        for configuration in results.configurations:
            yield Heading(configuration, 3)
            yield found.table(metric, configuration)
