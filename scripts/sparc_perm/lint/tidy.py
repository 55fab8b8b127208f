"""Runs clang-tidy, parsing LLVM's headers once a folder, not once a file.

The host C++ files that share a folder and flags are included into one
translation unit. Those that clash there, as two static functions of one name
do, are taken out and linted apart, so a clash costs time and nothing else.
"""
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .. import ROOT
from ..cache import Cache, file_digest
from ..process import execute, run
from ..tools import require_program
from .files import Kind, kind_of
from .flags import PLUGIN_SOURCE, Build, Flags, LeftOut, plugin_flags

# Following paths is cheap in C, and takes minutes through LLVM's templates.
ANALYZER = ["clang-analyzer-core.NullDereference",
            "clang-analyzer-core.StackAddressEscape",
            "clang-analyzer-deadcode.*", "clang-analyzer-unix.Malloc"]
NOT_FOR_GUESTS = ["-readability-identifier-naming",
                  "-bugprone-reserved-identifier"]


@dataclass
class Unit:
    flags: Flags
    files: list[Path]


def plan(build: Build, files: list[Path]) -> tuple[list[Unit], list[str]]:
    """The units, slowest first, and a line for each file that is left out."""
    units: dict[tuple[Flags, Path], Unit] = {}
    left_out = []
    for path in sorted(files, key=lambda f: kind_of(f) is Kind.HEADER):
        try:
            flags = build.flags_for(path)
        except LeftOut as reason:
            left_out.append(f"{path.relative_to(build.root)}: {reason}")
            continue
        shared = flags.language == "c++" and not flags.guest
        key = (flags, path.parent if shared else path)
        units.setdefault(key, Unit(flags, [])).files.append(path)
    return sorted(units.values(), reverse=True, key=lambda unit: (
        unit.flags.language, len(unit.files))), left_out


def build_plugin(cache: Cache) -> Path:
    """Compiles OwnCodeOnly.cpp, once for each clang-tidy and source text."""
    version = run([require_program("clang-tidy-19"), "--version"]).text
    name = "own-code-only.so"
    return cache.entry(
        "plugin", [version, file_digest(PLUGIN_SOURCE)], lambda entry: run([
            require_program("clang++-19", "clang-19"), *plugin_flags(),
            "-shared", "-fPIC", PLUGIN_SOURCE, "-o", entry / name])) / name


class Tidy:
    def __init__(self, root: Path, files: list[Path], plugin: Path) -> None:
        """files: the whole project's, whose findings alone are reported."""
        self.root = root
        self.plugin = plugin
        tops = {root / f.relative_to(root).parts[0] for f in files}
        self.own = "^(%s)(/|$)" % "|".join(
            re.sub(r"[][.*+?^$(){}|\\]", r"\\\g<0>", str(top))
            for top in sorted(tops))

    def run(self, unit: Unit) -> str:
        """The findings; empty if there are none."""
        output = self._run_together(unit)
        errors = re.findall(
            r"^(.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$",
            output, re.M)
        if not errors or len(unit.files) == 1:
            return output
        apart = [f for f in unit.files if str(f) in errors]
        if len(apart) in (0, len(unit.files)):
            apart = unit.files[len(unit.files) // 2:]
        rest = [f for f in unit.files if f not in apart]
        return "".join(self.run(Unit(unit.flags, part))
                       for part in (rest, apart))

    def _checks(self, unit: Unit) -> str:
        checks = ["perm-own-code-only"]
        if unit.flags.guest:
            checks += NOT_FOR_GUESTS
        # The guest programs of tests fault on purpose.
        in_tests = unit.files[0].is_relative_to(self.root / "test")
        if unit.flags.language == "c" and not (unit.flags.guest and in_tests):
            checks += ANALYZER
        return ",".join(checks)

    def _run_together(self, unit: Unit) -> str:
        flags = unit.flags
        with tempfile.TemporaryDirectory() as scratch:
            # The analyzer enters included files only under this name.
            source = Path(scratch, "UnifiedSource")
            source.write_text("".join(
                f'#include "{path}" // NOLINT\n#undef DEBUG_TYPE\n'
                for path in unit.files))
            tidy = execute(
                ["clang-tidy-19", "--quiet", f"--load={self.plugin}",
                 f"--config-file={ROOT / '.clang-tidy'}",
                 f"--checks={self._checks(unit)}",
                 f"--header-filter={self.own}", source, "--",
                 "-x", flags.language, *flags.arguments, "-ferror-limit=0",
                 "-Wno-unknown-warning-option", "-Wno-macro-redefined",
                 "-Wno-unused-command-line-argument"],
                flags.directory)
        if tidy.status == 0:
            return ""
        return tidy.text or (f"{unit.files[0]}: clang-tidy ended with "
                             f"status {tidy.status}\n{tidy.stderr}")
