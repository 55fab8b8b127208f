# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The short page of results, docs/results.md: cycles first, a number a cell."""
from collections.abc import Iterator
from statistics import geometric_mean

from ..failure import Failure
from . import slides, studies, widths
from .document import Block, Code, Heading, Markup, Table, markdown_text
from .manifest import HELD_OUT_GROUP
from .results import (CORE_CYCLES, CYCLES, INSTRUCTIONS, OWN_CORE_CYCLES,
                      OWN_INSTRUCTIONS, OWN_SIZE, Metric, Results, mean, middle,
                      standard_error)
from .tables import (BASELINE_NAMES, MISSING, change, gcc_libraries, leading,
                     listed, program_rows, share)

MEASURES = {"cycles without instruction-cache stalls": CORE_CYCLES,
            "executed instructions": INSTRUCTIONS,
            "size of own code": OWN_SIZE}
GROUPS = {
    "integer": "The integer programs are unmodified Debian sources, whose "
               "profiles guided our work on the compiler.",
    "c++": "The C++ programs are unmodified Debian sources, with libc++.",
    "numerical": "The numerical programs are our own.",
    HELD_OUT_GROUP: "The held-out programs took no part in the compiler's "
                    "design, so they are the better guide to a new program.",
}


def baselines(results: Results) -> list[str]:
    """Those that were run, from the farthest from -mperm to the nearest."""
    return [name for name in ("gcc", "stock", "control")
            if name in results.flavours]


def against(results: Results) -> list[str]:
    return [f"against {BASELINE_NAMES[name]}" for name in baselines(results)]


def introduction(results: Results) -> Iterator[Block]:
    data = results.data
    meanings = {
        "gcc": f"*GCC* is {markdown_text(data.get('gcc_compiler', ''))}.",
        "stock": f"*Stock* is {markdown_text(data['stock_compiler'])}, without "
                 "our patches.",
        "control": "The *control* is our compiler with all of its passes, but "
                   "with movs in place of permis, the two permutation "
                   "instructions. Only the change against the control is due "
                   "to the new hardware."}
    yield Heading("Results", 1)
    yield Markup(
        "This page compares the code of `clang -O2 -mperm` with that of other "
        "compilers at `-O2`, on our model of a LEON3. "
        + " ".join(meanings[name] for name in baselines(results)))
    yield ("Changes are in percent, and a negative change is a gain. Means are "
           "geometric.")


def outlier(results: Results) -> Iterator[Block]:
    """Says how much of the mean hangs on one program."""
    baseline, programs = baselines(results)[0], leading(results)[1]
    figure = results.placed(CYCLES, baseline)
    if len(programs) > 2 and (whole := mean(figure, programs)):
        best = min(programs, key=lambda name: figure(name) or 0)
        rest = mean(figure, (name for name in programs if name != best))
        yield (f"Against {BASELINE_NAMES[baseline]}, we do best on {best}. "
               f"Without it, the mean of {change(whole)}% would be "
               f"{change(rest)}%.")


def cycles(results: Results) -> Iterator[Block]:
    count = len(results.placements)

    def cells(programs: list[str]) -> Iterator[str]:
        for baseline in baselines(results):
            ratios = results.cycles_by_placement(baseline, programs)
            yield change(geometric_mean(ratios) if ratios else None)
            if count > 1:
                yield (f"{100 * standard_error(ratios):.2f}" if ratios
                       else MISSING)

    rows, totals = list[list[str]](), list[int]()
    for label, programs, is_mean in program_rows(results):
        totals += [len(rows)] * is_mean
        rows.append([label, *cells(programs)])
        if is_mean and programs == leading(results)[1]:
            totals.append(len(rows))
            rows.append([label.removesuffix("mean") + "median", *(
                cell for name in baselines(results) for cell in [
                    change(middle(results.placed(CYCLES, name), programs)),
                    *[MISSING] * (count > 1)])])

    yield Heading("Cycles")
    yield ("These are the cycles of whole runs, C library included. Cycles "
           "depend on the placement, the addresses at which the functions lie, "
           "because functions compete for the instruction cache. " + (
               f"Each change is therefore a mean over {count} placements, and "
               "its standard error follows it. A change of less than twice its "
               "error may be chance." if count > 1 else
               "Only one placement was run, so a change of a few percent may "
               "be chance."))
    yield Table(["program", *(title for each in against(results) for title
                              in [each, *["error"] * (count > 1)])],
                rows, totals=totals)
    yield from outlier(results)
    if text := " ".join(GROUPS[name] for name in results.groups
                        if name in GROUPS):
        yield text
    if lacking := [each["name"] for each in results.data["programs"]
                   if "gcc" in results.flavours
                   and "gcc" not in each.get("flavours", ["gcc"])]:
        yield ("GCC cannot read our C++ library's headers, so it did not "
               f"build {listed(lacking)}, which the suite's mean leaves out.")


