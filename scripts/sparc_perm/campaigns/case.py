"""One unit of a campaign, and the folder in which it runs its commands."""
import shutil
import signal
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ..failure import Failure
from ..process import Command, Finished, command_line, execute

# Processor time, so that a busy machine changes no verdict.
CPU_SECONDS = 300
# The encoding in which any bytes are text.
BYTES = "latin-1"


class Fault(Failure):
    """The case has gone wrong, at its workspace's last command.

    Unlike a Failure in general, it is never a SetupError, so a case may catch
    it and go on.
    """


class Excluded(Exception):
    """The case says nothing about our compiler. That is not a pass."""


def complaint(finished: Finished) -> str:
    """The line that best says what went wrong."""
    if finished.status == -signal.SIGKILL:
        return "killed, or out of processor time"
    lines = finished.stderr.strip().splitlines()
    errors = [line for line in lines
              if "error" in line or "undefined reference" in line]
    return (errors + lines + [f"exit status {finished.status}"])[0]


def quote(line: str | None) -> str:
    return "no more" if line is None else repr(line[:300])


class Workspace:
    """A folder that becomes the reproducer if its case fails."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self._steps: list[tuple[str, Finished]] = []

    def clear(self) -> None:
        """Forgets all that the case has done so far."""
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.counts.clear()
        self._steps.clear()

    def note(self, command: Command, stdout: str = "") -> None:
        """Records a command whose success was kept from an earlier run."""
        self._steps.append((command_line(command),
                            Finished(0, stdout.encode(BYTES))))

    def run(self, command: Command, seconds: int = CPU_SECONDS) -> Finished:
        finished = execute(command, self.folder, cpu_limit=seconds)
        self._steps.append((command_line(command), finished))
        return finished

    def require(self, step: str, command: Command,
                seconds: int = CPU_SECONDS) -> str:
        """The output of a command whose failure is the case's."""
        finished = self.run(command, seconds)
        if finished.status:
            raise Fault(f"{step}: {complaint(finished)}")
        return finished.stdout.decode(BYTES)

    def require_output(self, name: str, judge: str, expected: str) -> None:
        """Fails unless the last command has printed what `judge` does."""
        command, finished = self._steps[-1]
        printed = finished.stdout.decode(BYTES)
        if printed == expected:
            return
        (self.folder / "expected.txt").write_bytes(expected.encode(BYTES))
        self._steps[-1] = (f"{command} | diff expected.txt -", finished)
        wanted, got = next(
            pair for pair in zip_longest(expected.split("\n"),
                                         printed.split("\n"))
            if pair[0] != pair[1])
        raise Fault(f"{judge} prints {quote(wanted)}, "
                    f"{name} prints {quote(got)}")

    def keep(self, destination: Path, reason: str) -> None:
        """Adds a log, and a script that ends with the step that failed."""
        lines = ["#!/bin/sh", "set -ex", 'cd "$(dirname "$0")"',
                 "exec < /dev/null"]
        lines += [command for command, finished in self._steps[:-1]
                  if finished.status == 0]
        lines += [command for command, _ in self._steps[-1:]]
        log = [f"$ {command}\n{end.text}{end.stderr}[{end.status}]"
               for command, end in self._steps] + [reason]
        for name, text in (("reproduce.sh", lines), ("log.txt", log)):
            (self.folder / name).write_text("\n".join(text) + "\n",
                                            errors="surrogateescape")
        (self.folder / "reproduce.sh").chmod(0o755)
        shutil.copytree(self.folder, destination, dirs_exist_ok=True)


@dataclass(frozen=True)
class Case:
    """run() returns for a pass, and raises Failure or Excluded otherwise.

    `inputs` is a digest of what the verdict rests on beside the common tools.
    """

    campaign: str
    name: str
    run: Callable[[Workspace], None]
    inputs: str = ""
