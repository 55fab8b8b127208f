# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The report's sections on what remains, and on what it all costs."""
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from .document import Block, Heading, Table
from .measure import Record
from .plots import Plot
from .results import Results, mean
from .tables import MISSING, by_program, change, program_rows, share
from .timing import REPEATS

KINDS = {"movs": ["moves"], "permis": ["permi5", "permi23"], "nops": ["nops"]}
ORIGINS = {"call": "call arguments", "edge": "block edges", "return": "returns",
           "other": "other"}
PARTS = {"whole": "whole", "back_end": "back end"}
OUTCOMES = {"assigned": "assigned", "optimal": "optimal", "kept": "kept",
            "unsupported": "not handled"}


def executed_share(results: Results, programs: Sequence[str], name: str,
                   flavour: str, kind: str) -> float | None:
    runs = [results.run(program, name, flavour) for program in programs]
    own = [run["own"] for run in runs if run]
    if len(own) < len(runs):
        return None
    return fmean(100 * sum(counts[counter] for counter in KINDS[kind])
                 / counts["instructions"] for counts in own)


def bound(results: Results) -> Iterator[Block]:
    name = results.configurations[0]

    def origin_share(programs: Sequence[str], origin: str) -> str:
        runs = [run for run in results.perm_runs(name)
                if run["program"] in programs]
        if len(runs) < len(programs):
            return MISSING
        return share(fmean(run["shuffles"]["executed_by_origin"].get(origin, 0)
                           / run["own"]["instructions"] for run in runs), 1)

    def without_shuffles(program: str) -> float | None:
        new, old = (results.run(program, name, flavour)
                    for flavour in ("perm", "stock"))
        if not new or not old:
            return None
        left = new["own"]["instructions"] - sum(
            new["own"][counter] for counter in KINDS["movs"] + KINDS["permis"])
        return float(left / old["own"]["instructions"])

    yield Heading("By origin", 3)
    yield ("The shuffle code that remains, by its origin, in the same unit. "
           "The bound is the change against stock if no mov and no permi were "
           "executed at all. No assignment reaches it: arguments have fixed "
           "registers, and a mov in a delay slot would leave a nop.")
    yield by_program(results, [*ORIGINS.values(), "bound"], lambda programs: [
        *(origin_share(programs, origin) for origin in ORIGINS),
        change(mean(without_shuffles, programs))])


def remaining(results: Results) -> Iterator[Block]:
    columns = [("stock", "movs"), ("control", "movs"), ("perm", "movs"),
               ("perm", "permis"), ("stock", "nops"), ("perm", "nops")]
    header = [f"{kind}, {flavour}" for flavour, kind in columns]

    def cells(programs: Sequence[str], name: str) -> list[str]:
        values = (executed_share(results, programs, name, *column)
                  for column in columns)
        return [MISSING if value is None else f"{value:.2f}"
                for value in values]

    first = results.configurations[0]
    yield Heading("The moves that remain")
    yield ("Percent of the instructions executed in own code, in the "
           f"{first} configuration. A mov copies a register, not a constant. "
           "These means are arithmetic.")
    yield by_program(results, header, lambda programs: cells(programs, first))
    rows = program_rows(results)
    yield Plot(
        "Share of the instructions executed in own code",
        [label for label, _, _ in rows],
        {title: [executed_share(results, programs, first, *column)
                 for _, programs, _ in rows]
         for title, column in zip(header[:4], columns)},
        y_title="% of the instructions")
    yield from bound(results)
    if len(results.configurations) > 1:
        group, programs = next(iter(results.sample.groups.items()))
        yield Heading("By configuration", 3)
        yield f"The first table's figures, over the {group} programs:"
        yield Table(["configuration", *header], [
            [name, *cells(programs, name)] for name in results.configurations])


def stalls(results: Results) -> Iterator[Block]:
    first = results.configurations[0]
    runs = [run for program in results.programs
            for flavour in (*results.baselines, "perm")
            if (run := results.run(program, first, flavour))]
    # An older results file has no such field.
    if not (results.has_cycles and runs and "stalls" in runs[0]["all"]):
        return
    yield Heading("Stalls")
    yield ("The cycles in which no instruction completes, by their cause, as a "
           f"percentage of all cycles. They are those of the {first} "
           "configuration in one placement, with the library.")
    causes = list(runs[0]["all"]["stalls"])
    yield Table(["program", "flavour", *causes], [
        [run["program"], run["flavour"],
         *(share(run["all"]["stalls"][cause], run["all"]["cycles"])
           for cause in causes)] for run in runs], text_columns=2)


def summed(runs: Sequence[Record], part: str, field: str) -> int:
    return sum(run[part][field] for run in runs)


