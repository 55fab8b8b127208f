"""Hands each file to its linters and sums up."""
import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import ROOT
from ..cache import Cache
from ..cli import add_jobs, add_version, exit_status
from ..failure import Failure
from ..jobs import Jobs
from ..process import Command, execute
from ..tools import require_program
from . import tidy
from .files import Kind, kind_of, project_files, select
from .flags import Build

LINTERS = ("clang-format", "clang-tidy", "flake8", "mypy", "shellcheck",
           "verilator")


@dataclass
class Job:
    linter: str
    files: list[Path]
    run: Callable[[], str]  # returns the findings


def _run(command: Command, folder: Path) -> str:
    result = execute([require_program(str(command[0])), *command[1:]], folder)
    if result.status == 0:
        return ""
    return (result.text + result.stderr
            or f"{command[0]}: status {result.status}\n")


def _findings(job: Job) -> str:
    return job.run()


def _import_root(path: Path) -> Path:
    return next(p for p in path.parents if not (p / "__init__.py").exists())


class Planner:
    def __init__(self, options: argparse.Namespace) -> None:
        self.root: Path = options.root.resolve()
        self.build: Path = (options.build or self.root / "build").resolve()
        self.cache: Path = (options.cache or self.build / "lint").resolve()
        self.everything = project_files(self.root)
        chosen = select(self.everything, options.paths or [self.root])
        self.kinds = {path: kind_of(path) for path in chosen}
        self.left_out: list[str] = []

    def _files(self, *kinds: Kind) -> list[Path]:
        return [path for path, kind in self.kinds.items() if kind in kinds]

    def _job(self, linter: str, files: list[Path], *command: str | Path,
             folder: Path | None = None) -> list[Job]:
        run = partial(_run, [*command, *files], folder or self.root)
        return [Job(linter, files, run)] if files else []

    def jobs(self, linter: str) -> list[Job]:
        match linter:
            case "clang-format":
                return self._job(
                    linter,
                    self._files(Kind.SOURCE, Kind.HEADER, Kind.FRAGMENT),
                    "clang-format-19", "--dry-run", "--Werror",
                    "--ferror-limit=5",
                    f"--style=file:{ROOT / '.clang-format'}")
            case "clang-tidy":
                return self._clang_tidy()
            case "flake8":
                return self._job(linter, self._files(Kind.PYTHON), "flake8",
                                 "--jobs=1", "--config", ROOT / ".flake8")
            case "mypy":
                return self._mypy()
            case "shellcheck":
                return self._job(linter, self._files(Kind.SHELL), "shellcheck",
                                 "--external-sources", "--format=gcc",
                                 "--source-path=SCRIPTDIR")
        return self._verilator()

    def _clang_tidy(self) -> list[Job]:
        files = self._files(Kind.SOURCE, Kind.HEADER)
        if not files:
            return []
        units, self.left_out = tidy.plan(Build(self.root, self.build), files)
        if not units:
            return []
        runner = tidy.Tidy(self.root, self.everything,
                           tidy.build_plugin(Cache(self.cache)))
        return [Job("clang-tidy", unit.files, partial(runner.run, unit))
                for unit in units]

    def _mypy(self) -> list[Job]:
        """One run for each folder that modules are imported from."""
        files = [path for path in self._files(Kind.PYTHON)
                 if not path.is_relative_to(self.root / "test")]
        jobs = []
        for folder in sorted({_import_root(path) for path in files}):
            jobs += self._job(
                "mypy", [f for f in files if _import_root(f) == folder],
                "mypy", "--config-file", ROOT / "mypy.ini",
                "--show-absolute-path", "--cache-dir",
                self.cache / "mypy" / folder.relative_to(self.root),
                folder=folder)
        return jobs

    def _verilator(self) -> list[Job]:
        """A design's own script knows its top module and parameters."""
        designs: dict[tuple[str, ...], list[Path]] = {}
        for path in self._files(Kind.VERILOG):
            scripts = [folder / "lint" for folder in path.parents
                       if folder / "lint" in self.everything]
            # Verilator cuts a file's name at a space, which the root may have.
            name = path.relative_to(self.root)
            command = (str(scripts[0]),) if scripts else (
                "verilator", "--lint-only", "-Wall", "-y", str(name.parent),
                str(name))
            designs.setdefault(command, []).append(path)
        return [Job("verilator", files, partial(_run, command, self.root))
                for command, files in designs.items()]


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/lint",
        description="Runs " + ", ".join(LINTERS) + " on every file that git "
        "does not ignore. Exits with 1 on findings, 2 if it cannot run.",
        epilog="example: scripts/lint --only clang-tidy lib/Shuffle")
    add_version(parser)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH",
                        help="lint only these files and folders")
    parser.add_argument("--only", action="append", choices=LINTERS,
                        metavar="LINTER", help="run this linter; repeatable")
    add_jobs(parser)
    parser.add_argument("--root", type=Path, default=ROOT, metavar="DIR",
                        help="the checkout to lint (default: this one)")
    parser.add_argument("--build", type=Path, metavar="DIR",
                        help="a finished build (default: ROOT/build)")
    parser.add_argument("--cache", type=Path, metavar="DIR",
                        help="for the linters' files (default: BUILD/lint)")
    return parser.parse_args()


def _lint(options: argparse.Namespace) -> int:
    planner = Planner(options)
    linters = [name for name in LINTERS if name in (options.only or LINTERS)]
    jobs = [job for linter in linters for job in planner.jobs(linter)]
    failed = set()
    for outcome in Jobs(options.jobs).run("", _findings, jobs):
        if isinstance(outcome.result, Failure):
            raise outcome.result
        if outcome.result:
            print(outcome.result.rstrip(), flush=True)
            failed.add(outcome.item.linter)
    for line in planner.left_out:
        print(f"clang-tidy left out {line}")
    for linter in linters:
        seen = {f for job in jobs if job.linter == linter for f in job.files}
        verdict = "FAILED" if linter in failed else "clean"
        summary = f"{len(seen)} checked, {verdict}" if seen else "no files"
        if linter == "clang-tidy" and planner.left_out:
            summary += f"; {len(planner.left_out)} left out"
        print(f"{linter}: {summary}")
    return 1 if failed else 0


def main() -> int:
    options = _parse_arguments()
    return exit_status("lint", lambda: _lint(options), on_failure=2)
