"""Runs cases, remembers their verdicts, and adds those up."""
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ..cache import Cache
from ..failure import Failure, SetupError
from ..jobs import Jobs
from .case import Case, Excluded, Workspace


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


class Runner:
    """A verdict is reused for as long as `version` stays the same."""

    def __init__(self, cache: Cache, failures: Path, version: str) -> None:
        self._cache = cache
        self._failures = failures
        self._version = version

    def _reproducer(self, case: Case) -> Path:
        return self._failures / case.campaign / case.name

    def _key(self, case: Case) -> list[str]:
        return [self._version, case.campaign, case.name, case.inputs]

    def _known(self, case: Case) -> Result | None:
        known = self._cache.get("verdicts", self._key(case))
        return Result(**known) if known else None

    def _execute(self, case: Case) -> Result:
        shutil.rmtree(self._reproducer(case), ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix="campaign-") as folder:
            space = Workspace(Path(folder))
            try:
                case.run(space)
            except Excluded as why:
                return Result("excluded", str(why), {})
            except SetupError:
                raise
            except Failure as why:
                space.keep(self._reproducer(case), str(why))
                return Result("failed", str(why), {})
            return Result("passed", "", dict(space.counts))

    def run(self, cases: Sequence[Case], jobs: Jobs) -> None:
        """Runs those that have failed or have no verdict."""
        pending = [case for case in cases for known in [self._known(case)]
                   if not known or known.verdict == "failed"]
        for outcome in jobs.run("Cases", self._execute, pending,
                                lambda case: f"{case.campaign} {case.name}"):
            case, result = outcome.item, outcome.result
            if isinstance(result, Failure):
                raise result
            self._cache.put("verdicts", self._key(case), asdict(result))
            if result.verdict == "failed":
                jobs.say(f"FAIL {case.campaign} {case.name}: {result.reason}\n"
                         f"  {self._reproducer(case)}")
        jobs.say(f"ran {len(pending)} cases")

    def tally(self, cases: Sequence[Case]) -> dict[str, Tally]:
        tallies: dict[str, Tally] = {}
        for case in cases:
            tally = tallies.setdefault(case.campaign, Tally())
            tally.cases += 1
            if known := self._known(case):
                tally.add(case, known)
        return tallies
