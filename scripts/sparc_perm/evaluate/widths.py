# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The sections on what permutation hardware of each width is worth."""
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

from . import slides
from .configurations import WIDTH
from .document import Block, Heading, Table
from .measure import Record
from .plots import Plot
from .results import CORE_CYCLES, Figure, Results, mean
from .tables import change, change_table, listed, percent, share

BOUNDS = {"any_permutation": "a permutation of any width in one cycle, at most",
          "two_movs": "an instruction of two independent movs, at most",
          "every_copy": "no cost for any mov or permi"}


class Widths:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.luts: dict[int, int] = {
            each["width"]: each["luts"] for each in results.data["synthesis"]}
        #: By coalescer and width, against the coalescer's control.
        self.figures: dict[str, dict[int, Figure]] = {}
        for name in results.study(WIDTH):
            setting = results.settings[name]
            base, width = setting["base"], setting["width"]
            self.figures.setdefault(base, {})[width] = results.between(
                CORE_CYCLES, (name, "perm"), (base, "control"))
        self.means = {
            base: {width: mean(figure, results.programs)
                   for width, figure in row.items()}
            for base, row in self.figures.items()}

    def area(self, width: int) -> float:
        """Of a system with the unit, as a ratio to one without."""
        return 1 + self.luts[width] / slides.SYSTEM_LUTS

    def pays(self, width: int, ratio: float | None) -> bool:
        return ratio is not None and ratio * self.area(width) < 1


def verdict(found: Widths) -> Iterator[Block]:
    results, default = found.results, found.means["default"]
    if not all(all(row.values()) for row in found.means.values()):
        return
    paying = {base: widths for base, row in found.means.items()
              if (widths := [str(width) for width, ratio in row.items()
                             if found.pays(width, ratio)])}
    others = [base for base in found.means if base not in paying]
    text = ("We say that the hardware pays where it makes the programs faster "
            "by a larger share than it makes the system larger. ")
    if paying:
        text += "It pays " + "; ".join(
            f"under {base} at width {listed(widths)}"
            for base, widths in paying.items()) + ". "
    if others:
        text += f"At no width does it pay under {listed(others)}. "
    width = min(default, key=lambda each: default[each] or 1)
    figure = found.figures["default"][width]
    program = min(results.programs, key=lambda name: figure(name) or 1)
    yield (text + f"The default compiler does best at width {width}, where "
           f"{percent(found.area(width)):.1f}% more LUTs change the cycles by "
           f"{change(default[width])}%, and by {change(figure(program))}% in "
           f"the best program, {program}.")

    ratio, base, width = min((ratio or 1, base, width)
                             for base, row in found.means.items()
                             for width, ratio in row.items())
    if base != "default" and (ahead := mean(results.between(
            CORE_CYCLES, (f"{base}-width-{width}", "perm"),
            ("default", "control")), results.programs)):
        yield (f"The hardware gains most under {base}, with {change(ratio)}%. "
               f"That build takes {abs(100 * (ahead - 1)):.1f}% "
               f"{'more' if ahead > 1 else 'fewer'} cycles than the default "
               "compiler takes without the hardware"
               + ", so a better compiler is worth more." * (ahead > 1)
               + "." * (ahead <= 1))


def gains(results: Results, briefly: bool = False) -> Iterator[Block]:
    if not results.study(WIDTH):
        return
    found = Widths(results)
    widths = list(found.luts)
    yield Heading("What the hardware is worth")
    yield ("The width is the most registers that one permi names, so width 2 "
           "is a swap. The first rows give the size of the permutation unit in "
           "an FPGA's look-up tables (LUTs), as Yosys estimates it. They leave "
           "out the changes to the core, and the percentage is of the "
           f"{slides.SYSTEM_LUTS:,} LUTs of the LEON3 system in Mohr's slides. "
           "The other rows give the cycles without instruction-cache stalls "
           "against each coalescer's own control. The libraries have no permis "
           "here.")
    yield Table(["figure", *(f"width {width}" for width in widths)], [
        ["LUTs", *(f"{found.luts[width]:,}" for width in widths)],
        ["% more LUTs", *(f"{percent(found.area(width)):.1f}"
                          for width in widths)],
        *([f"cycles, {base}", *(change(row[width]) for width in widths)]
          for base, row in found.means.items())])
    yield from verdict(found)
    if briefly:
        return
    yield Plot("Cycles against LUTs, for widths "
               f"{widths[0]} to {widths[-1]}", list(map(str, widths)),
               {base: [percent(row[width]) for width in widths]
                for base, row in found.means.items()},
               x_title="LUTs of the permutation unit; the width is above",
               lines=True, positions=[found.luts[width] for width in widths])
    for base, row in found.figures.items():
        yield Heading(base, 3)
        yield change_table(results, {f"width {width}": figure
                                     for width, figure in row.items()})


def bound(results: Results, briefly: bool = False) -> Iterator[Block]:
    accounts: list[Record] = [run["bound"] for run
                              in results.perm_runs("default") if "bound" in run]
    if not accounts or len(accounts) < len(results.programs):
        return

    def part(count: Callable[[Record], Any]) -> float:
        return fmean(count(each) / each["cycles"] for each in accounts)

    first = accounts[0]
    classes = sorted((
        (part(lambda each: each["classes"][index]["moves"]), kind["name"],
         kind["description"]) for index, kind in enumerate(first["classes"])),
        reverse=True)
    yield Heading("What other hardware could add")
    yield ("This is the change in cycles beyond the default, if each saved "
           "instruction saves one cycle and the registers stay as they are "
           "assigned. A permi of more than five registers has no encoding, so "
           "its figure is an estimate from the copies that ran. These means "
           "are arithmetic.")
    yield Table(["hardware", "change"], [
        *([f"a permi of width {estimate['width']}, estimated", change(
            1 - part(lambda each: each["width_estimates"][index]["saved"]))]
          for index, estimate in enumerate(first["width_estimates"])),
        *([title, change(1 - part(lambda each: each["bounds"][name]))]
          for name, title in BOUNDS.items())])
    total = share(part(lambda each: each["moves"]), 1)
    if briefly:
        yield (f"The movs that remain take {total}% of the cycles. The largest "
               "kinds are " + listed([
                   f"{name.replace('_', ' ')} ({share(size, 1)}%)"
                   for size, name, _ in classes[:3]]) + ".")
        return
    yield Heading("Why movs remain", 3)
    yield Table(["kind", "what it is", "% of the cycles"], [
        *([name.replace("_", " "), description, share(size, 1)]
          for size, name, description in classes), ["all", "", total]],
        text_columns=2, totals=[len(classes)])
