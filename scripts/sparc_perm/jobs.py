# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs many tasks at once, and shows their progress.

A task takes one item and returns a value. It shares nothing with its caller or
with other tasks but files, and the caller gathers the values. So any
`concurrent.futures.Executor` can run the tasks, as long as its workers see the
same files. Threads are enough on one machine, since child processes do the
work. cluster.py runs them on many.
"""
import itertools
import queue
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from .failure import Failure
from .process import stop_all

Item = TypeVar("Item")
Value = TypeVar("Value")

LOG_INTERVAL_SECONDS = 15
#: The tasks that may wait for a worker. The other items stay unread.
BACKLOG = 256


@dataclass(frozen=True)
class Outcome(Generic[Item, Value]):
    #: The item's place among those that were given.
    index: int
    item: Item
    result: Value | Failure


def _attempt(task: Callable[[Item], Value], item: Item) -> Value | Failure:
    try:
        return task(item)
    except Failure as failure:
        return failure
    except OSError as error:
        return Failure(str(error))


class Jobs:
    def __init__(self, count: int, executor: Callable[[int], Executor]
                 = ThreadPoolExecutor) -> None:
        #: How many tasks run at once.
        self.count = count
        self._executor = executor
        self._last_log = time.monotonic()

    def run(self, title: str, task: Callable[[Item], Value],
            items: Iterable[Item], label: Callable[[Item], str] = str
            ) -> Iterator[Outcome[Item, Value]]:
        """Yields each outcome as it comes. A failed task stops no other.

        Ctrl-C, any other error, or leaving the loop early ends all of the
        command's child processes. An empty title shows no progress. The items
        are read only as they are needed, so there may be any number of them.
        """
        total = f"/{len(items)}" if isinstance(items, Sized) else ""
        waiting = enumerate(items)
        started: dict[Future[Value | Failure], tuple[int, Item]] = {}
        ended: queue.SimpleQueue[Future[Value | Failure]] = queue.SimpleQueue()

        def start(pool: Executor, number: int) -> None:
            for index, item in itertools.islice(waiting, number):
                future = pool.submit(_attempt, task, item)
                started[future] = index, item
                future.add_done_callback(ended.put)

        with self._executor(self.count) as pool:
            try:
                start(pool, self.count + BACKLOG)
                done = 0
                while started:
                    future = ended.get()
                    index, item = started.pop(future)
                    yield Outcome(index, item, future.result())
                    start(pool, 1)
                    done += 1
                    if title:
                        self._show(f"{title} [{done}{total}] {label(item)}",
                                   last=not started)
            except BaseException:
                stop_all()
                pool.shutdown(cancel_futures=True)
                raise

    def require_shared(self, state: Path, files: Sequence[Path]) -> None:
        """Fails unless each worker sees the folder `state` and the files."""

    def map(self, title: str, task: Callable[[Item], Value],
            items: Iterable[Item],
            label: Callable[[Item], str] = str) -> list[Value]:
        """The values in the items' order. The first failure ends it all."""
        values = {}
        for outcome in self.run(title, task, items, label):
            if isinstance(outcome.result, Failure):
                raise outcome.result
            values[outcome.index] = outcome.result
        return [values[index] for index in sorted(values)]

    def say(self, line: str) -> None:
        """Prints a line that the progress does not overwrite."""
        self._show(line, last=True)

    def _show(self, line: str, last: bool) -> None:
        """A terminal's line is overwritten; a log gets one now and then."""
        if sys.stderr.isatty():
            print(f"\r\x1b[K{line}", end="\n" * last, file=sys.stderr,
                  flush=True)
        elif last or time.monotonic() > self._last_log + LOG_INTERVAL_SECONDS:
            self._last_log = time.monotonic()
            print(line, file=sys.stderr, flush=True)
