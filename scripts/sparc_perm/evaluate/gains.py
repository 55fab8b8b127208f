# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's sections on what -mperm saves."""
from collections.abc import Callable, Iterator, Sequence
from statistics import geometric_mean

from . import slides
from .document import Block, Heading, Table
from .plots import Plot
from .results import (CORE_CYCLES, CYCLES, DETAILED, INSTRUCTIONS,
                      OWN_INSTRUCTIONS, OWN_SLOTS, Figure, Metric, Results,
                      mean, standard_error)
from .tables import (BASELINE_NAMES, MISSING, by_program, change, change_plot,
                     change_table, leading, percent)

#: Each configuration adds one thing to the one before it.
STEPS = {
    "greedy": "shuffle code on LLVM's own assignment",
    "refine": "registers assigned afresh",
    "refine+slots": "shuffle code in more delay slots",
    "untuned": "any instruction in more delay slots",
    "default": "the LEON3 back end",
}
SLIDES_ROWS: dict[str, Callable[[list[float]], float]] = {
    "mean": geometric_mean, "best program": min, "worst program": max}
ONE_PLACEMENT = ("Cycles here are those of one placement, and so mostly chance "
                 "unless instruction-cache stalls are left out.")


def against(results: Results) -> dict[str, str]:
    """The baselines that were run, by their title."""
    return {f"against {BASELINE_NAMES[name]}": name
            for name in results.measured_baselines}


def worse(results: Results, figure: Figure) -> list[str]:
    """Those whose figure rose by enough to show, and the largest rise."""
    ratios = {name: figure(name) for name in results.programs}
    risen = {name: ratio for name, ratio in ratios.items()
             if ratio and change(ratio).startswith("+")}
    return [", ".join(risen) or "none",
            change(max(risen.values(), default=None))]


def summary(results: Results) -> Iterator[Block]:
    group, programs = leading(results)

    def changed(metric: Metric, baseline: str) -> str:
        return change(mean(results.placed(metric, baseline), programs)) + "%"

    if results.has_cycles and mean(results.placed(CYCLES, "stock"), programs):
        cycles = ", ".join(
            f"{changed(CYCLES, baseline)} against {BASELINE_NAMES[baseline]}"
            for baseline in results.measured_baselines)
        yield (f"Over the {group} programs, the {results.configurations[0]} "
               f"configuration changes cycles, with the library, by {cycles}. "
               "Without the instruction cache's stalls, which depend much on "
               "where the code happens to lie, they change by "
               f"{changed(CORE_CYCLES, 'stock')} against stock. The "
               "instructions executed in own code change by "
               f"{changed(OWN_INSTRUCTIONS, 'stock')} against stock, or by "
               f"{changed(OWN_SLOTS, 'stock')} if annulled delay slots are "
               "counted. Against the control, which is what the permi hardware "
               "adds, the instructions change by "
               f"{changed(OWN_INSTRUCTIONS, 'control')}.")


def headline(results: Results) -> Iterator[Block]:
    name = results.configurations[0]
    yield Heading(f"The {name} configuration")
    yield ("Change in percent. An annulled delay slot is not an executed "
           "instruction, but it takes a cycle as a nop does." + (
               f" Cycles are means over {len(results.placements)} placements "
               "of the code." if len(results.placements) > 1 else ""))
    for title, baseline in against(results).items():
        yield Heading(title[0].upper() + title[1:], 3)
        yield change_table(results, {
            metric.title: results.placed(metric, baseline)
            for metric in results.metrics})
    yield change_plot(results, OWN_INSTRUCTIONS.title, {
        title: results.ratio(OWN_INSTRUCTIONS, name, baseline)
        for title, baseline in against(results).items()})
    yield Heading("Programs that got worse", 3)
    yield Table(["figure", "than", "programs", "largest change"], [
        [metric.title, BASELINE_NAMES[baseline],
         *worse(results, results.placed(metric, baseline))]
        for metric in results.metrics
        for baseline in results.measured_baselines], text_columns=3)


def breakdown(results: Results) -> Iterator[Block]:
    names = [name for name in STEPS if name in results.configurations]
    if len(names) < 2:
        return
    yield Heading("Where the gain comes from")
    yield ("Each column adds to the one before it: "
           + "; ".join(f"{name}, {STEPS[name]}" for name in names)
           + ". Change in percent. Only the change against the control needs "
           "the permi hardware.")
    for metric in (OWN_SLOTS, OWN_INSTRUCTIONS):
        for title, baseline in against(results).items():
            if metric in results.metrics:
                figures = {name: results.ratio(metric, name, baseline)
                           for name in names}
                yield Heading(f"{metric.title}, {title}", 3)
                yield change_table(results, figures)
                if baseline == "stock":
                    yield change_plot(results, f"{metric.title}, {title}",
                                      figures)


