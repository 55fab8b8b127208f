"""Finds the tests of GCC's torture suite, and says how to build each."""
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from ..cache import Cache
from ..failure import SetupError
from ..process import run
from .case import BYTES, Workspace
from .differential import SOURCE, Program
from .rig import GCC, Rig

ARCHIVE = Path("/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz")
INSTRUCTION_LIMIT = 1_000_000_000
# The dialect that GCC 12 accepts without a flag.
DIALECT = ("-Wno-implicit-function-declaration", "-Wno-implicit-int",
           "-Wno-int-conversion", "-Wno-incompatible-function-pointer-types",
           "-Wno-return-mismatch")
# Of the options that a test asks for, those that change what it means.
MEANINGFUL = re.compile(
    r"-std=\w+|-f(wrapv|gnu89-inline|no-strict-\w+|no-inline|no-builtin-\w+"
    r"|instrument-functions|pic|no-common)")


@dataclass(frozen=True)
class Test:
    path: Path

    @property
    def folder(self) -> str:
        """execute, or its subfolder ieee or builtins."""
        return self.path.parent.name

    @property
    def name(self) -> str:
        prefix = "" if self.folder == "execute" else f"{self.folder}-"
        return prefix + self.path.stem


def unpack(folder: Path) -> None:
    """The tests, and the files of their parents that some include."""
    if not ARCHIVE.exists():
        raise SetupError(f"{ARCHIVE} is missing (Debian: gcc-12-source)")
    run(["tar", "-xf", ARCHIVE, "-C", folder, "--strip-components=3",
         "--wildcards", "*/gcc/testsuite/gcc.c-torture/execute",
         "*/gcc/testsuite/gcc.dg/*.h"])


def tests(rig: Rig) -> list[Test]:
    root = Cache(rig.tools.build).entry("gcc-testsuite", ARCHIVE, unpack)
    execute = root / "gcc.c-torture" / "execute"
    return [Test(path) for folder in (".", "ieee", "builtins")
            for path in sorted((execute / folder).glob("*.c"))
            if not path.stem.endswith("-lib")]


def requested_flags(text: str) -> list[str]:
    requests = re.findall(r'dg-(?:additional-)?options[ {]*"([^"]*)"', text)
    return [flag for flag in " ".join(requests).split()
            if MEANINGFUL.fullmatch(flag)]


def builtins_support(rig: Rig, space: Workspace, test: Test) -> list[str]:
    """A test in builtins has no main, and brings its own library functions.

    Those abort if they are called where GCC would have folded the call, but
    only if they were compiled with optimisation and main has armed them. We
    test results and not what is folded, so neither is the case.
    """
    library = test.path.with_name(f"{test.path.stem}-lib.c")
    shutil.copyfile(library, space.folder / "library.c")
    return [rig.guest_object(space, "Builtins.c"),
            rig.compile_by(GCC, space, ["-w", "-iquote", str(library.parent)],
                           "library.c", "library.o")]


def prepare(rig: Rig, space: Workspace, test: Test, level: str) -> Program:
    shutil.copyfile(test.path, space.folder / SOURCE)
    # By that macro, the suite's harness says that a machine has no signals.
    flags = [level, "-w", "-DSIGNAL_SUPPRESS", "-iquote", str(test.path.parent),
             *requested_flags(test.path.read_text(BYTES))]
    if test.folder == "ieee":
        # As the folder's own harness does.
        flags.append("-fno-inline")
    support = (builtins_support(rig, space, test) if test.folder == "builtins"
               else [])
    return Program(flags, DIALECT, INSTRUCTION_LIMIT, support)
