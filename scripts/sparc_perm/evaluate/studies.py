# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The sections on each part's share, on -O3 and -Os, and on profile feedback.

In brief, as the short page has them, they leave out the single programs.
"""
from collections.abc import Iterator, Mapping

from .configurations import LEVEL, PROFILE, SHARE, WITHOUT
from .document import Block, Heading, Table
from .plots import Plot
from .results import (CORE_CYCLES, CYCLES, INSTRUCTIONS, OWN_SIZE, Figure,
                      Results, mean, middle)
from .tables import change, change_table, percent

OURS = ("default", "perm")


def overall(results: Results, figures: Mapping[str, Figure],
            briefly: bool) -> Iterator[Block]:
    """A figure that no program has is left out."""
    figures = {title: figure for title, figure in figures.items()
               if any(map(figure, results.programs))}
    yield Table(["comparison", "mean", "median", "best", "worst"], [
        [title, *(change(each) for each in (
            mean(figure, results.programs), middle(figure, results.programs),
            mean(figure, results.programs, min),
            mean(figure, results.programs, max)))]
        for title, figure in figures.items()])
    if not briefly and len(results.programs) > 1:
        yield Heading("Each program", 3)
        yield change_table(results, figures)


def shares(results: Results, briefly: bool = False) -> Iterator[Block]:
    names = results.study(SHARE)
    if not names:
        return
    metric = CORE_CYCLES if results.has_cycles else INSTRUCTIONS
    others = {name.removeprefix(WITHOUT): (
        results.settings[name]["description"], (name, "perm"))
        for name in names}
    parts = len(others)
    if "control" in results.flavours:
        others["permi"] = "the new hardware", ("default", "control")
    if "stock" in results.flavours:
        others["everything"] = "the change against stock", ("default", "stock")
    figures = {part: results.between(metric, OURS, build)
               for part, (_, build) in others.items()}

    yield Heading("Each part's share")
    yield ("A part's share is the change from a build without it to the "
           "default. The parts overlap, so the shares do not add up. Only "
           "permi needs new hardware, and only the bold rows also change the "
           "libraries. The figures are " + (
               "cycles without instruction-cache stalls, in one placement"
               if results.has_cycles else "executed instructions")
           + ". The last column is the change in the size of own code.")
    yield Table(["part", "what it is", "mean", "best", "worst", "size"], [
        [part, description,
         change(mean(figures[part], results.programs)),
         change(mean(figures[part], results.programs, min)),
         change(mean(figures[part], results.programs, max)),
         change(mean(results.between(OWN_SIZE, OURS, build), results.programs))]
        for part, (description, build) in others.items()],
        text_columns=2, totals=range(parts, len(others)))
    if briefly:
        return
    figures.pop("everything", None)
    yield Plot("Each part's share", list(figures), {metric.title: [
        percent(mean(figure, results.programs))
        for figure in figures.values()]})
    if len(results.programs) > 1:
        yield Heading("Each program", 3)
        yield change_table(results, figures)


def levels(results: Results, briefly: bool = False) -> Iterator[Block]:
    names = results.study(LEVEL)
    if not names:
        return
    metric, unit = ((CYCLES, "cycles") if results.has_cycles
                    else (INSTRUCTIONS, "instructions"))
    gcc = ("default", "gcc")
    figures = {f"{unit}, our -O2 against GCC's -O2":
               results.between(metric, OURS, gcc)}
    if "O3" in names:
        figures |= {
            f"{unit}, our -O2 against GCC's -O3":
            results.between(metric, OURS, ("O3", "gcc")),
            f"{unit}, our -O3 against GCC's -O3":
            results.between(metric, ("O3", "perm"), ("O3", "gcc")),
            f"{unit}, our -O3 against our -O2":
            results.between(metric, ("O3", "perm"), OURS)}
    if "Os" in names:
        figures |= {
            "size of own code, our -Os against GCC's -Os":
            results.between(OWN_SIZE, ("Os", "perm"), ("Os", "gcc")),
            "size of own code, our -Os against our -O2":
            results.between(OWN_SIZE, ("Os", "perm"), OURS)}
    yield Heading("Other optimisation levels")
    yield "The libraries are the same at every level."
    yield from overall(results, figures, briefly)


def feedback(results: Results, briefly: bool = False) -> Iterator[Block]:
    results = results.only("can_train")
    if not (results.study(PROFILE) and results.programs):
        return
    metric, unit = ((CYCLES, "cycles") if results.has_cycles
                    else (INSTRUCTIONS, "instructions"))
    trained = ("profile", "perm")
    yield Heading("Profile feedback")
    yield ("Each program was compiled with the profile of a run on another "
           "input than the measured one. The libraries have no profile.")
    yield from overall(results, {
        f"{unit}, against no profile": results.between(metric, trained, OURS),
        "size of own code, against no profile":
        results.between(OWN_SIZE, trained, OURS)}, briefly)
