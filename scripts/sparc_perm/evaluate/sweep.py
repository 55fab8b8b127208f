# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Turns patterns such as --windows={4,8} into the points of a sweep."""
import itertools
import math
import re
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..failure import Failure
from .manifest import printable

MOST_POINTS = 10_000
BRACES = re.compile(r"\{([^{}]*)\}")
#: The receiver of a machine's option. A compiler's go to flavours.
MODEL = "perm-sim"


@dataclass(frozen=True)
class Axis:
    """One pair of braces."""
    name: str
    values: Sequence[str]


class Pattern:
    """Options of one tool, with alternatives in braces."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = BRACES.split(text)
        self._fixed = parts[::2]
        if len(parts) == 1:
            raise self.refusal("it needs values in braces, and quotes that "
                               "keep the shell from expanding them, as in "
                               "--sweep '--windows={4,8}'")
        if re.search("[{}]", "".join(self._fixed)):
            raise self.refusal("its braces do not pair up")
        self.axes = [self._axis(index, listed)
                     for index, listed in enumerate(parts[1::2])]
        _limit(self.axes)
        starts = {re.split("[^-]", words[0])[0]
                  for words in self.alternatives() if words}
        if starts not in ({"-"}, {"--"}):
            raise self.refusal("each alternative must start with an option, "
                               "either of perm-sim (two dashes) or of the "
                               "compiler (one)")
        self.for_model = starts == {"--"}

    def refusal(self, why: str) -> Failure:
        return Failure(f"--sweep {shlex.quote(self.text)}: {why}")

    def _axis(self, index: int, listed: str) -> Axis:
        values = [value.strip() for value
                  in listed.split("|" if "|" in listed else ",")]
        if len(set(values)) < len(values):
            raise self.refusal("a value is listed twice")
        if len(values) == 1 and ".." in listed:
            raise self.refusal("list each value, as there are no ranges")
        # The word that holds the braces: icache=2,x,32, or windows.
        marks = ["\0" if other == index else "*"
                 for other in range(len(self._fixed) - 1)]
        word = next(word for word in self._filled(marks).split()
                    if "\0" in word)
        name = re.sub(r"^-+|=?\x00$", "", word).replace("\0", "x")
        if not name:
            name = " or ".join(value.split()[-1].lstrip("-")
                               for value in values if value)
        return Axis(printable(name), values)

    def _filled(self, values: Sequence[str]) -> str:
        return "".join(fixed + value
                       for fixed, value in zip(self._fixed, [*values, ""]))

    def words(self, values: Sequence[str]) -> list[str]:
        """The options, with a value for each of the axes."""
        try:
            return shlex.split(self._filled(values))
        except ValueError as error:
            raise self.refusal(str(error).lower()) from None

    def alternatives(self) -> Iterator[list[str]]:
        return map(self.words, _combinations(self.axes))


def _combinations(axes: Sequence[Axis]) -> Iterator[tuple[str, ...]]:
    return itertools.product(*(axis.values for axis in axes))


def _limit(axes: Sequence[Axis]) -> None:
    if (count := math.prod(len(axis.values) for axis in axes)) > MOST_POINTS:
        raise Failure(f"the sweep has {count:,} points, and at most "
                      f"{MOST_POINTS:,} are allowed")


@dataclass(frozen=True)
class Point:
    """One combination of values. Without a sweep, the only one is empty."""
    #: By the name of the axis.
    values: Mapping[str, str] = field(default_factory=dict)
    #: By their receiver: a flavour, or MODEL.
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def options_of(self, receiver: str) -> tuple[str, ...]:
        return self.options.get(receiver, ())

    def __str__(self) -> str:
        return ", ".join(f"{name}: {value}"
                         for name, value in self.values.items())


def _settings(words: Sequence[str]) -> set[str]:
    """The options that a later one of the same name would override."""
    return {word.partition("=")[0] for word in words
            if word.startswith("--") or word.startswith("-") and "=" in word}


def parse(texts: Sequence[str]) -> list[Pattern]:
    patterns = list(map(Pattern, texts))
    _limit([axis for pattern in patterns for axis in pattern.axes])
    taken: set[str] = set()
    for pattern in patterns:
        names = {axis.name for axis in pattern.axes}
        if len(names) < len(pattern.axes):
            raise pattern.refusal("give each option a --sweep of its own")
        names = names.union(*map(_settings, pattern.alternatives()))
        if twice := names & taken:
            raise pattern.refusal(
                f"{min(twice)} is swept twice; one pattern may have several "
                "pairs of braces")
        taken |= names
    return patterns


def points(receivers: Mapping[Pattern, Collection[str]]) -> list[Point]:
    """Every combination of the patterns' values. The last changes fastest."""
    found = []
    for choice in itertools.product(*(_combinations(pattern.axes)
                                      for pattern in receivers)):
        values: dict[str, str] = {}
        options: dict[str, tuple[str, ...]] = {}
        for pattern, chosen in zip(receivers, choice):
            values |= {axis.name: printable(value)
                       for axis, value in zip(pattern.axes, chosen)}
            for name in receivers[pattern]:
                options[name] = (*options.get(name, ()), *pattern.words(chosen))
        found.append(Point(values, options))
    return found
