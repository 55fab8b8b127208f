# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Times our compiler, and checks the split build against a direct one.

All variants of one file are compiled in a row, by the same binary and without
-mperm-stats, so that a ratio compares like with like under a like load. The
least of a few times is the one that other processes disturbed least.
"""
import tempfile
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..failure import Failure
from ..machine import processor
from ..process import run
from .build import Builder, Object
from .configurations import Configuration
from .inputs import ENVIRONMENT
from .measure import Record
from .program import Program

REPEATS = 5


@dataclass(frozen=True)
class Timing:
    """What is timed. The variant "stock" is our clang without our flags."""
    configurations: Sequence[Configuration]
    extra_flags: tuple[str, ...]
    repeats: int
    #: Whether each configuration's back end is also timed alone.
    back_ends: bool

    def least(self, measure: Callable[[str], float],
              names: Sequence[str]) -> Record:
        """Each name's least time. They take turns, to share a passing load."""
        rounds = [{name: measure(name) for name in names}
                  for _ in range(self.repeats)]
        return {name: min(each[name] for each in rounds) for name in names}


def time_file(builder: Builder, timing: Timing, with_gcc: Collection[Program],
              file: tuple[Program, str]) -> Record:
    """CPU seconds, as {"whole" or "back_end": {variant: seconds}}."""
    program, source = file
    tools = builder.tools
    variants: dict[str, tuple[str, ...]] = {"stock": ()}
    variants |= {each.name: each.flags("perm", timing.extra_flags)
                 for each in timing.configurations if not each.slow}
    users = [each.name for each in timing.configurations if each.user]
    built = {name: builder.target_object(program, source, "perm", flags,
                                         direct=name in users)
             for name, flags in variants.items() if name in ("default", *users)}
    bitcodes = {name: builder.bitcode(program, source, "perm", flags)
                for name, flags in variants.items()
                if timing.back_ends and name not in users}

    def seconds(*command: str | Path, expected: Object | None = None) -> float:
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "output")
            taken = run([*command, "-o", output], program.manifest.folder,
                        env=ENVIRONMENT).cpu_seconds
            if expected and output.read_bytes() != expected.path.read_bytes():
                raise Failure("compiled from bitcode, the code is not that of "
                              "a compilation in one go; use --direct")
        return taken

    def whole(name: str) -> float:
        return seconds(tools.clang, *program.flags_for(source), *variants[name],
                       "-c", source)

    def back_end(name: str) -> float:
        return seconds(
            tools.clang,
            *builder.back_end_flags(program, source, variants[name]),
            bitcodes[name].path,
            expected=None if builder.direct else built.get(name))

    def measure() -> Record:
        times = {"back_end": timing.least(back_end, list(bitcodes)),
                 "whole": timing.least(whole, ["stock", *built])}
        builder.check_unchanged()
        return times

    # An entry's name stands for all that its compilation read.
    result: Record = builder.cache.value("timed", [
        processor(), builder.digests[tools.clang], variants, timing.repeats,
        [each.folder.name for each in (*built.values(), *bitcodes.values())]],
        measure)
    for each in timing.configurations:
        if each.slow and timing.back_ends and not builder.direct:
            result["back_end"][each.name] = builder.target_object(
                program, source, "perm",
                each.flags("perm", timing.extra_flags)).cpu_seconds
    if program in with_gcc:
        gcc = builder.target_object(program, source, "gcc", ())
        result["whole"]["gcc"] = (
            gcc.cpu_seconds if gcc.was_made_here else
            seconds(tools.gcc, *program.flags_for(source), *tools.gcc_flags,
                    "-c", source))
    return result
