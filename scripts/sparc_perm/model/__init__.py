# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The long runs behind docs/model.md, on the evaluation's programs."""
from collections.abc import Sequence


def print_row(cells: Sequence[object]) -> None:
    """One line of a Markdown table, as soon as it is known."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(names)
    print_row(["---", *["---:"] * (len(names) - 1)])
