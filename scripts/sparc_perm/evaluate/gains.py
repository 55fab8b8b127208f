# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's sections on what -mperm saves."""
from collections.abc import Iterator, Sequence
from statistics import geometric_mean

from . import slides
from .document import Block, Heading, Table
from .plots import Plot
from .results import (CORE_CYCLES, CYCLES, DETAILED, INSTRUCTIONS,
                      OWN_INSTRUCTIONS, OWN_SLOTS, Figure, Metric, Results,
                      mean, standard_error)
from .tables import (BASELINE_NAMES, MISSING, by_program, change, change_table,
                     changes, legend, saving, saving_plot)

#: Each configuration adds one thing to the one before it.
STEPS = {
    "greedy": "shuffle code on LLVM's own assignment",
    "refine": "registers assigned afresh",
    "refine+slots": "shuffle code in more delay slots",
    "default": "any instruction in more delay slots",
}
ONE_PLACEMENT = ("Cycles here are those of one placement, and so mostly chance "
                 "unless instruction-cache stalls are left out.")


def against_each(results: Results, metric: Metric,
                 configuration: str) -> list[Figure]:
    return [results.ratio(metric, configuration, baseline)
            for baseline in results.baselines]


def worse(results: Results, figure: Figure) -> str:
    """The programs whose figure rose by enough to show in a table."""
    texts = [(name, change(figure(name))) for name in results.programs]
    return ", ".join(f"{name} {text}" for name, text in texts
                     if text.startswith("+")) or "none"


def summary(results: Results) -> Iterator[Block]:
    group, programs = next(iter(results.groups.items()))

    def percent(metric: Metric, baseline: str) -> str:
        return change(mean(results.placed(metric, baseline), programs)) + "%"

    if results.has_cycles and mean(results.placed(CYCLES, "stock"), programs):
        cycles = ", ".join(
            f"{percent(CYCLES, baseline)} against {BASELINE_NAMES[baseline]}"
            for baseline in results.baselines)
        yield (f"Over the {group} programs, the {results.configurations[0]} "
               f"configuration changes cycles, with the library, by {cycles}. "
               "Without the instruction cache's stalls, which depend much on "
               "where the code happens to lie, they change by "
               f"{percent(CORE_CYCLES, 'stock')} against stock. The "
               "instructions executed in own code change by "
               f"{percent(OWN_INSTRUCTIONS, 'stock')} against stock, or by "
               f"{percent(OWN_SLOTS, 'stock')} if annulled delay slots are "
               "counted. Against the control, which is what the permi hardware "
               "adds, the instructions change by "
               f"{percent(OWN_INSTRUCTIONS, 'control')}.")
    if "refine" in results.configurations[1:] and (
            results.configurations[0] == "default"):
        whole, unfilled = (
            change(mean(results.ratio(OWN_INSTRUCTIONS, name, "stock"),
                        programs)) for name in ("default", "refine"))
        yield (f"Of the {whole}% against stock, {unfilled}% remains without "
               "our delay-slot filler. The filler needs no permi, and the "
               "control has it too.")


def headline(results: Results) -> Iterator[Block]:
    name = results.configurations[0]
    yield Heading(f"The {name} configuration")
    yield (f"Change in percent, {legend(results)}. An "
           "annulled delay slot is not an executed instruction, but it takes a "
           "cycle as a nop does." + (
               f" Cycles are means over {len(results.placements)} placements "
               "of the code." if len(results.placements) > 1 else ""))
    figures = {
        metric.title: [results.placed(metric, each)
                       for each in results.baselines]
        for metric in results.metrics}
    yield change_table(results, figures)
    yield saving_plot(results, f"{OWN_INSTRUCTIONS.title}: saved by -mperm", {
        f"against {baseline}": results.ratio(OWN_INSTRUCTIONS, name, baseline)
        for baseline in results.baselines})
    yield Heading("Programs that got worse", 3)
    yield Table(
        ["figure", *(f"than {BASELINE_NAMES[each]}"
                     for each in results.baselines)],
        [[title, *(worse(results, figure) for figure in row)]
         for title, row in figures.items()], text_columns=4)


def breakdown(results: Results) -> Iterator[Block]:
    names = [name for name in STEPS if name in results.configurations]
    if len(names) < 2:
        return
    yield Heading("Where the gain comes from")
    yield ("Each column adds to the one before it: "
           + "; ".join(f"{name}, {STEPS[name]}" for name in names)
           + f". Change in percent, {legend(results)}. Only "
           "the second figure needs the permi hardware.")
    for metric in (OWN_SLOTS, OWN_INSTRUCTIONS):
        if metric in results.metrics:
            yield Heading(metric.title, 3)
            yield change_table(results, {
                name: against_each(results, metric, name) for name in names})
            yield saving_plot(results, f"{metric.title}: saved against stock", {
                name: results.ratio(metric, name, "stock") for name in names})


