"""Runs cases in parallel, remembers the verdicts, and reports progress."""
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .case import Case, Excluded, Failure, Workspace
from .store import Store, digest


@dataclass(frozen=True)
class Result:
    verdict: str  # passed, excluded or failed
    reason: str
    counts: dict[str, int]


@dataclass
class Tally:
    cases: int = 0
    passed: int = 0
    excluded: Counter[str] = field(default_factory=Counter)
    failures: dict[str, str] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, case: Case, result: Result) -> None:
        if result.verdict == "passed":
            self.passed += 1
            self.counts.update(result.counts)
        elif result.verdict == "excluded":
            self.excluded[result.reason] += 1
        else:
            self.failures[case.name] = result.reason

    @property
    def pending(self) -> int:
        return (self.cases - self.passed - self.excluded.total()
                - len(self.failures))


class Progress:
    """One line that a terminal rewrites, and a log gets twice a minute."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._terminal = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()

    def say(self, line: str) -> None:
        print("\r\033[K" * self._terminal + line, file=sys.stderr, flush=True)

    def update(self, done: int, campaign: str, failed: int) -> None:
        now = time.monotonic()
        if now - self._shown < (0.2 if self._terminal else 30):
            return
        self._shown = now
        left = (now - self._started) / done * (self._total - done) / 60
        line = (f"[{done}/{self._total}] {campaign}: {failed} failed, "
                f"about {left:.0f} min left")
        if self._terminal:
            print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
        else:
            self.say(line)


class Runner:
    """A verdict is reused for as long as `version` stays the same."""

    def __init__(self, store: Store, state: Path, version: str) -> None:
        self._store = store
        self._failures = state / "failures"
        self._version = version
        self._interrupted = threading.Event()

    def reproducer(self, case: Case) -> Path:
        return self._failures / case.campaign / case.name

    def _key(self, case: Case) -> str:
        return digest("result", self._version, case.campaign, case.name,
                      case.inputs)

    def _execute(self, case: Case) -> Result:
        with tempfile.TemporaryDirectory(prefix="campaign-") as folder:
            space = Workspace(Path(folder))
            try:
                case.run(space)
                result = Result("passed", "", dict(space.counts))
            except Excluded as why:
                result = Result("excluded", str(why), {})
            except Failure as why:
                result = Result("failed", str(why), {})
            # Control-C also reaches the case's commands.
            if self._interrupted.is_set():
                return result
            shutil.rmtree(self.reproducer(case), ignore_errors=True)
            if result.verdict == "failed":
                space.keep(self.reproducer(case), result.reason)
        self._store.put(self._key(case), asdict(result))
        return result

    def run(self, cases: Sequence[Case], jobs: int) -> dict[str, Tally]:
        """Runs what has failed or has no verdict; nothing if `jobs` is 0."""
        tallies: dict[str, Tally] = {}
        pending = []
        for case in cases:
            tally = tallies.setdefault(case.campaign, Tally())
            tally.cases += 1
            known = self._store.get(self._key(case))
            if known and (known["verdict"] != "failed" or not jobs):
                tally.add(case, Result(**known))
            else:
                pending.append(case)
        if jobs:
            self._run_pending(pending, jobs, tallies)
        return tallies

    def _run_pending(self, cases: Sequence[Case], jobs: int,
                     tallies: dict[str, Tally]) -> None:
        progress = Progress(len(cases))
        failed = 0
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = {pool.submit(self._execute, case): case for case in cases}
            for done, future in enumerate(as_completed(futures), 1):
                case, result = futures[future], future.result()
                tallies[case.campaign].add(case, result)
                if result.verdict == "failed":
                    failed += 1
                    progress.say(f"FAIL {case.campaign} {case.name}: "
                                 f"{result.reason}\n  {self.reproducer(case)}")
                progress.update(done, case.campaign, failed)
        finally:
            self._interrupted.set()
            pool.shutdown(cancel_futures=True)
        progress.say(f"ran {len(cases)} cases")