def slower(results: Results) -> Iterator[Block]:
    yield Heading("Programs that got slower")
    for baseline in baselines(results):
        worse, unsure = [], []
        compared = {program: ratios for program in results.programs if (
            ratios := results.cycles_by_placement(baseline, [program]))}
        for program, ratios in compared.items():
            ratio = geometric_mean(ratios)
            if change(ratio).startswith("+"):
                worse.append(program)
                if len(ratios) > 1 and ratio - 1 < 2 * standard_error(ratios):
                    unsure.append(program)
        name = BASELINE_NAMES[baseline]
        if not worse:
            yield f"No program takes more cycles than with {name}."
            continue
        yield (f"Against {name}, the cycles rise in {len(worse)} of the "
               f"{len(compared)} programs: {listed(worse)}." + (
                   f" For {listed(unsure)}, the rise is less than twice its "
                   "error." if unsure else ""))


def other_measures(results: Results) -> Iterator[Block]:
    label, most = leading(results)
    groups = {label.removesuffix("'s"): most} | {
        group: programs for group, programs in results.groups.items()
        if not set(programs) <= set(most)}
    yield Heading("Other measures")
    yield ("Cycles without instruction-cache stalls hardly depend on the "
           "placement, but they ignore what larger code costs. Executed "
           "instructions can overstate a gain, because an annulled delay slot "
           "is not counted and still takes its cycle. Own code is the program "
           "without the libraries. Each figure is a mean.")
    yield Table(["programs", "measure", *against(results)], [
        [group, title, *(change(mean(results.placed(metric, name), programs))
                         for name in baselines(results))]
        for group, programs in groups.items()
        for title, metric in MEASURES.items()], text_columns=2)


def first_group_mean(results: Results, metric: Metric, configuration: str,
                     baseline: str) -> str:
    return change(mean(results.ratio(metric, configuration, baseline),
                       next(iter(results.groups.values()))))


def sampled(results: Results) -> Iterator[Block]:
    """The studies, which may have run on some of the programs only."""
    sample = results.sample
    blocks = [*studies.shares(sample, briefly=True),
              *studies.levels(sample, briefly=True),
              *studies.feedback(sample, briefly=True), *coalescers(sample),
              *widths.gains(sample, briefly=True),
              *widths.bound(sample, briefly=True)]
    if blocks and sample.programs != results.programs:
        blocks.insert(1, "To save time, this section and the next ones use a "
                      f"sample of the suite: {listed(sample.programs)}.")
    yield from blocks


