# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Times our compiler, and checks the split build against a direct one.

All variants of one file are compiled in a row, by the same binary and without
-mperm-stats, so that a ratio compares like with like under a like load. The
least of a few times is the one that other processes disturbed least.
"""
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from ..failure import Failure
from .build import Builder
from ..cache import file_digest
from .configurations import Configuration
from .measure import Record
from ..process import run
from .program import Program

REPEATS = 5


def least(measure: Callable[[str], float], names: list[str]) -> Record:
    """Each name's least time. They take turns, to share a passing load."""
    rounds = [{name: measure(name) for name in names} for _ in range(REPEATS)]
    return {name: min(each[name] for each in rounds) for name in names}


def time_file(builder: Builder, program: Program, source: str,
              configurations: Sequence[Configuration],
              extra: tuple[str, ...]) -> Record:
    """CPU seconds, as {"whole" or "back_end": {variant: seconds}}."""
    tools = builder.tools
    bitcode = builder.bitcode(program, source).path
    variants: dict[str, tuple[str, ...]] = {"stock": ()}
    variants |= {each.name: each.flags("perm", extra)
                 for each in configurations if not each.slow}

    def produce(entry: Path) -> None:
        def seconds(*arguments: str | Path) -> float:
            return run([tools.clang, *arguments, "-o", entry / "output"],
                       program.manifest.folder).cpu_seconds

        def whole(name: str) -> float:
            flags = variants[name]
            taken = seconds(*program.flags, *flags, "-c", source)
            measured = builder.target_object(program, source, flags).path
            if (entry / "output").read_bytes() != measured.read_bytes():
                raise Failure(
                    f"compiled in one go, the {name} code is not the code "
                    "that was measured; use --direct")
            return taken

        def back_end(name: str) -> float:
            return seconds(*builder.back_end_flags(program, variants[name]),
                           bitcode)

        times = {"back_end": least(back_end, list(variants)),
                 "whole": least(whole, [name for name in variants
                                        if name in ("stock", "default")])}
        (entry / "output").unlink()
        (entry / "times.json").write_text(json.dumps(times))

    entry = builder.cache.entry("timed", [
        file_digest(tools.clang), file_digest(bitcode), program.flags,
        variants, builder.direct, REPEATS], produce)
    result: Record = json.loads((entry / "times.json").read_text())
    for each in configurations:
        if each.slow and not builder.direct:
            result["back_end"][each.name] = builder.target_object(
                program, source, each.flags("perm", extra)).cpu_seconds
    return result
