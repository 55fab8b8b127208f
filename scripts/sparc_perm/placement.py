# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Moves functions to other lines of the instruction cache."""
import string
from pathlib import Path

from .cache import digest_of
from .failure import SetupError

#: One way of the instruction cache: a longer gap reaches no other line.
GAP_LIMIT = 4096
#: Patterns of the linker's for the files whose functions are to move.
LIBRARIES, ALL_FILES = "*/lib*.a:", "*"
#: The line of the linker script after which code may lie anywhere.
START_UP = "    *crt0.o(.text .text.*)\n"


def gap(placement: int, before: object) -> int:
    """Pseudo-random bytes, which are the same in every build."""
    return 4 * int(digest_of(placement, before), 16) % GAP_LIMIT


def linker_script(sysroot: Path, placement: int, files: str) -> str:
    """The runtime's script, with the functions of these files scattered.

    One letter of a function's name, counted from the end, puts it into a
    group, and each group follows a gap. Only a function with a section of its
    own moves.
    """
    path = sysroot / "leon3.ld"
    head, found, tail = path.read_text().partition(START_UP)
    if not found:
        raise SetupError(f"{path} has no line '{START_UP.strip()}'")
    rest = "?" * (2 + placement % 3)
    groups = [f"    . += {gap(placement, letter)};"
              f" {files}(.text.*{letter}{rest})\n"
              for letter in string.ascii_letters + string.digits + "_"]
    return "".join([head, found, *groups, tail])
