# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The work of scripts/run: one program, built three ways and compared.

usage: python3 -m sparc_perm.compare BUILD [CLANG-ARGUMENT...] [-- ARGUMENT...]
"""
import contextlib
import json
import os
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from . import ROOT
from .cli import exit_status
from .failure import Failure
from .process import execute
from .tools import Tools

EXAMPLE = ROOT / "examples" / "sha256.c"
SOURCES = (".c", ".cc", ".cpp", ".cxx", ".i", ".ll", ".s", ".S")
BUILDS = {
    "stock": ["-mno-perm"],
    "control": ["-mperm", "-mllvm", "-perm-lowering=moves"],
    "-mperm": ["-mperm", "-mperm-stats"],
}
COUNTS = ("instructions", "cycles", "moves", "permi5", "permi23")


@dataclass
class Run:
    output: bytes
    status: int
    counts: dict[str, int]


class Input:
    """Standard input, read as it comes and replayed to each run.

    It may be a terminal or a pipe that never ends, so nothing waits for its
    end, and it is read only as fast as a run takes it.
    """

    def __init__(self) -> None:
        self.chunks: list[bytes] = []
        self.reading = threading.Lock()

    def chunk(self, index: int) -> bytes:
        if index == len(self.chunks):
            with self.reading:
                if index == len(self.chunks):
                    self.chunks.append(os.read(0, 1 << 16))
        return self.chunks[index]

    def feed(self, pipe: int) -> None:
        with contextlib.suppress(OSError), open(pipe, "wb") as stream:
            index = 0
            while data := self.chunk(index):
                stream.write(data)
                stream.flush()
                index += 1


def heading(text: str) -> None:
    print(f"\n== {text}", flush=True)


def show(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def compile_program(tools: Tools, arguments: list[str], folder: Path) -> None:
    folder.mkdir()
    if execute([tools.clang, "-O2", *arguments, "-o", folder / "program"],
               watch=show, show_stderr=True).status:
        raise Failure("the program does not compile")
    if not (folder / "program").exists():
        raise Failure("these options do not give a program")


def run_program(tools: Tools, folder: Path, arguments: list[str], stdin: Input,
                shown: bool) -> Run:
    read_end, write_end = os.pipe()
    threading.Thread(target=stdin.feed, args=(write_end,), daemon=True).start()
    # Each run is called "program", since argv[0] can change what it does.
    finished = execute(
        [tools.simulator, "--dir", os.getcwd(), "--stats-json", "counts.json",
         "program", *arguments], folder, stdin=read_end,
        watch=show if shown else None, show_stderr=shown)
    counts = folder / "counts.json"
    record = json.loads(counts.read_text()) if counts.exists() else {}
    if record.get("outcome") != "exit":
        raise Failure(f"the {folder.name} build did not run to its end"
                      + finished.quoted_stderr(), max(finished.status, 1))
    return Run(finished.stdout, finished.status,
               {name: record[name] for name in COUNTS})


def change(before: int, after: int) -> str:
    return f"{100 * (after - before) / before:+.2f}%" if before else "-"


def print_difference(runs: dict[str, Run]) -> None:
    rows = [["", *BUILDS, "vs stock", "vs control"]]
    for name in COUNTS:
        stock, control, perm = (runs[build].counts[name] for build in BUILDS)
        rows.append([name, f"{stock:,}", f"{control:,}", f"{perm:,}",
                     change(stock, perm), change(control, perm)])
    for label, *cells in rows:
        print(f"{label:<13}" + " ".join(f"{cell:>12}" for cell in cells))
    print("The control has the passes of -mperm, but only stock instructions.")


def compare(tools: Tools, words: list[str]) -> int:
    split = words.index("--") if "--" in words else len(words)
    options, arguments = words[:split], words[split + 1:]
    if not any(word.endswith(SOURCES) for word in options):
        if any(not word.startswith("-") for word in options[:1]):
            raise Failure(f"{options[0]} is not a source file")
        options = [str(EXAMPLE), *options]

    with tempfile.TemporaryDirectory(prefix="sparc-perm-") as work:
        heading("Shuffle code")
        for build, flags in BUILDS.items():
            # Warnings are shown once.
            quiet = [] if build == "stock" else ["-w"]
            compile_program(tools, options + flags + quiet, Path(work, build))
        heading("Output with -mperm")
        stdin = Input()
        runs = {build: run_program(tools, Path(work, build), arguments, stdin,
                                   shown=build == "-mperm")
                for build in reversed(BUILDS)}

    heading("Executed on the LEON3 model, C library included")
    print_difference(runs)
    shown = runs["-mperm"]
    for build, run in runs.items():
        if (run.output, run.status) != (shown.output, shown.status):
            raise Failure(
                f"the {build} build gives another output or exit status, so "
                "these figures do not compare like with like")
    print(f"All three give the same output and exit status {shown.status}.")
    return shown.status


if __name__ == "__main__":
    sys.exit(exit_status(
        "run", lambda: compare(Tools(Path(sys.argv[1])), sys.argv[2:])))