def coalescers(results: Results) -> Iterator[Block]:
    names = [name for name in slides.COALESCERS
             if name in results.configurations]
    if not names:
        return
    yield Heading("The coalescers")
    yield Markup(
        "A [coalescer](assignment.md) assigns registers, and tries to leave "
        "few copies. Manuel Mohr's slides, which describe the original work, "
        "report the instructions that permis save under each coalescer. They "
        "use another compiler, libFirm, and the programs of SPEC CPU2000. Our "
        "figures are means over the own code of the "
        f"{markdown_text(next(iter(results.groups)))} programs, with "
        "`-mno-leon3-tune`.")
    yield Table(
        ["coalescer", "instructions against the control",
         "the same in the slides",
         "cycles without instruction-cache stalls, against stock"],
        [[name, first_group_mean(results, OWN_INSTRUCTIONS, name, "control"),
          change(geometric_mean(slides.ratios(name))),
          first_group_mean(results, OWN_CORE_CYCLES, name, "stock")]
         for name in names])
    yield ("A poor coalescer leaves more copies for permis to save. So a large "
           "gain against the control does not mean fast code, as the last "
           "column shows.")


def costs(results: Results) -> Iterator[Block]:
    data, first = results.data, results.configurations[0]
    yield Heading("Costs")
    programs = results.sample.programs
    ratios = {name: results.compile_ratio([name], "whole", first) or 0
              for name in programs}
    if ratio := results.compile_ratio(programs, "whole", first):
        worst = max(ratios, key=ratios.__getitem__)
        to_gcc = results.compile_ratio(programs, "whole", first, "gcc")
        yield Markup(
            "With `-mperm`, the time that our clang takes to compile "
            + ("all programs" if programs == results.programs else "the sample")
            + " changes by "
            f"{change(ratio)}%. The worst case is {markdown_text(worst)}, with "
            f"{change(ratios[worst])}%. "
            + f"Against GCC, it changes by {change(to_gcc)}%. " * bool(to_gcc)
            + "These are processor times from source to objects, "
            + ("each taken once" if data.get("timing_repeats") == 1
               else "our own the least of several")
            + f", on this processor: {markdown_text(data['processor'])}.")
    if runs := results.perm_runs(first, "interrupted"):
        undoing, total = (sum(run["all"][name] for run in runs)
                          for name in ("reversal_cycles", "cycles"))
        yield ("A trap must undo the permis that are still in the pipeline. "
               f"With a timer interrupt every {data['interrupt_cycles']:,} "
               f"cycles, that takes {1e6 * undoing / total:.1f} of each "
               "million cycles, over all programs.")
    excess, length = (
        sum(run["shuffles"][name] for run in results.perm_runs(first))
        for name in ("heuristic_excess", "optimal_length"))
    if (longer := share(excess, length)) != MISSING:
        yield ("The compiler finds the shortest shuffle code for each parallel "
               f"copy. The simpler heuristic would make that code {longer}% "
               "longer, over all programs.")
    yield Markup("[Measurements](measurements.md) has the speed of each pass "
                 "and the size of the hardware.")


def method(results: Results) -> Iterator[Block]:
    data = results.data
    yield Heading("Method")
    yield "This command measures the figures and writes this page:"
    yield Code(data["command"])
    yield Markup(
        f"Each of the {len(data['runs'])} runs gave the output that the "
        "program gives on the host. The cycles are those of "
        "[our model](model.md), not of hardware. Stock links libraries that "
        "were compiled without our passes, and our own builds link libraries "
        "that our passes have compiled. " + (
            "GCC compiles only the program, and uses the same libraries as "
            f"{gcc_libraries(results)}. ") * ("gcc" in baselines(results))
        + "The errors leave out conflicts in the instruction cache "
        f"{results.unplaced}.")
    yield Markup(
        "[Evaluation](evaluation.md) describes the programs and the method in "
        "full. The command also writes `report.html`, with every figure for "
        "each program.")


def summary(results: Results) -> list[Block]:
    if results.data["failures"]:
        raise Failure("an evaluation that failed has no summary")
    if results.axes:
        raise Failure("a sweep has no summary")
    if not (results.has_cycles and baselines(results)
            and results.perm_runs(results.configurations[0])):
        raise Failure("a summary needs the cycles of the perm flavour and of "
                      "another one")
    sections = (introduction, cycles, slower, other_measures, sampled, costs,
                method)
    return [block for section in sections for block in section(results)]
