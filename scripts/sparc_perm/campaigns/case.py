"""One unit of a campaign, and the folder in which it runs its commands."""
import contextlib
import resource
import shlex
import shutil
import signal
import subprocess
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

# Processor time, so that a busy machine changes no verdict.
CPU_SECONDS = 300
# The encoding in which any bytes are text.
BYTES = "latin-1"

Command = Sequence[str | Path]


class Failure(Exception):
    """The case found a fault."""


class Excluded(Exception):
    """The case says nothing about -mperm. That is not a pass."""


class SetupError(Exception):
    """A campaign cannot start."""


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str

    def complaint(self) -> str:
        """The line that best says what went wrong."""
        if self.status == -signal.SIGKILL:
            return "killed, or out of processor time"
        lines = self.stderr.strip().splitlines()
        errors = [line for line in lines
                  if "error" in line or "undefined reference" in line]
        return (errors + lines + [f"exit status {self.status}"])[0]


class Workspace:
    """A folder that becomes the reproducer if its case fails."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.counts: Counter[str] = Counter()
        self._steps: list[tuple[str, Finished]] = []

    def note(self, command: Command) -> None:
        """Records a command whose result was kept from an earlier run."""
        self._steps.append((shlex.join(map(str, command)), Finished(0, "", "")))

    def run(self, command: Command, seconds: int = CPU_SECONDS) -> Finished:
        with subprocess.Popen(command, cwd=self.folder,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            with contextlib.suppress(ProcessLookupError):
                resource.prlimit(process.pid, resource.RLIMIT_CPU,
                                 (seconds, seconds))
            stdout, stderr = process.communicate()
        finished = Finished(process.returncode, stdout.decode(BYTES),
                            stderr.decode(BYTES))
        self._steps.append((shlex.join(map(str, command)), finished))
        if finished.status == -signal.SIGINT:
            raise Failure("interrupted")
        return finished

    def require(self, step: str, command: Command,
                seconds: int = CPU_SECONDS) -> Finished:
        """Runs a command whose failure is the case's."""
        finished = self.run(command, seconds)
        if finished.status:
            raise Failure(f"{step}: {finished.complaint()}")
        return finished

    def require_output(self, name: str, judge: str, expected: str) -> None:
        """Fails unless the last command has printed what `judge` does."""
        command, finished = self._steps[-1]
        if finished.stdout == expected:
            return
        (self.folder / "expected.txt").write_bytes(expected.encode(BYTES))
        self._steps[-1] = (f"{command} | diff expected.txt -", finished)
        wanted, got = next(
            pair for pair in zip_longest(expected.split("\n"),
                                         finished.stdout.split("\n"))
            if pair[0] != pair[1])
        raise Failure(f"{judge} prints {quote(wanted)}, "
                      f"{name} prints {quote(got)}")

    def keep(self, destination: Path, reason: str) -> None:
        """Adds a log, and a script that ends with the step that failed."""
        lines = ["#!/bin/sh", "set -ex", 'cd "$(dirname "$0")"',
                 "exec < /dev/null"]
        lines += [command for command, finished in self._steps[:-1]
                  if finished.status == 0]
        lines += [command for command, _ in self._steps[-1:]]
        script = self.folder / "reproduce.sh"
        script.write_text("\n".join(lines) + "\n")
        script.chmod(0o755)
        (self.folder / "log.txt").write_text("".join(
            f"$ {command}\n{end.stdout}{end.stderr}[{end.status}]\n"
            for command, end in self._steps) + reason + "\n")
        shutil.copytree(self.folder, destination, dirs_exist_ok=True)


def quote(line: str | None) -> str:
    return "no more" if line is None else repr(line[:300])


@dataclass(frozen=True)
class Case:
    """run() returns for a pass, and raises Failure or Excluded otherwise.

    `inputs` is a digest of what the verdict rests on beside the common tools.
    """

    campaign: str
    name: str
    run: Callable[[Workspace], None]
    inputs: str = ""
