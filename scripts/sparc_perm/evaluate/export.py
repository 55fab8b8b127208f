# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Writes a report's tables as CSV and LaTeX, and its plots as SVG and PDF."""
import csv
import io
import itertools
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..cache import write_whole
from ..failure import Failure
from ..jobs import Jobs
from ..process import execute
from .document import Block, Heading, Table
from .inputs import ENVIRONMENT
from .plots import Plot, svg
from .results import Results
from .tables import MISSING

CONVERTER = "rsvg-convert"
#: Names the files of the last export, which the next one replaces.
INDEX = "exported.txt"
OUR_NAME = re.compile(r"(tables|plots)/[a-z0-9-]+\.(csv|tex|svg|pdf)")
LATEX = str.maketrans({
    **{each: "\\" + each for each in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}", "<": r"\textless{}", ">": r"\textgreater{}",
    "|": r"\textbar{}", '"': r"\texttt{\char34}", "`": r"\textasciigrave{}",
    # After \\, these two would be taken for its arguments.
    "[": "{[}", "*": "{*}",
    "−": "$-$", MISSING: "--"})


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text).strip()


def csv_text(text: str) -> str:
    """A spreadsheet must not take a name for a formula."""
    text = _one_line(text)
    return "'" * bool(re.match(r"[=+@-](?![\d.]+$)", text)) + text


def csv_number(cell: str) -> str:
    return re.sub(f"[+,{MISSING}]", "", cell).replace("−", "-")


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def csv_table(table: Table) -> str:
    split = table.text_columns
    return _csv([map(csv_text, table.header), *(
        [*map(csv_text, row[:split]), *map(csv_number, row[split:])]
        for row in table.rows)])


def latex_text(text: str) -> str:
    """Two hyphens, as in an option, must not become a dash."""
    return "-{}".join(part.translate(LATEX) for part
                      in re.split("-(?=-)", _one_line(text)))


def latex_table(table: Table) -> str:
    def line(cells: Sequence[str], bold: bool = False) -> str:
        form = r"\textbf{%s}" if bold else "%s"
        return " & ".join(form % latex_text(cell) for cell in cells) + r" \\"

    columns = ("l" * table.text_columns).ljust(len(table.header), "r")
    return "\n".join([
        r"% Needs \usepackage{booktabs}.", rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule", line(table.header), r"\midrule",
        *(line(row, number in table.totals)
          for number, row in enumerate(table.rows)),
        r"\bottomrule", r"\end{tabular}"]) + "\n"


def csv_runs(results: Results) -> str:
    """Every count, with a row for each run and scope."""
    names = ["program", "configuration", "flavour", "condition"]
    axes = [axis["name"] for axis in results.axes]
    rows: list[list[object]] = []
    for run, scope in itertools.product(results.data["runs"], ("own", "all")):
        counts = dict(run[scope])
        counts |= {f"stalls.{cause}": count
                   for cause, count in counts.pop("stalls", {}).items()}
        if not rows:
            rows.append([*map(csv_text, names + axes), "scope", *counts])
        rows.append([*(csv_text(run[name]) for name in names),
                     *(csv_text(run["point"][name]) for name in axes), scope,
                     *counts.values()])
    return _csv(rows)


def _files(blocks: Sequence[Block]) -> Iterator[tuple[str, str]]:
    """A table is named after its headings, and a plot after its title."""
    headings: list[str] = []
    taken: set[str] = set()

    def name(folder: str, title: str) -> str:
        stem = f"{folder}/" + "-".join(
            re.findall("[a-z0-9]+", title.lower()))[:120]
        found = next(each for each in itertools.chain(
            [stem], (f"{stem}-{number}" for number in itertools.count(2)))
            if each not in taken)
        taken.add(found)
        return found

    for block in blocks:
        if isinstance(block, Heading):
            headings[max(block.level - 2, 0):] = [block.text]
        elif isinstance(block, Table):
            stem = name("tables", " ".join(headings))
            yield f"{stem}.csv", csv_table(block)
            yield f"{stem}.tex", latex_table(block)
        elif isinstance(block, Plot) and (drawing := svg(block)):
            yield name("plots", block.title) + ".svg", drawing + "\n"


def _convert(drawing: Path) -> None:
    finished = execute([CONVERTER, "--format=pdf"], stdin=drawing,
                       env=ENVIRONMENT)
    if finished.status:
        raise Failure(f"{drawing} gives no PDF:{finished.quoted_stderr()}")
    write_whole(drawing.with_suffix(".pdf"), finished.stdout)


def export(results: Results, blocks: Sequence[Block], folder: Path,
           jobs: Jobs) -> None:
    export_blocks(blocks, folder, jobs)
    write_whole(folder / "runs.csv", csv_runs(results))


def export_blocks(blocks: Sequence[Block], folder: Path, jobs: Jobs) -> None:
    """Removes what is left of an earlier export, but no file of the user's."""
    files = dict(_files(blocks))
    drawings = [name for name in files if name.endswith(".svg")]
    for name in ("tables", "plots"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    if (folder / INDEX).exists():
        for name in (folder / INDEX).read_text(errors="replace").split():
            if OUR_NAME.fullmatch(name):
                (folder / name).unlink(missing_ok=True)
    write_whole(folder / INDEX, "".join(f"{name}\n" for name in sorted(
        [*files, *(name.replace(".svg", ".pdf") for name in drawings)])))
    for name, text in files.items():
        write_whole(folder / name, text)
    if shutil.which(CONVERTER):
        jobs.map("", _convert, [folder / name for name in drawings])
    elif drawings:
        print(f"evaluate: warning: no plot was written as PDF, since "
              f"{CONVERTER} is missing (Debian: librsvg2-bin)", file=sys.stderr)
