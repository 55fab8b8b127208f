"""What the command line asks of every campaign."""
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Options:
    quick: bool
    count: int | None
    assigners: Sequence[str]
    references_only: bool

    def assigner(self, index: int) -> str:
        """Each in turn."""
        return self.assigners[index % len(self.assigners)]

    def size(self, full: int, quick: int) -> int:
        return self.count or (quick if self.quick else full)


def spread(items: Sequence[T], size: int) -> list[T]:
    """At most `size` of the items, at even distances."""
    size = min(size, len(items))
    return [items[i * len(items) // size] for i in range(size)]
