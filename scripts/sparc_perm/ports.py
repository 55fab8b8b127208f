# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The work of scripts/ports.

A port is a shell script in test/ports, named after a Debian source package. It
starts in an empty folder, builds the package by its own build system, and runs
its checks. It gets these variables:

    SOURCE           the unpacked package, which it must not change
    CC, CXX          our compilers, with the flags under test
    AR, RANLIB       for their archives
    SIM              perm-sim
    TOOLCHAIN        the CMake toolchain file
    MAKEFLAGS        the number of jobs

The last line that it prints is its summary.
"""
import argparse
import shutil
from pathlib import Path

from . import ROOT
from .cli import add_jobs, add_version, exit_status
from .failure import Failure, SetupError
from .process import execute, run
from .tools import Tools, set_up

RECIPES = ROOT / "test" / "ports"


def parse_arguments(known: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/ports", description="Builds programs from Debian's "
        "sources by their own build systems, with no patch of ours, and runs "
        "their own checks on the model.",
        epilog="example: scripts/ports gzip --flags=-msoft-float")
    add_version(parser)
    add_jobs(parser)
    parser.add_argument("names", nargs="*", metavar="PACKAGE", default=known,
                        help=f"default: {' '.join(known)}")
    parser.add_argument("--flags", default="-mperm",
                        help="for the compiler (default: %(default)s)")
    parser.add_argument("--build", type=Path, metavar="DIR",
                        help="default: run scripts/setup and take its build")
    return parser.parse_args()


def check(tools: Tools, name: str, options: argparse.Namespace) -> bool:
    folder = tools.build / "ports" / name
    source, work, log = folder / "source", folder / "work", folder / "log"
    run([ROOT / "scripts" / "fetch-source", name, source])
    if work.exists():
        shutil.rmtree(work)
    work.mkdir()
    print(f"{name}: building and checking; the log is {log}", flush=True)
    finished = execute(
        ["bash", "-c", 'exec bash -euo pipefail "$0" >"$1" 2>&1',
         RECIPES / f"{name}.sh", log], work, env={
            "SOURCE": str(source),
            "CC": f"{tools.clang} {options.flags}",
            "CXX": f"{tools.clang}++ {options.flags}",
            "AR": "sparc64-linux-gnu-ar", "RANLIB": "sparc64-linux-gnu-ranlib",
            "SIM": str(tools.simulator),
            "TOOLCHAIN": str(
                tools.built("share/sparc-perm/leon3-toolchain.cmake")),
            "MAKEFLAGS": f"-j{options.jobs}"})
    summary = log.read_text(errors="replace").rstrip().rpartition("\n")[2]
    print(f"{name}: {'FAILED' if finished.status else 'passed'}: {summary}")
    return finished.status == 0


def perform(options: argparse.Namespace, known: list[str]) -> int:
    for name in options.names:
        if name not in known:
            raise SetupError(f"there is no port '{name}' in {RECIPES}")
    tools = Tools(options.build or set_up("--with", "ports-extra"))
    failed = [name for name in options.names
              if not check(tools, name, options)]
    if failed:
        raise Failure(f"see the log of {' and '.join(failed)}")
    return 0


def main() -> int:
    known = sorted(path.stem for path in RECIPES.glob("*.sh"))
    options = parse_arguments(known)
    return exit_status("ports", lambda: perform(options, known))
