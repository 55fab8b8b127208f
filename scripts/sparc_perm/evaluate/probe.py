# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Tries a user's options on a tiny program, so that a mistake shows at once."""
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..failure import Failure
from ..process import Command, execute
from ..tools import Tools
from .configurations import Configuration
from .sweep import MODEL, Pattern

#: The recursion is deep enough to spill register windows.
SOURCE = """int deep(int N);
int (*volatile Next)(int) = deep;
int deep(int N) { return N ? Next(N - 1) + 1 : 0; }
int main(void) { return Next(40) - 40; }
"""
#: clang only warns of an option that it ignores.
STRICT = ("-Werror=unused-command-line-argument", "-Werror=option-ignored",
          "-Werror=ignored-optimization-argument",
          "-Werror=unknown-warning-option", "-fno-crash-diagnostics")
SECONDS = 60


@dataclass
class Probe:
    tools: Tools
    scratch: Path
    #: The compilers run here, since a flag may name a file.
    folder: Path
    extra_flags: tuple[str, ...]
    simulator_flags: tuple[str, ...]

    def _objection(self, command: Command, folder: Path) -> str | None:
        finished = execute(command, folder, wall_limit=SECONDS)
        if finished.timed_out:
            return f"\n  It did not end within {SECONDS} s."
        return finished.quoted_stderr() if finished.status else None

    def _compiler_objection(self, *command: str | Path) -> str | None:
        source = self.scratch / "probe.c"
        source.write_text(SOURCE)
        return self._objection(
            [*command, source, "-o", self.scratch / "probe"], self.folder)

    def _our_objection(self, configuration: Configuration,
                       swept: Sequence[str] = ()) -> str | None:
        return self._compiler_objection(
            self.tools.clang, "-O2", *STRICT,
            *configuration.flags("perm", (*self.extra_flags, *swept)))

    def check(self, configuration: Configuration) -> None:
        """Refuses a user's configuration with which clang cannot build."""
        tools = self.tools
        if (why := self._our_objection(configuration)) is not None:
            raise Failure(
                f"clang refuses the configuration '{configuration.name}':{why}")
        if configuration.llvm_flags and (why := self._compiler_objection(
                tools.stock, *tools.stock_flags, "-c", "-w",
                *configuration.llvm_flags)) is not None:
            raise Failure("stock clang refuses the llvm_flags of the "
                          f"configuration '{configuration.name}':{why}")

    def _check_model(self, pattern: Pattern) -> None:
        if (why := self._compiler_objection(self.tools.clang)) is not None:
            raise Failure(f"clang cannot build a program:{why}")
        for words in pattern.alternatives():
            if (why := self._objection(
                    [self.tools.simulator, *self.simulator_flags, *words,
                     "./probe"], self.scratch)) is not None:
                raise pattern.refusal(
                    f"perm-sim cannot run with {shlex.join(words)}:{why}")

    def _takes(self, flavour: str, pattern: Pattern) -> bool:
        tools = self.tools
        command: Command = (
            [tools.gcc, *tools.gcc_flags] if flavour == "gcc"
            else [tools.stock, *tools.stock_flags])
        return all(self._compiler_objection(*command, "-c", *words) is None
                   for words in pattern.alternatives())

    def receivers(self, pattern: Pattern, flavours: Sequence[str],
                  configurations: Sequence[Configuration]) -> list[str]:
        """Who gets a pattern's options. Refuses those that we cannot take.

        Another compiler gets them if it knows them all, so that -O3 is not
        compared with -O2.
        """
        if pattern.for_model:
            self._check_model(pattern)
            return [MODEL]
        for configuration in configurations:
            for words in pattern.alternatives():
                why = self._our_objection(configuration, words)
                if why is not None:
                    raise pattern.refusal(
                        f"clang refuses {shlex.join(words)} in the "
                        f"configuration '{configuration.name}':{why}")
        found = [name for name in flavours if name in ("control", "perm")
                 or self._takes(name, pattern)]
        if not found:
            raise pattern.refusal("none of the chosen flavours takes it")
        return found