def spread(known: Sequence[float]) -> list[str]:
    """The mean, its standard error, and the two ends of the range."""
    if not known:
        return [MISSING] * 4
    return [change(geometric_mean(known)), f"{100 * standard_error(known):.2f}",
            change(min(known)), change(max(known))]


def placements(results: Results) -> Iterator[Block]:
    if not results.has_cycles:
        return
    name = results.configurations[0]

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
            "range. The error leaves out conflicts "
            f"{results.unplaced}.")
        for title, baseline in against(results).items():
            yield Heading(title[0].upper() + title[1:], 3)
            yield by_program(
                results, ["mean", "error", "least", "most"], lambda programs:
                spread(results.cycles_by_placement(baseline, programs)))
    yield change_plot(results, CYCLES.title, {
        title: results.placed(CYCLES, baseline)
        for title, baseline in against(results).items()})


def coalescers(results: Results) -> Iterator[Block]:
    names = [name for name in slides.COALESCERS
             if name in results.configurations]
    if not names:
        return
    yield Heading("The four coalescers, beside the slides")
    yield ("Change in executed instructions against the control, in percent. "
           "Each column is that coalescer alone, with no falling back to "
           "LLVM's assignment. A poor coalescer leaves permi more to save, so "
           "a larger gain here does not mean faster code: the next section "
           "compares each with stock LLVM.")
    theirs = {name: slides.ratios(name) for name in names}
    columns = theirs.values()
    for metric in (OWN_INSTRUCTIONS, INSTRUCTIONS):
        table = change_table(results, {
            name: results.ratio(metric, name, "control") for name in names})
        yield Heading(metric.title, 3)
        yield Table(table.header, [
            *table.rows, *([f"slides, {title}",
                            *(change(pick(each)) for each in columns)]
                           for title, pick in SLIDES_ROWS.items()),
        ], totals=[*table.totals, len(table.rows)])
    ours = {name: results.ratio(OWN_INSTRUCTIONS, name, "control")
            for name in names}
    group, programs = next(iter(results.groups.items()))
    yield Plot("Instructions against the control, beside the slides", names, {
        f"{group} programs, own code": [
            percent(mean(ours[name], programs)) for name in names],
        "slides, SPEC CPU2000": [
            percent(geometric_mean(theirs[name])) for name in names]})
    yield change_plot(
        results, "Instructions, own code, against the control", ours)
    yield Heading("The set-ups", 3)
    yield ("In run time on their FPGA, the slides report a mean change of "
           "−0.5% (at best −2.4%) with optimal allocation, and of −2.4% (at "
           "best −7.0%) with allocation fit for a JIT compiler. The set-ups "
           "differ:")
    yield Table(["", "slides", "here"], slides.DIFFERENCES, text_columns=3)


def means(results: Results) -> Iterator[Block]:
    if len(results.configurations) < 2:
        return
    yield Heading("All configurations")
    yield ("Mean change in percent. Stock "
           "uses the same allocator for pbqp, basic and uncoalesced, and "
           "LLVM's default for the rest. The library is built once for each "
           "flavour, and has no permis under -mno-leon3-tune unless the build "
           "has the untuned libraries. So only own code shows what an "
           "allocator does. " + ONE_PLACEMENT)
    names = results.configurations
    for group, programs in results.groups.items():
        for title, baseline in against(results).items():
            yield Heading(f"The {group} programs, {title}", 3)
            yield Table(
                ["configuration", *(each.title for each in results.metrics)],
                [[name, *(change(mean(results.ratio(metric, name, baseline),
                                      programs))
                          for metric in results.metrics)] for name in names])
        yield Plot(f"{OWN_INSTRUCTIONS.title}, {group} mean", names, {
            title: [percent(mean(results.ratio(
                OWN_INSTRUCTIONS, name, baseline), programs)) for name in names]
            for title, baseline in against(results).items()})


def details(results: Results) -> Iterator[Block]:
    if len(results.configurations) < 2:
        return
    yield Heading("Each program in each configuration")
    yield "Change in percent. " + ONE_PLACEMENT
    for metric in (each for each in results.metrics if each in DETAILED):
        for title, baseline in against(results).items():
            yield Heading(f"{metric.title}, {title}", 3)
            yield change_table(results, {
                name: results.ratio(metric, name, baseline)
                for name in results.configurations})
