# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The shapes of table and plot that the report's sections share."""
from collections.abc import Callable, Mapping, Sequence

from .document import Table
from .plots import Plot
from .results import Figure, Results, mean

MISSING = "–"
SUITE_MEAN = "suite mean"
BASELINE_NAMES = {"stock": "stock", "control": "the control", "gcc": "GCC"}


def change(ratio: float | None) -> str:
    if ratio is None:
        return MISSING
    text = f"{100 * (ratio - 1):+.2f}"
    return "0.00" if float(text) == 0 else text.replace("-", "−")


def gcc_libraries(results: Results) -> str:
    """The flavour whose libraries GCC's objects were linked with."""
    return BASELINE_NAMES[results.data.get("gcc_libraries", "stock")]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def share(part: float, whole: float, digits: int = 2) -> str:
    return f"{100 * part / whole:.{digits}f}" if whole else MISSING


def program_rows(results: Results) -> list[tuple[str, list[str], bool]]:
    """Each program, then each group's mean: label, programs, is a mean."""
    rows = []
    spanned = [programs for programs in results.groups.values()
               if set(programs) & set(results.suite)]
    for group, programs in results.groups.items():
        rows += [(program, [program], False) for program in programs]
        if len(programs) > 1:
            rows.append((f"{group} mean", programs, True))
        if len(spanned) > 1 and programs is spanned[-1]:
            rows.append((SUITE_MEAN, results.suite, True))
    return rows


def leading(results: Results) -> tuple[str, list[str]]:
    """The programs of the mean that matters most, with a word for them."""
    group, programs = next(iter(results.groups.items()))
    if set(programs) < set(results.suite):
        return "suite's", results.suite
    return group, programs


def by_program(results: Results, header: Sequence[str],
               cells: Callable[[list[str]], Sequence[str]]) -> Table:
    rows = program_rows(results)
    return Table(["program", *header],
                 [[label, *cells(programs)] for label, programs, _ in rows],
                 totals=[index for index, row in enumerate(rows) if row[2]])


def change_table(results: Results, columns: Mapping[str, Figure]) -> Table:
    return by_program(results, list(columns), lambda programs: [
        change(mean(figure, programs)) for figure in columns.values()])


def percent(ratio: float | None) -> float | None:
    """The number that change() prints: a gain is negative in a plot too."""
    return None if ratio is None else 100 * (ratio - 1)


def change_plot(results: Results, title: str,
                series: Mapping[str, Figure]) -> Plot:
    rows = program_rows(results)
    return Plot(title, [label for label, _, _ in rows], {
        name: [percent(mean(figure, programs)) for _, programs, _ in rows]
        for name, figure in series.items()})
