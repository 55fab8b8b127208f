# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Bar charts and line charts as SVG, for a page or a file of their own."""
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

#: Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
           "#000000", "#8793a3"]
#: With the dashes, these keep lines apart in black and white.
MARKERS = ["m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z",
           "m0-4.5l4 7.5h-8z", "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z"]
DASHES = ["none", "6 3"]
INK, GRID = "#1c2430", "#e3e7ec"
LEFT, RIGHT, HEIGHT, LINE_HEIGHT = 72, 24, 220, 18
MINIMUM_WIDTH, MAXIMUM_WIDTH, GROUP_WIDTH = 480, 1100, 84
#: Of the widest of the usual sans-serif fonts, at size 12.
LETTER_WIDTH = 7.2
CHANGE = "change in % (lower is better)"


@dataclass
class Plot:
    title: str
    categories: Sequence[str]
    #: A value for each category. None leaves a gap.
    series: Mapping[str, Sequence[float | None]]
    y_title: str = CHANGE
    x_title: str = ""
    #: Whether the categories have an order, so that lines may join them.
    lines: bool = False
    #: For some of the series, each value's standard error.
    errors: Mapping[str, Sequence[float | None]] = field(default_factory=dict)
    #: If given, each category's place on a horizontal axis that starts at 0.
    positions: Sequence[float] = ()
    #: Follows each value in its tooltip.
    unit: str = "%"

    def spans(self, name: str) -> Iterator[tuple[int, float, float]]:
        """The category's index, value and error, for each value there is."""
        errors = self.errors.get(name) or [None] * len(self.categories)
        for index, (value, error) in enumerate(zip(self.series[name], errors)):
            if value is not None:
                yield index, value, error or 0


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


def _text(text: str) -> str:
    """XML cannot hold a control character, even as an escape."""
    return escape("".join(each if each.isprintable() else " " for each in text))


def _label(x: float, y: float, text: str, anchor: str = "start",
           angle: int = 0, style: str = "") -> str:
    return (f'<text transform="translate({x:.1f} {y:.1f}) rotate({angle})" '
            f'text-anchor="{anchor}" {style}>{_text(text)}</text>')


