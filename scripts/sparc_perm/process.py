# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs a program and waits for it."""
import contextlib
import math
import os
import resource
import shlex
import signal
import subprocess
import tempfile
import textwrap
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .failure import Failure, Interrupted, SetupError

Command = Sequence[str | Path]

COMMAND_WIDTH = 1000
MESSAGE_LINES = 12

_stopping = threading.Event()
#: The children that have not been reaped, so that their ids are still theirs.
_running: set[int] = set()
_running_lock = threading.Lock()


@dataclass(frozen=True)
class Finished:
    #: Negative for the signal that killed the program.
    status: int
    stdout: bytes = b""
    stderr: str = ""
    cpu_seconds: float = 0
    #: Whether it reached its `wall_limit`, at which it is killed.
    timed_out: bool = False

    @property
    def text(self) -> str:
        """Standard output. File names in it keep their bytes."""
        return os.fsdecode(self.stdout)

    def quoted_stderr(self) -> str:
        """Standard error, to follow a message. A long one loses its middle."""
        lines = self.stderr.splitlines()
        if len(lines) > 2 * MESSAGE_LINES:
            lines[MESSAGE_LINES:-MESSAGE_LINES] = ["..."]
        return "".join("\n  " + line for line in lines)


def command_line(command: Command) -> str:
    return shlex.join(map(str, command))


def stop_all() -> None:
    """Kills the running children, and lets no thread start another."""
    _stopping.set()
    with _running_lock:
        for child in _running:
            os.kill(child, signal.SIGKILL)


def _source(stdin: Path | bytes | int) -> IO[bytes]:
    if not isinstance(stdin, bytes):
        return open(stdin, "rb")
    file = tempfile.TemporaryFile()
    file.write(stdin)
    file.seek(0)
    return file


def _limit_processor_time(child: int, seconds: int) -> None:
    """A limit that this process inherited can only be lowered."""
    with contextlib.suppress(ProcessLookupError):
        _, inherited = resource.prlimit(child, resource.RLIMIT_CPU)
        if inherited == resource.RLIM_INFINITY or seconds < inherited:
            resource.prlimit(child, resource.RLIMIT_CPU, (seconds, seconds))


def _wait(child: subprocess.Popen[bytes], wall_limit: float | None,
          meanwhile: Callable[[], None]) -> float:
    """Returns the child's processor time."""
    def expire() -> None:
        with _running_lock:
            if child.pid in _running:
                os.kill(child.pid, signal.SIGKILL)

    with _running_lock:
        _running.add(child.pid)
    timer = threading.Timer(wall_limit or 0, expire)
    try:
        if wall_limit:
            timer.start()
        meanwhile()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    except BaseException:
        os.kill(child.pid, signal.SIGKILL)
        raise
    finally:
        timer.cancel()
        with _running_lock:
            _running.remove(child.pid)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return float(usage.ru_utime + usage.ru_stime)


def execute(command: Command, cwd: Path | None = None, *,
            stdin: Path | bytes | int = Path(os.devnull),
            env: Mapping[str, str] | None = None,
            cpu_limit: int | None = None, wall_limit: float | None = None,
            show_stderr: bool = False,
            watch: Callable[[bytes], None] | None = None) -> Finished:
    """Runs a command, whose status is the caller's to judge.

    `stdin` is a file, the input itself, or a descriptor that this call closes.
    `env` adds to the environment. The limits are in seconds; with `cpu_limit`,
    a busy machine changes no verdict. `watch` gets the output as it comes.
    """
    if _stopping.is_set():
        raise Interrupted
    started = time.monotonic()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        with _source(stdin) as source:
            try:
                child = subprocess.Popen(
                    command, cwd=cwd, env={**os.environ, **(env or {})},
                    stdin=source, stdout=subprocess.PIPE if watch else out,
                    stderr=None if show_stderr else err)
            except (OSError, ValueError) as error:
                raise SetupError(f"cannot run {command[0]}: {error}") from None

        def attend() -> None:
            if cpu_limit:
                _limit_processor_time(child.pid, cpu_limit)
            if watch and child.stdout:
                with child.stdout as pipe:
                    while data := os.read(pipe.fileno(), 1 << 16):
                        out.write(data)
                        watch(data)

        cpu_seconds = _wait(child, wall_limit, attend)
        timed_out = time.monotonic() - started >= (wall_limit or math.inf)
        if _stopping.is_set():
            raise Interrupted
        out.seek(0)
        err.seek(0)
        return Finished(child.returncode, out.read(),
                        err.read().decode(errors="backslashreplace"),
                        cpu_seconds, timed_out)


def run(command: Command, cwd: Path | None = None, *,
        env: Mapping[str, str] | None = None, cpu_limit: int | None = None,
        show_stderr: bool = False) -> Finished:
    """Executes a command that must succeed."""
    finished = execute(command, cwd, env=env, cpu_limit=cpu_limit,
                       show_stderr=show_stderr)
    if finished.status != 0:
        line = textwrap.shorten(command_line(command), COMMAND_WIDTH)
        raise Failure(f"status {finished.status} from {line}"
                      + finished.quoted_stderr())
    return finished
