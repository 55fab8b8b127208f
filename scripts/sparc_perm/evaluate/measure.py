# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs a binary, checks its output against the host's, and counts."""
import json
import os
import shutil
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..cache import file_digest, folder_digest
from ..failure import Failure
from ..process import Command, execute, run
from ..tools import llvm_program, program_digest
from .build import Builder
from .inputs import named_files
from .program import Program

Record = dict[str, Any]

HOST_SECONDS = 60
HOST_FILE_BYTES = 1 << 30
#: The status of both timeout(1) and perm-sim when their limit is reached.
LIMIT_STATUS = 124
COUNTERS = ("instructions", "cycles", "moves", "permi5", "permi23", "nops",
            "traps", "reverted", "reversal_cycles", "loads", "stores",
            "icache_misses", "dcache_misses")
#: The linker script puts these symbols around the program's own code.
OWN_CODE = ("__perm_program_start", "__perm_program_end")
#: The stall causes that are also fields of their own.
STALLS = {"annulled": "annulled", "icache_stalls": "icache"}


def behaviour_key(program: Program) -> list[object]:
    manifest = program.manifest
    return [folder_digest(program.input), manifest.args, manifest.outputs,
            manifest.status,
            manifest.stdin and file_digest(program.input / manifest.stdin)]


def run_in(entry: Path, program: Program, binary: Path, launcher: Command,
           limit: str) -> None:
    """Leaves entry/stdout, and the program's working folder entry/files."""
    manifest = program.manifest
    shutil.copytree(program.input, entry / "files")
    # argv[0] is the same in every run, since its length would be counted.
    (entry / "program").symlink_to(binary)
    finished = execute(
        [*launcher, "../program", *manifest.args], entry / "files",
        stdin=program.input / (manifest.stdin or os.devnull))
    (entry / "stdout").write_bytes(finished.stdout)
    if finished.status != manifest.status:
        if finished.status == LIMIT_STATUS:
            cause = f"did not end within {limit}"
        elif finished.status < 0:
            cause = f"was killed: {signal.strsignal(-finished.status)}"
        else:
            cause = (f"ended with status {finished.status}, "
                     f"not {manifest.status}")
        raise Failure(f"{binary} {cause}{finished.quoted_stderr()}")
    for name in manifest.outputs:
        if not (entry / "files" / name).is_file():
            raise Failure(f"{binary} did not write '{name}'")


def outputs_of(program: Program) -> list[Path]:
    return [Path("stdout"),
            *(Path("files", name) for name in program.manifest.outputs)]


def run_on_host(builder: Builder, program: Program) -> Path:
    """Returns the folder with the reference output."""
    binary = builder.host_binary(program)

    def produce(entry: Path) -> None:
        run_in(entry, program, binary,
               ["timeout", "--foreground", str(HOST_SECONDS),
                "prlimit", f"--fsize={HOST_FILE_BYTES}"],
               f"{HOST_SECONDS} s on the host")
        if not any((entry / name).stat().st_size
                   for name in outputs_of(program)):
            raise Failure("the program has no output to check: print a "
                          "result, or name its files in 'outputs'")

    return builder.cache.entry(
        "host", [file_digest(binary), behaviour_key(program)], produce)


def check_output(program: Program, host: Path, model: Path) -> None:
    for name in outputs_of(program):
        if file_digest(host / name) != file_digest(model / name):
            raise Failure(f"{name.name} differs from the host's: "
                          f"diff {host / name} {model / name}")


def run_on_model(builder: Builder, program: Program, binary: Path,
                 options: Sequence[str], limit: int) -> Path:
    simulator = builder.tools.simulator

    def produce(entry: Path) -> None:
        run_in(entry, program, binary, [
            simulator, *options, "--dir", ".", "--max-instructions", str(limit),
            "--profile-json", entry / "profile.json"],
            f"{limit:,} instructions (see --max-instructions)")
        builder.check_unchanged()

    return builder.cache.entry("run", [
        program_digest(simulator), file_digest(binary), options, limit,
        named_files(options, program.input), behaviour_key(program)], produce)


@dataclass
class Symbol:
    name: str
    address: int
    size: int


class Layout:
    """The functions of a binary, and which of them are the program's own."""

    def __init__(self, binary: Path) -> None:
        listing = run([llvm_program("llvm-nm"), "--format=posix",
                       "--numeric-sort", "--defined-only", binary]).text
        rows = [line.rsplit(maxsplit=3) for line in listing.splitlines()]
        symbols = [Symbol(name, int(address, 16), int(size, 16))
                   for name, kind, address, size in rows if kind in "tTW"]
        marks = {name: int(address, 16) for name, _, address, _ in rows}
        if missing := [name for name in OWN_CODE if name not in marks]:
            raise Failure(f"{binary} lacks the symbol {missing[0]}")
        self.own = range(*(marks[name] for name in OWN_CODE))
        self.functions = [symbol for symbol in symbols if symbol.size]

    def sizes(self) -> Record:
        """Bytes of code. Aliases count once."""
        sizes = {symbol.address: symbol.size for symbol in self.functions}
        return {"own": sum(size for address, size in sizes.items()
                           if address in self.own),
                "all": sum(sizes.values())}


def total(functions: list[Record], causes: Sequence[str]) -> Record:
    counts = {name: sum(function[name] for function in functions)
              for name in COUNTERS}
    stalls = {cause: sum(function["stalls"][cause] for function in functions)
              for cause in causes}
    return {**counts, **{name: stalls[cause] for name, cause in STALLS.items()},
            "stalls": stalls}


def read_profile(entry: Path) -> Record:
    profile: Record = json.loads(
        (entry / "profile.json").read_text("utf-8", "surrogateescape"))
    return profile


def counts_of(profile: Record, layout: Layout) -> Record:
    """The counters of the program's own code, and of all code."""
    functions = profile["functions"]
    own = [each for each in functions if each["address"] in layout.own]
    sizes = layout.sizes()
    causes = list(functions[0]["stalls"])
    return {"own": total(own, causes) | {"size": sizes["own"]},
            "all": total(functions, causes) | {"size": sizes["all"]}}
