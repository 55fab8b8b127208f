"""Finds the files to lint and tells their kinds."""
import enum
import re
from pathlib import Path

from ..failure import Failure
from ..process import execute


class Kind(enum.Enum):
    SOURCE = enum.auto()  # C or C++
    HEADER = enum.auto()
    FRAGMENT = enum.auto()  # compiles only where it is included
    PYTHON = enum.auto()
    SHELL = enum.auto()
    VERILOG = enum.auto()


SUFFIXES = {
    ".c": Kind.SOURCE, ".cc": Kind.SOURCE, ".cpp": Kind.SOURCE,
    ".h": Kind.HEADER, ".hpp": Kind.HEADER,
    ".def": Kind.FRAGMENT, ".inc": Kind.FRAGMENT,
    ".py": Kind.PYTHON, ".bash": Kind.SHELL, ".sh": Kind.SHELL,
    ".sv": Kind.VERILOG, ".v": Kind.VERILOG,
}


def first_line(path: Path) -> str:
    with path.open(errors="replace") as stream:
        return stream.readline(200).strip()


def kind_of(path: Path) -> Kind | None:
    """None for what no linter reads: prose, data, assembly, TableGen."""
    if path.suffix in SUFFIXES:
        return SUFFIXES[path.suffix]
    line = first_line(path)
    if re.match(r"#!.*\bpython", line):
        return Kind.PYTHON
    if re.match(r"#!.*\b(ba|da)?sh\b|# shellcheck shell=", line):
        return Kind.SHELL
    if line.startswith("#!"):
        raise Failure(f"{path}: no linter is set up for '{line}'")
    return None


def project_files(root: Path) -> list[Path]:
    """Every file that git tracks, or would track once it is added."""
    git = execute(["git", "ls-files", "-z", "--cached", "--others",
                   "--exclude-standard"], root)
    if git.status != 0:
        raise Failure(f"cannot list the files of {root}: {git.stderr.strip()}")
    paths = {root / name for name in git.text.split("\0")}
    return sorted(p for p in paths if p.is_file() and not p.is_symlink())


def select(files: list[Path], wanted: list[Path]) -> list[Path]:
    """The files at or below the wanted paths, each of which must match."""
    chosen: set[Path] = set()
    for path in wanted:
        place = path.resolve()
        matches = {f for f in files if f.is_relative_to(place)}
        if not matches:
            raise Failure(f"{path}: no file of the project is there")
        chosen |= matches
    return sorted(chosen)
