# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Grouped bar charts as inline SVG."""
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

#: Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7"]
LEFT, TOP, BOTTOM = 56, 58, 34
HEIGHT, MINIMUM_WIDTH, GROUP_WIDTH = 220, 560, 84
LETTER_WIDTH = 7


@dataclass
class Plot:
    title: str
    categories: Sequence[str]
    #: A percentage for each category. None leaves a gap.
    series: Mapping[str, Sequence[float | None]]


def ticks(values: Sequence[float]) -> list[float]:
    """Round numbers that span the values and zero."""
    low, high = min(0, *values), max(0, *values)
    rough = max(high - low, 0.01) / 5
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10)
                if unit * factor >= rough)
    first = math.floor(low / step)
    return [index * step for index in
            range(first, max(math.ceil(high / step), first + 1) + 1)]


def label(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(text)}</text>'


def svg(plot: Plot) -> str:
    known = [value for values in plot.series.values() for value in values
             if value is not None]
    if not known:
        return ""
    marks = ticks(known)
    width = max(MINIMUM_WIDTH, GROUP_WIDTH * len(plot.categories))
    group = width / len(plot.categories)
    bar = min(28.0, 0.75 * group / len(plot.series))

    def level(value: float) -> float:
        return TOP + HEIGHT * (marks[-1] - value) / (marks[-1] - marks[0])

    parts = [label(LEFT, 16, plot.title, 'font-size="14" font-weight="600"')]
    for mark in marks:
        parts += [f'<path d="M{LEFT} {level(mark):.1f}h{width}" '
                  f'stroke="{"#e3e7ec" if mark else "#1c2430"}"/>',
                  label(LEFT - 6, level(mark) + 4, f"{mark:g}%",
                        'text-anchor="end"')]
    centres = [LEFT + group * (index + 0.5)
               for index in range(len(plot.categories))]
    parts += [label(centre, TOP + HEIGHT + 20, category, 'text-anchor="middle"')
              for centre, category in zip(centres, plot.categories)]
    legend = LEFT
    for index, (name, values) in enumerate(plot.series.items()):
        fill = f'fill="{COLOURS[index]}"'
        parts += [f'<rect x="{legend}" y="29" width="11" height="11" {fill}/>',
                  label(legend + 15, 39, name)]
        legend += 30 + LETTER_WIDTH * len(name)
        for centre, category, value in zip(centres, plot.categories, values):
            if value is None:
                continue
            x = centre + bar * (index - len(plot.series) / 2)
            parts.append(
                f'<rect x="{x:.1f}" y="{level(max(value, 0)):.1f}" '
                f'width="{bar - 1:.1f}" '
                f'height="{abs(level(value) - level(0)):.1f}" {fill}><title>'
                f"{escape(category)}, {escape(name)}: {value:.2f}%"
                "</title></rect>")
    full_width, full_height = LEFT + width + 10, TOP + HEIGHT + BOTTOM
    return (f'<svg role="img" aria-label="{escape(plot.title)}" font-size="12" '
            f'width="{full_width}" viewBox="0 0 {full_width} {full_height}">\n'
            + "\n".join(parts) + "\n</svg>")