def spread(known: Sequence[float]) -> list[str]:
    """The mean with its standard error, and the range."""
    if not known:
        return [MISSING, MISSING]
    return [f"{change(geometric_mean(known))} ± "
            f"{100 * standard_error(known):.2f}",
            f"{change(min(known))} to {change(max(known))}"]


def placements(results: Results) -> Iterator[Block]:
    if not results.has_cycles:
        return
    name = results.configurations[0]

    def cells(programs: list[str]) -> list[str]:
        return [cell for baseline in results.baselines for cell
                in spread(results.cycles_by_placement(baseline, programs))]

    yield Heading("Cycles and the placement of code")
    text = ("Merely moving code changes which functions share lines of the "
            "instruction cache, and so the cycles, by several percent. ")
    if len(results.placements) == 1:
        yield text + ("Each binary was linked in one placement only: see "
                      "--placements.")
    else:
        yield text + (
            f"So the {name} configuration was linked in "
            f"{len(results.placements)} placements. Change in cycles with the "
            "library, in percent: the mean with its standard error, and the "
            "range. Only whole objects of the program move, so the error "
            "leaves out conflicts within one file or within the library.")
        yield by_program(results, [
            title for baseline in results.baselines for title
            in (f"against {BASELINE_NAMES[baseline]}", "range")], cells)
    yield saving_plot(results, f"{CYCLES.title}: saved by -mperm", {
        f"against {baseline}": results.placed(CYCLES, baseline)
        for baseline in results.baselines})


def coalescers(results: Results) -> Iterator[Block]:
    names = [name for name in slides.COALESCERS
             if name in results.configurations]
    if not names:
        return
    yield Heading("The four coalescers, beside the slides")
    yield ("Change in executed instructions against the control, in percent: "
           "own code / with the library. Each column is that coalescer alone, "
           "with no falling back to LLVM's assignment. A poor coalescer leaves "
           "permi more to save, so a larger gain here does not mean faster "
           "code: the next section compares each with stock LLVM.")
    ours = {name: [results.ratio(metric, name, "control")
                   for metric in (OWN_INSTRUCTIONS, INSTRUCTIONS)]
            for name in names}
    table = change_table(results, ours)
    theirs = {name: slides.ratios(name) for name in names}
    columns = theirs.values()
    yield Table(table.header, [
        *table.rows,
        ["slides, mean", *(change(geometric_mean(each)) for each in columns)],
        ["slides, best program", *(change(min(each)) for each in columns)],
        ["slides, worst program", *(change(max(each)) for each in columns)],
    ], totals=[*table.totals, len(table.rows)])
    group, programs = next(iter(results.groups.items()))
    yield Plot("Instructions saved against the control, mean", names, {
        f"{group} programs, own code": [
            saving(mean(ours[name][0], programs)) for name in names],
        "slides, SPEC CPU2000": [
            saving(geometric_mean(theirs[name])) for name in names]})
    yield saving_plot(
        results, "Instructions, own code: saved against the control",
        {name: ours[name][0] for name in names})
    yield ("In run time on their FPGA, the slides report a mean gain of 0.5% "
           "(at most 2.4%) with optimal allocation, and of 2.4% (at most 7.0%) "
           "with allocation fit for a JIT compiler. The set-ups differ:")
    yield Table(["", "slides", "here"], slides.DIFFERENCES, text_columns=3)


def means(results: Results) -> Iterator[Block]:
    if len(results.configurations) < 2:
        return
    yield Heading("All configurations")
    yield (f"Mean change in percent, {legend(results)}. Stock "
           "uses the same allocator for pbqp, basic and uncoalesced, and "
           "LLVM's default for the rest. The library is built once for each "
           "flavour, in the default configuration, so only own code shows "
           "what an allocator does. " + ONE_PLACEMENT)
    names = results.configurations
    for group, programs in results.groups.items():
        yield Heading(f"The {group} programs", 3)
        yield Table(
            ["configuration", *(metric.title for metric in results.metrics)],
            [[name, *(changes(against_each(results, metric, name), programs)
                      for metric in results.metrics)] for name in names])
        yield Plot(f"{OWN_INSTRUCTIONS.title}: saved by -mperm, mean", names, {
            f"against {baseline}": [saving(mean(results.ratio(
                OWN_INSTRUCTIONS, name, baseline), programs)) for name in names]
            for baseline in results.baselines})


def details(results: Results) -> Iterator[Block]:
    if len(results.configurations) < 2:
        return
    yield Heading("Each program in each configuration")
    yield (f"Change in percent, {legend(results)}. " + ONE_PLACEMENT)
    for metric in (each for each in results.metrics if each in DETAILED):
        yield Heading(metric.title, 3)
        yield change_table(results, {
            name: against_each(results, metric, name)
            for name in results.configurations})
