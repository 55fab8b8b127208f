# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs the tasks of Jobs on a Dask cluster whose workers share our folders.

Dask only ever sees calls of subprocess.run. Each starts this module in a new
process, with the pickled task as its input. So a worker imports nothing of
ours, and keeps no stale code or memo from an earlier command. If a worker is
killed, Dask starts its task elsewhere. The first process then runs on, and
keeps its locks in the cache, so the second waits for it and takes its work.
"""
import argparse
import contextlib
import importlib
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from pathlib import Path
from typing import Any

from . import ROOT
from .failure import SetupError
from .jobs import Jobs

CONNECT_SECONDS = 5
#: For a task's process that is killed, as when its machine lacks memory.
RETRIES = 2


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler", metavar="ADDRESS",
        help="run the jobs on this Dask cluster, such as tcp://host:8786, "
        "whose workers see the same folders (default: on this machine)")


class _Remote(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        #: Dask's future for each of ours that has not ended. Dask drops a task
        #: once nothing refers to its future.
        self._pending: dict[Future[Any], Any] = {}

    def submit(self, task: Callable[..., Any], /, *arguments: Any,
               **keywords: Any) -> Future[Any]:
        if self._client.status != "running":
            raise self._lost()
        ours: Future[Any] = Future()
        theirs = self._pending[ours] = self._client.submit(
            subprocess.run,
            ["env", f"PYTHONPATH={ROOT / 'scripts'}", sys.executable, "-P",
             "-m", __name__], input=pickle.dumps((task, arguments, keywords)),
            cwd=os.getcwd(), capture_output=True, check=True,
            # A signal for the worker must not look like a compiler's crash.
            start_new_session=True, pure=False, retries=RETRIES)
        theirs.add_done_callback(lambda _: self._collect(ours))
        return ours

    def _lost(self) -> SetupError:
        return SetupError(f"lost the scheduler at {self._address}; the same "
                          "command resumes")

    def _collect(self, ours: Future[Any]) -> None:
        try:
            ours.set_result(pickle.loads(
                self._pending.pop(ours).result().stdout))
        except CancelledError:
            ours.set_exception(self._lost())
        except subprocess.CalledProcessError as error:
            ours.set_exception(SetupError(
                f"a job ended with status {error.returncode} on its worker\n"
                + error.stderr.decode(errors="backslashreplace").rstrip()))
        except Exception as error:
            # Whatever Dask raises, the caller must not wait for ever.
            ours.set_exception(SetupError(
                f"the cluster could not run a job: {error}"))

    def shutdown(self, wait: bool = True, *,
                 cancel_futures: bool = False) -> None:
        """Tasks that have started run to their end, and fill the cache."""
        if cancel_futures:
            self._pending.clear()


class _ClusterJobs(Jobs):
    def __init__(self, client: Any, address: str) -> None:
        threads = sum(client.nthreads().values())
        if not threads:
            raise SetupError(f"the scheduler at {address} has no worker")
        super().__init__(threads, lambda _: _Remote(client, address))
        self._client = client

    def require_shared(self, state: Path, files: Sequence[Path]) -> None:
        state.mkdir(parents=True, exist_ok=True)
        # A worker's own folder of that name would lack this new file.
        with tempfile.NamedTemporaryFile(dir=state) as token:
            needed = {token.name: state} | {str(path): path for path in (
                Path(sys.executable), Path(__file__), Path.cwd(), *files)}
            for name, shown in needed.items():
                seen = self._client.run(os.path.exists, name,
                                        on_error="ignore")
                for worker in sorted(seen):
                    if not seen[worker]:
                        raise SetupError(
                            f"the worker {worker} does not see {shown}, which "
                            "must have the same path on every machine")


@contextlib.contextmanager
def open_jobs(options: argparse.Namespace) -> Iterator[Jobs]:
    """As the options of add_jobs() and add_scheduler() ask."""
    address = options.scheduler
    if address is None:
        yield Jobs(options.jobs)
        return
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise SetupError(
            f"--scheduler needs Dask, which {sys.executable} lacks (Debian: "
            "python3-distributed, for /usr/bin/python3)") from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS,
                                    set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise SetupError(
            f"cannot reach a scheduler at '{address}': {error}") from None
    with contextlib.closing(client):
        yield _ClusterJobs(client, address)


def _serve() -> None:
    task, arguments, keywords = pickle.load(sys.stdin.buffer)
    with contextlib.redirect_stdout(sys.stderr):
        value = task(*arguments, **keywords)
    pickle.dump(value, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
