# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Builds libFuzzer targets with ASan and UBSan in build/fuzz, and runs them.

Inputs that reach new code are kept for the next run.
"""
import argparse
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import ROOT
from .cli import add_version, at_least, exit_status
from .failure import Failure, SetupError
from .process import execute
from .tools import set_up

SOURCES = ROOT / "test" / "fuzz"
FLAGS = ("-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined "
         "-fno-sanitize-recover=undefined")
SECONDS = 60


@dataclass(frozen=True)
class Coverage:
    inputs: int
    edges: int


def targets() -> list[str]:
    return re.findall(r"^perm_add_fuzzer\((\w+)",
                      (SOURCES / "CMakeLists.txt").read_text(), re.MULTILINE)


def build_targets(folder: Path, names: Sequence[str]) -> None:
    """The sanitizers need a build folder of their own."""
    def cmake(*arguments: str | Path) -> None:
        if execute(["cmake", *arguments], show_stderr=True,
                   watch=lambda data: print(data.decode(errors="replace"),
                                            end="", file=sys.stderr)).status:
            raise SetupError(f"cannot build the fuzz targets in {folder}")

    cmake("-S", ROOT, "-B", folder, "-G", "Ninja", "--log-level=WARNING",
          "-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_CXX_COMPILER=clang++-19",
          "-DCMAKE_BUILD_TYPE=None", f"-DCMAKE_CXX_FLAGS={FLAGS}",
          "-DPERM_TOOLCHAIN=OFF", "-DPERM_LIBFUZZER=ON")
    cmake("--build", folder, "--target", *(f"fuzz-{name}" for name in names))


def run_target(folder: Path, name: str, seconds: int = SECONDS,
               runs: int | None = None) -> Coverage:
    """Fuzzes for so many runs if they are given. A crash is a Failure."""
    work = folder / "runs" / name
    (work / "corpus").mkdir(parents=True, exist_ok=True)
    finished = execute([
        folder / "test" / "bin" / f"fuzz-{name}",
        f"-runs={runs}" if runs else f"-max_total_time={seconds}",
        "-timeout=60", f"-artifact_prefix={work}/", work / "corpus",
        folder / "test" / "fuzz" / "seeds" / name])
    (work / "log").write_bytes(finished.stdout + finished.stderr.encode())
    done = re.search(r"^#(\d+)\s+DONE\s+cov: (\d+)", finished.stderr, re.M)
    if finished.status or not done:
        raise Failure("\n".join([
            f"the report is in {work / 'log'}", *re.findall(
                r"^.*(?:SUMMARY|LLVM ERROR|Test unit written).*",
                finished.stderr, re.M)]))
    return Coverage(int(done[1]), int(done[2]))


def fuzz(options: argparse.Namespace) -> int:
    names = options.targets or targets()
    folder = set_up("--with", "test", "--with", "fuzz-extra",
                    "--no-build") / "fuzz"
    print(f"== Building in {folder}", file=sys.stderr)
    build_targets(folder, names)
    status = 0
    for name in names:
        print(f"== Fuzzing {name}", file=sys.stderr)
        try:
            found = run_target(folder, name, options.seconds, options.runs)
            print(f"{name}: no crash in {found.inputs} inputs, {found.edges} "
                  "edges covered", flush=True)
        except Failure as failure:
            print(f"{name}: FAILED; {failure}", flush=True)
            status = 1
    return status


def main() -> int:
    known = " ".join(targets())
    parser = argparse.ArgumentParser(
        prog="scripts/fuzz", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog=f"Targets: {known} (default: all).\n\n"
        "example: scripts/fuzz --seconds 600 code gdb")
    add_version(parser)
    count = at_least(1, 999_999_999)
    parser.add_argument("targets", nargs="*", metavar="TARGET")
    parser.add_argument("--seconds", type=count, default=SECONDS, metavar="N",
                        help="for each target (default: %(default)s)")
    parser.add_argument("--runs", type=count, metavar="N",
                        help="try so many inputs, however long they take")
    options = parser.parse_intermixed_args()
    for name in options.targets:
        if name not in targets():
            parser.error(f"no target '{name}'; there are: {known}")
    return exit_status("fuzz", lambda: fuzz(options))