def _colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def _line(number: int, path: str) -> str:
    dashes = DASHES[number // len(MARKERS) % len(DASHES)]
    return (f'<path d="{path}" fill="none" stroke="{_colour(number)}" '
            f'stroke-width="1.6" stroke-dasharray="{dashes}"/>')


def _marker(number: int, x: float, y: float) -> str:
    return f"M{x:.1f} {y:.1f}{MARKERS[number % len(MARKERS)]}"


class _Chart:
    """From the top: title, legend, the values, categories, their title."""

    def __init__(self, plot: Plot, extremes: Sequence[float]) -> None:
        self.plot = plot
        self.marks = ticks(extremes)
        widths = {name: 40 + LETTER_WIDTH * len(name) for name in plot.series}
        longest = LETTER_WIDTH * max(map(len, plot.categories))
        #: Of the area with the values.
        self.width = max(
            MINIMUM_WIDTH, 1.2 * LETTER_WIDTH * len(plot.title),
            min(MAXIMUM_WIDTH, GROUP_WIDTH * len(plot.categories)),
            LINE_HEIGHT * len(plot.categories), *widths.values())
        self.group = self.width / len(plot.categories)
        self.upright = longest > self.group
        #: Where each series stands in the legend.
        self.keys: list[tuple[float, float]] = []
        x, y = 0.0, 38.0
        for width in widths.values():
            if x + width > self.width:
                x, y = 0, y + LINE_HEIGHT
            self.keys.append((LEFT + x, y))
            x += width
        self.top = y + LINE_HEIGHT + 12 * bool(plot.positions)
        self.height = (self.top + HEIGHT + 16 + 22 * bool(plot.x_title)
                       + (longest if self.upright else 12))

    def along(self, position: float) -> float:
        return LEFT + self.width * position / ticks(self.plot.positions)[-1]

    def x(self, index: int) -> float:
        if self.plot.positions:
            return self.along(self.plot.positions[index])
        return LEFT + self.group * (index + 0.5)

    def y(self, value: float) -> float:
        low, high = self.marks[0], self.marks[-1]
        return self.top + HEIGHT * (high - value) / (high - low)

    def frame(self) -> Iterator[str]:
        plot, bottom = self.plot, self.top + HEIGHT
        yield _label(LEFT, 18, plot.title,
                     style='font-size="14" font-weight="600"')
        yield _label(16, self.top + HEIGHT / 2, plot.y_title, "middle", -90)
        yield _label(LEFT + self.width / 2, self.height - 8, plot.x_title,
                     "middle")
        for mark in self.marks:
            yield (f'<path d="M{LEFT} {self.y(mark):.1f}h{self.width:.1f}" '
                   f'stroke="{GRID if mark else INK}"/>')
            yield _label(LEFT - 6, self.y(mark) + 4,
                         f"{mark:g}".replace("-", "−"), "end")
        if plot.positions:
            for mark in ticks(plot.positions):
                yield _label(self.along(mark), bottom + 20, f"{mark:,g}",
                             "middle")
            for index, name in enumerate(plot.categories):
                yield (f'<path d="M{self.x(index):.1f} {self.top}v{HEIGHT}" '
                       f'stroke="{GRID}"/>')
                yield _label(self.x(index), self.top - 7, name, "middle")
            return
        for index, name in enumerate(plot.categories):
            yield (_label(self.x(index) + 4, bottom + 8, name, "end", -90)
                   if self.upright
                   else _label(self.x(index), bottom + 20, name, "middle"))

    def key(self, number: int, name: str) -> Iterator[str]:
        x, y = self.keys[number]
        shape = f"M{x + 10:.1f} {y - 10:.1f}h11v11h-11z"
        if self.plot.lines:
            yield _line(number, f"M{x:.1f} {y - 4:.1f}h22")
            shape = _marker(number, x + 11, y - 4)
        yield f'<path d="{shape}" fill="{_colour(number)}"/>'
        yield _label(x + 26, y, name)

    def values(self, number: int, name: str) -> Iterator[str]:
        plot = self.plot
        bar = min(28.0, 0.75 * self.group / len(plot.series))
        before: dict[int, float] = {}
        for index, value, error in plot.spans(name):
            x, y = self.x(index), self.y(value)
            if plot.lines:
                shape = _marker(number, x, y)
                if index - 1 in before:
                    yield _line(number, f"M{self.x(index - 1):.1f} "
                                f"{before[index - 1]:.1f}L{x:.1f} {y:.1f}")
                before[index] = y
            else:
                x += bar * (number + 0.5 - len(plot.series) / 2)
                shape = (f"M{x - bar / 2:.1f} {self.y(0):.1f}V{y:.1f}"
                         f"h{0.95 * bar:.1f}V{self.y(0):.1f}z")
            yield (f'<path d="{shape}" fill="{_colour(number)}"><title>'
                   f"{_text(plot.categories[index])}, {_text(name)}: "
                   f"{value:.2f}{_text(plot.unit)}</title></path>")
            if error:
                yield (f'<path d="M{x - 3:.1f} {self.y(value - error):.1f}h6h-3'
                       f'V{self.y(value + error):.1f}h-3h6" fill="none" '
                       f'stroke="{_colour(number) if plot.lines else INK}"/>')


def svg(plot: Plot) -> str:
    """Empty if the plot has no value."""
    extremes = [value + sign * error for name in plot.series
                for _, value, error in plot.spans(name) for sign in (-1, 1)]
    if not extremes:
        return ""
    chart = _Chart(plot, extremes)
    parts = list(chart.frame())
    for number, name in enumerate(plot.series):
        parts += [*chart.key(number, name), *chart.values(number, name)]
    width, height = round(LEFT + chart.width + RIGHT), round(chart.height)
    return ('<svg xmlns="http://www.w3.org/2000/svg" role="img" '
            f'aria-label="{_text(plot.title)}" font-family="sans-serif" '
            f'font-size="12" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">\n'
            '<rect width="100%" height="100%" fill="#fff"/>\n'
            + "\n".join(parts) + "\n</svg>")
