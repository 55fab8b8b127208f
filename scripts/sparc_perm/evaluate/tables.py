# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The shapes of table and plot that the report's sections share."""
from collections.abc import Callable, Mapping, Sequence

from .document import Table
from .plots import Plot
from .results import Figure, Results, mean

MISSING = "–"
BASELINE_NAMES = {"stock": "stock", "control": "the control", "gcc": "GCC"}


def legend(results: Results) -> str:
    """What the figures of one cell are."""
    return " / ".join(f"against {BASELINE_NAMES[baseline]}"
                      for baseline in results.baselines)


def change(ratio: float | None) -> str:
    if ratio is None:
        return MISSING
    text = f"{100 * (ratio - 1):+.2f}"
    return "0.00" if float(text) == 0 else text.replace("-", "−")


def share(part: float, whole: float, digits: int = 2) -> str:
    return f"{100 * part / whole:.{digits}f}" if whole else MISSING


def program_rows(results: Results) -> list[tuple[str, list[str], bool]]:
    """Each program, then each group's mean: label, programs, is a mean."""
    rows = []
    for group, programs in results.groups.items():
        rows += [(program, [program], False) for program in programs]
        if len(programs) > 1:
            rows.append((f"{group} mean", programs, True))
    return rows


def by_program(results: Results, header: Sequence[str],
               cells: Callable[[list[str]], Sequence[str]]) -> Table:
    rows = program_rows(results)
    return Table(["program", *header],
                 [[label, *cells(programs)] for label, programs, _ in rows],
                 totals=[index for index, row in enumerate(rows) if row[2]])


def changes(figures: Sequence[Figure], programs: Sequence[str]) -> str:
    return " / ".join(change(mean(figure, programs)) for figure in figures)


def change_table(results: Results,
                 columns: Mapping[str, Sequence[Figure]]) -> Table:
    return by_program(results, list(columns), lambda programs: [
        changes(figures, programs) for figures in columns.values()])


def saving(ratio: float | None) -> float | None:
    return None if ratio is None else 100 * (1 - ratio)


def saving_plot(results: Results, title: str,
                series: Mapping[str, Figure]) -> Plot:
    rows = program_rows(results)
    return Plot(title, [label for label, _, _ in rows], {
        name: [saving(mean(figure, programs)) for _, programs, _ in rows]
        for name, figure in series.items()})
