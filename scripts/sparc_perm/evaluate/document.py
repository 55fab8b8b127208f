# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A document as a list of blocks, and its forms: Markdown, HTML and text.

All text is plain and is escaped here, except that of Markup.
"""
import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from .plots import Plot, svg


@dataclass
class Heading:
    text: str
    level: int = 2


@dataclass
class Code:
    text: str


@dataclass
class Markup:
    """A paragraph of our own in Markdown. A user's text must be escaped."""
    text: str


@dataclass
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: The columns after these hold one number a cell, aligned to the right.
    text_columns: int = 1
    #: The rows to set in bold.
    totals: Sequence[int] = ()


Block = str | Heading | Code | Markup | Table | Plot

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 74rem; margin: 2rem auto; padding: 0 1rem }
p { max-width: 50rem }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccd3dc }
nav a { margin-right: 1rem; white-space: nowrap; color: #0b5fa5 }
pre { background: #f2f4f7; padding: .6rem; overflow-x: auto }
.table { overflow-x: auto; margin: 1rem 0 }
table { border-collapse: collapse; font-size: 13px }
th, td { padding: .25rem .55rem; text-align: left }
th { border-bottom: 2px solid #8793a3; vertical-align: bottom }
td { border-bottom: 1px solid #e3e7ec }
.figure { text-align: right; font-variant-numeric: tabular-nums }
td.figure { white-space: nowrap }
.total { font-weight: 600; background: #f2f4f7 }
svg { display: block; max-width: 100%; height: auto; margin: 1rem 0 }
"""


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_|<>\[\]&#])", r"\\\1", " ".join(text.split()))


def wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False,
                         break_long_words=False)


def markdown_table(table: Table) -> str:
    def line(cells: Sequence[str], mark: str = "") -> str:
        return "| " + " | ".join(cell and mark + markdown_text(cell) + mark
                                 for cell in cells) + " |"

    rule = ["---" if column < table.text_columns else "---:"
            for column in range(len(table.header))]
    return "\n".join([line(table.header), line(rule), *(
        line(row, "**" if number in table.totals else "")
        for number, row in enumerate(table.rows))])


def markdown(blocks: Sequence[Block]) -> str:
    """Plots are left out: each repeats a table."""
    parts = []
    for block in blocks:
        match block:
            case str():
                parts.append(wrapped(markdown_text(block)))
            case Markup():
                parts.append(wrapped(block.text))
            case Heading():
                parts.append(f"{'#' * block.level} {markdown_text(block.text)}")
            case Code():
                parts.append(textwrap.indent(block.text, "    "))
            case Table():
                parts.append(markdown_table(block))
    return "\n\n".join(parts) + "\n"


def plain(blocks: Iterable[Block]) -> str:
    """The headings and the tables, for a terminal."""
    lines = []
    for block in blocks:
        if isinstance(block, Heading):
            lines += ["", block.text]
        elif isinstance(block, Table):
            rows = [block.header, *block.rows]
            widths = [max(map(len, column)) for column in zip(*rows)]
            lines += ["".join(
                f"  {cell:{'<>'[column >= block.text_columns]}{widths[column]}}"
                for column, cell in enumerate(row)) for row in rows]
    return "".join(line + "\n" for line in lines)


def html_table(table: Table) -> str:
    def line(tag: str, cells: Sequence[str], total: bool = False) -> str:
        return ("<tr class=total>" if total else "<tr>") + "".join(
            f"<{tag}{' class=figure' * (column >= table.text_columns)}>"
            f"{escape(cell)}</{tag}>"
            for column, cell in enumerate(cells)) + "</tr>"

    return "\n".join([
        "<div class=table><table>", line("th", table.header),
        *(line("td", row, number in table.totals)
          for number, row in enumerate(table.rows)), "</table></div>"])


def html(blocks: Sequence[Block]) -> str:
    contents = " ".join(
        f'<a href="#part{number}">{escape(block.text)}</a>'
        for number, block in enumerate(blocks)
        if isinstance(block, Heading) and block.level == 2)
    parts = ["<!DOCTYPE html>", "<html lang=en><meta charset=utf-8>",
             '<meta name=viewport content="width=device-width">',
             f"<title>sparc-perm results</title><style>{STYLE}</style>"]
    for number, block in enumerate(blocks):
        match block:
            case str():
                parts.append(f"<p>{escape(block)}</p>")
            case Heading():
                parts.append(f"<h{block.level} id=part{number}>"
                             f"{escape(block.text)}</h{block.level}>")
                if block.level == 1:
                    parts.append(f"<nav>{contents}</nav>")
            case Code() | Markup():
                parts.append(f"<pre>{escape(block.text)}</pre>")
            case Table():
                parts.append(html_table(block))
            case Plot():
                parts.append(svg(block))
    return "\n".join(parts) + "\n</html>\n"
