"""The text of one scene as it grows, and the choices that shape it."""
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Reserved:
    """The registers that a program takes from the compiler."""

    # By -ffixed-*, in both parts.
    fixed: Sequence[str] = ()
    # By -ffixed-*, in part 1, which therefore can make no call.
    arguments: Sequence[str] = ()
    # Those of `fixed` that are global register variables, named in capitals.
    variables: Sequence[str] = ()


@dataclass(frozen=True)
class Piece:
    """Statements to put around others. What `before` sets up, `after` reads."""

    before: Sequence[str]
    after: Sequence[str] = ()

    def around(self, inner: Sequence[str]) -> list[str]:
        return [*self.before, *inner, *self.after]


@dataclass
class Scene:
    name: str
    random: random.Random
    reserved: Reserved
    # What both parts see, and what each defines.
    declarations: list[str] = field(default_factory=list)
    parts: list[list[str]] = field(default_factory=lambda: [[], []])
    # The constructs used, for the campaign's counts.
    features: set[str] = field(default_factory=set)
    _names: int = 0

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)

    def some(self, choices: Sequence[T], least: int, most: int) -> list[T]:
        """Distinct choices, in any order."""
        count = min(self.between(least, most), len(choices))
        return self.random.sample(choices, count)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, most)

    def constant(self) -> str:
        """An unsigned literal, which may or may not fit an instruction."""
        return f"{self.random.getrandbits(self.pick([4, 12, 13, 32])):#x}u"

    def word(self) -> str:
        """An unsigned expression that the compiler cannot fold."""
        return f"(h {self.pick('^+-')} {self.constant()})"

    def local(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def symbol(self, stem: str) -> str:
        return f"{self.name}_{self.local(stem)}"

    def define(self, part: int, head: str, body: Sequence[str]) -> None:
        self.parts[part].extend(
            [head + " {", *indent([f"unsigned h = Seed + {self.constant()};",
                                   *body]), "}"])

    def define_entry(self, part: int, body: Sequence[str]) -> None:
        """Defines the function by which the harness runs the scene."""
        self.define(part, f"void {self.name}(void)", body)


def indent(lines: Sequence[str]) -> list[str]:
    return ["  " + line for line in lines]


def block(head: str, lines: Sequence[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *indent(lines), "}"]