def heuristic(results: Results) -> Iterator[Block]:
    def row(name: str, runs: list[Record]) -> list[str]:
        def total(field: str) -> int:
            return summed(runs, "shuffles", field)

        return [name, f"{total('graphs'):,}", f"{total('heuristic_misses'):,}",
                str(max(run["shuffles"]["heuristic_worst"] for run in runs)),
                share(total("heuristic_excess"), total("optimal_length"), 3),
                share(total("heuristic_executed_excess"),
                      total("executed_length"), 3),
                share(total("heuristic_executed_excess"),
                      summed(runs, "own", "instructions"), 4)]

    yield Heading("The heuristic against the optimum")
    yield ("How much longer the shuffle code would be with the heuristic copy "
           "set, over the own code of all programs. The slides find under "
           "0.24% more instructions.")
    yield Table(
        ["configuration", "graphs", "graphs missed", "worst miss",
         "% more shuffle instructions", "% more of them executed",
         "% more of all executed"],
        [row(name, runs) for name in results.configurations
         if (runs := results.perm_runs(name))])
    if unweighted := sum(summed(results.perm_runs(name), "shuffles",
                                "unweighted_graphs")
                         for name in results.configurations):
        yield (f"{unweighted:,} of these graphs count as never executed, since "
               "inline assembly or alignment hides their addresses.")


def outcomes(results: Results) -> Iterator[Block]:
    def cells(name: str, kind: str) -> list[str]:
        def of_kind(counts: Mapping[str, int]) -> int:
            return sum(count for outcome, count in counts.items()
                       if outcome.partition(":")[0] == kind)

        counts = results.outcomes(name)
        executed = fmean(of_kind(run["shuffles"]["executed_by_outcome"])
                         / run["own"]["instructions"]
                         for run in results.perm_runs(name))
        return [f"{of_kind(counts):,}",
                share(of_kind(counts), counts.total(), 1),
                share(executed, 1, 1)]

    rows, reasons = [], Counter[str]()
    for name in results.configurations:
        counts = results.outcomes(name)
        if set(counts) <= {"kept"}:
            continue
        reasons |= Counter({
            outcome.partition(":")[2]: count for outcome, count
            in counts.items() if outcome.startswith("unsupported:")})
        rows += [[name, title, *cells(name, kind)]
                 for kind, title in OUTCOMES.items()]
    if not rows:
        return
    yield Heading("What the SSA assignment did")
    yield ("Functions in the own code of all programs, and their share of a "
           "program's executed instructions, on average. "
           "Optimal: ilp proved, within its budget, "
           "that no assignment has fewer copies by estimated frequency; "
           "functions with nothing to coalesce are among these. Where the "
           "budget ends, it keeps what recolor found. Kept: LLVM's assignment "
           "stayed, since it has no move or ours was estimated to be no "
           "cheaper.")
    yield Table(["configuration", "outcome", "functions", "% of the functions",
                 "% of the instructions"], rows, text_columns=2)
    if reasons:
        yield "Why functions were not handled: " + ", ".join(
            f"{reason} ({count})"
            for reason, count in reasons.most_common()) + "."


def reversal(results: Results) -> Iterator[Block]:
    def row(name: str, condition: str, runs: list[Record]) -> list[str]:
        def per_million(*some: Record) -> float:
            return (1e6 * summed(some, "all", "reversal_cycles")
                    / summed(some, "all", "cycles"))

        worst = max(runs, key=per_million)
        return [name, "on" if condition == "interrupted" else "off",
                worst["program"], f"{summed(runs, 'all', 'traps'):,}",
                f"{summed(runs, 'all', 'reverted'):,}",
                f"{per_million(*runs):.2f}", f"{per_million(worst):.2f}"]

    if not results.has_cycles:
        return
    yield Heading("Reversal")
    if flags := results.data["simulator_flags"]:
        yield f"Every run, with this timer on or off, had {' '.join(flags)}."
    yield ("A trap undoes the permis that are in the pipeline. Summed over all "
           "programs, with the library. With the timer off, the traps are "
           "window overflows and underflows. The timer interrupts every "
           f"{results.data['interrupt_cycles']:,} cycles, as 1 kHz does at "
           "80 MHz.")
    yield Table(
        ["configuration", "timer", "worst program", "traps", "permis undone",
         "reversal cycles per million", "in the worst program"],
        [row(name, condition, runs) for name in results.configurations
         for condition in ("plain", "interrupted")
         if (runs := results.perm_runs(name, condition))], text_columns=3)


def compile_time(results: Results) -> Iterator[Block]:
    timed = [program["name"] for program in results.data["programs"]
             if program["compile_seconds"]]
    if not timed:
        return
    columns = {f"{name}, {title}, {'s' if name == 'stock' else '%'}":
               (part, name) for part, title in PARTS.items()
               for name in ("stock", "gcc", *results.configurations)
               if any(results.compile_seconds([program], part, name)
                      for program in timed)}

    def cell(programs: list[str], part: str, name: str) -> str:
        if name == "stock":
            return f"{results.compile_seconds(programs, part, name):.1f}"
        return change(results.compile_ratio(programs, part, name))

    def row(label: str, programs: list[str]) -> list[str]:
        return [label, *(cell(programs, *each) for each in columns.values())]

    yield Heading("Compile time")
    yield ("Processor time of our clang without -mperm, here called stock, and "
           "the change with -mperm in percent. A whole compilation goes from "
           "source to object, and the back end from optimised bitcode. "
           "A file's "
           f"time is the least of {results.data.get('timing_repeats', REPEATS)}"
           ". ilp is timed in its one build, with -mperm-stats. "
           + "So is GCC, whose column is its change against stock. "
           * ("gcc" in results.flavours) +
           f"Measured on: {results.data['processor']}. The slides add 0.5% to "
           "their back end, for shuffle code alone, as greedy does here.")
    yield Table(["program", *columns],
                [*(row(name, [name]) for name in timed), row("all", timed)],
                totals=[len(timed)])
