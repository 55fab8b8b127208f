"""GCC's c-torture execute tests. Each aborts if it is miscompiled."""
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from . import differential
from .case import BYTES, Case, Excluded, Failure, SetupError, Workspace
from .differential import SOURCE, NoReference, Program, Variant
from .options import Options, spread
from .tools import Tools

ARCHIVE = Path("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz")
EXCLUSIONS = Path(__file__).with_name("torture-exclusions.txt")
LEVELS = ("-O0", "-O2", "-Os")
INSTRUCTION_LIMIT = 1_000_000_000
# The dialect that GCC 12 accepts without a flag, and the macro by which its
# test harness says that a machine has no signals.
DIALECT = ("-w", "-Wno-implicit-function-declaration", "-Wno-implicit-int",
           "-Wno-int-conversion", "-Wno-incompatible-function-pointer-types",
           "-Wno-return-mismatch", "-DSIGNAL_SUPPRESS")
# Of the options that a test asks for, those that change what it means.
MEANINGFUL = re.compile(
    r"-std=\w+|-f(wrapv|gnu89-inline|no-strict-\w+|no-inline|no-builtin-\w+"
    r"|instrument-functions|pic|no-common)")


@dataclass(frozen=True)
class Exclusion:
    levels: list[str]
    stage: str
    culprit: str


@cache
def read_exclusions() -> dict[str, Exclusion]:
    exclusions = {}
    for line in EXCLUSIONS.read_text().splitlines():
        if fields := line.partition("#")[0].split():
            name, levels, stage, culprit = fields
            exclusions[name] = Exclusion(
                list(LEVELS) if levels == "all" else levels.split(","),
                stage, culprit)
    return exclusions


def tests(tools: Tools) -> list[Path]:
    """Unpacks the tests, and the files of their parents that some include."""
    folder = tools.build / "gcc-testsuite"
    suite = folder / "testsuite"
    if not suite.exists():
        if not ARCHIVE.exists():
            raise SetupError(f"{ARCHIVE} is missing (Debian: gcc-12-source)")
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            tar = subprocess.run(
                ["tar", "-xf", ARCHIVE, "-C", scratch, "--strip-components=2",
                 "--wildcards", "*/gcc/testsuite/gcc.c-torture/execute",
                 "*/gcc/testsuite/gcc.dg/*.h"])
            if tar.returncode:
                raise SetupError(f"cannot unpack {ARCHIVE}")
            if not suite.exists():  # Another run may have been quicker.
                Path(scratch, "testsuite").rename(suite)
    return sorted(suite.glob("gcc.c-torture/execute/*.c"))


def requested_flags(text: str) -> list[str]:
    requests = re.findall(r'dg-(?:additional-)?options[ {]*"([^"]*)"', text)
    return [flag for flag in " ".join(requests).split()
            if MEANINGFUL.fullmatch(flag)]


def prepare(tools: Tools, test: Path, level: str, space: Workspace) -> Program:
    shutil.copyfile(test, space.folder / SOURCE)
    flags = [level, *DIALECT, "-iquote", str(test.parent),
             *requested_flags(test.read_text(BYTES))]
    try:
        return differential.reference(tools, space, flags, INSTRUCTION_LIMIT)
    except NoReference as why:
        known = read_exclusions().get(test.stem)
        if known and level in known.levels and why.stage == known.stage:
            raise Excluded(known.culprit) from None
        raise Failure(f"without -mperm, and not accounted for in "
                      f"{EXCLUSIONS.name}: {why}") from None


def check(tools: Tools, options: Options, test: Path, level: str, assigner: str,
          space: Workspace) -> None:
    program = prepare(tools, test, level, space)
    if not options.references_only:
        differential.compare(tools, space, program, Variant(assigner))


def cases(tools: Tools, options: Options) -> list[Case]:
    settings = [(level, assigner) for assigner in options.assigners
                for level in (LEVELS if assigner == "default" else ["-O2"])]
    found = tests(tools)
    every = [Case("torture", f"{test.stem}{level}-{assigner}",
                  partial(check, tools, options, test, level, assigner))
             for level, assigner in settings for test in found]
    return spread(every, options.size(full=len(every), quick=101))
