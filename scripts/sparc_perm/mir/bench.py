# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Times each of our machine passes: on Duktape, and at ten times the size.

Figures are milliseconds of CPU time, the median of several runs. Those of a
pass come from LLVM's -time-passes, and include the cost of its timer.
"""
import argparse
import json
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from ..cli import at_least, exit_status
from ..failure import Failure
from ..process import Finished, run
from ..tools import Tools, llvm_program
from . import CPU_LIMIT, command_line
from .generate import large_function

DUKTAPE = Path("/usr/share/duktape/duktape.c")
INTERPRETER_LOOP = "duk__js_execute_bytecode_inner"
GROWTH = 10
REGALLOCS = ("llvm", "naive", "biased", "recolor", "refine")

# Our passes, and what -time-passes calls them.
PASSES = {"perm-assign": "Assign registers afresh",
          "perm-shuffle": "Shuffle code",
          "perm-slots": "Fill delay slots from below",
          "perm-follow-values": "Follow variables through shuffle code"}

Times = dict[str, float]
Record = dict[str, Any]


def pass_times(report: str) -> Times:
    """The milliseconds of those of our passes that the report names."""
    times = {}
    for name, title in PASSES.items():
        if row := re.search(rf"^.*%\) +{title}$", report, flags=re.MULTILINE):
            # User plus system time is the last column before the wall time.
            columns = re.findall(r"([\d.]+) \(", row[0])
            times[name] = 1000 * float(columns[-2])
    if "perm-shuffle" not in times:
        raise Failure("-time-passes does not name the shuffle pass")
    return times


def ratio(large: float, small: float) -> str:
    return f"x{large / small:.1f}" if small else "too short"


def print_row(label: str, cells: Iterable[str]) -> None:
    print(f"{label:28}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


class Bench:
    def __init__(self, tools: Tools, folder: Path, runs: int,
                 regallocs: Sequence[str]) -> None:
        self.tools, self.folder = tools, folder
        self.runs, self.regallocs = runs, regallocs

    def llvm(self, tool: str, *arguments: str | Path) -> str:
        return run([llvm_program(tool), *arguments]).text

    def llc(self, *arguments: str | Path) -> Finished:
        return run([self.tools.llc, "-mcpu=leon3", "-filetype=obj", *arguments,
                    "-o", self.folder / "output"], cpu_limit=CPU_LIMIT)

    def stock(self, code: Path) -> Times:
        """The whole back end, without our passes and without timers."""
        return {"stock": 1000 * self.llc(code).cpu_seconds}

    def ours(self, code: Path, flag: str) -> Times:
        report = self.folder / "times"
        report.unlink(missing_ok=True)
        self.llc("-mattr=+perm", "-time-passes", f"-info-output-file={report}",
                 flag, code)
        return pass_times(report.read_text())

    def medians(self, jobs: Sequence[tuple[Path, str | None]]) -> list[Times]:
        """Runs llc in turns, so that a change of load touches all jobs alike.

        A job without a flag is the stock back end.
        """
        rounds = [[self.ours(code, flag) if flag else self.stock(code)
                   for code, flag in jobs] for _ in range(self.runs)]
        return [{name: median(times[name] for times in runs)
                 for name in runs[0]} for runs in zip(*rounds)]

    def flags(self) -> list[str | None]:
        return [None, *(f"-perm-regalloc={name}" for name in self.regallocs)]

    def bitcode(self, source: Path) -> Path:
        output = self.folder / f"{source.stem}.bc"
        if not output.exists():
            run([self.tools.clang, "-O2", "-w", "-emit-llvm", "-c", source,
                 "-o", output])
        return output

    def share(self, source: Path) -> Record:
        code = self.bitcode(source)
        whole, *rows = self.medians([(code, flag) for flag in self.flags()])
        return {"source": source.name, "stock_ms": whole["stock"],
                "pass_ms": dict(zip(self.regallocs, rows))}

    def repeated(self, code: Path, function: str, count: int) -> Path:
        """A module whose one function holds another's body so many times."""
        text = self.llvm("llvm-extract", f"--func={function}", "-S", code,
                         "-o", "-")
        head = re.search(
            rf"^define .*?((?:fastcc )?\S+) @{re.escape(function)}"
            r"\((.*)\)[^()]*\{$", text, flags=re.MULTILINE)
        if not head:
            raise Failure(f"cannot read the signature of {function}")
        result, parameters = head.groups()
        call = f"  call {result} @{function}({parameters}) alwaysinline\n"
        path = self.folder / f"repeated{count}.ll"
        path.write_text(
            f"{text}\ndefine void @repeated.body({parameters}) nounwind {{\n"
            f"entry:\n{call * count}  ret void\n}}\n")
        path.write_text(self.llvm("opt", "-passes=always-inline", "-S", path))
        path.write_text(self.llvm("llvm-extract", "--func=repeated.body", "-S",
                                  path, "-o", "-"))
        if f" @{function}(" in path.read_text():
            raise Failure(f"{function} cannot be inlined")
        bitcode = path.with_suffix(".bc")
        self.llvm("llvm-as", path, "-o", bitcode)
        return bitcode

    def loop(self, source: Path, function: str) -> Record:
        """Each pair is for the function once, and GROWTH times."""
        sizes = [self.repeated(self.bitcode(source), function, count)
                 for count in (1, GROWTH)]
        times = self.medians([(code, flag)
                              for flag in self.flags() for code in sizes])
        stock, *rows = zip(times[::2], times[1::2])
        return {"function": function,
                "stock_ms": [each["stock"] for each in stock],
                "pass_ms": dict(zip(self.regallocs, rows))}

    def dense(self, blocks: int, steps: int) -> tuple[Path, int]:
        """A file of random copies, and the number of its movs."""
        path = self.folder / f"dense-{blocks}-{steps}.mir"
        path.write_text(large_function(blocks, steps))
        text = run([self.tools.llc, "-run-pass=postrapseudos", path,
                    "-o", "-"]).text
        path.write_text(text)
        return path, text.count("ORrr $g0")

    def copies(self, steps: int) -> Record:
        per_block = 10
        shapes: dict[str, Callable[[int], tuple[Path, int]]] = {
            "one block": lambda size: self.dense(1, size),
            "many blocks": lambda size: self.dense(
                max(1, size // per_block), per_block)}
        record = {}
        for shape, make in shapes.items():
            made = [make(steps), make(GROWTH * steps)]
            times = self.medians(
                [(file, "-run-pass=perm-shuffle") for file, _ in made])
            record[shape] = {"movs": [count for _, count in made],
                             "ms": [each["perm-shuffle"] for each in times]}
        return record


def print_share(record: Record) -> None:
    whole = record["stock_ms"]
    print(f"{record['source']}: the stock back end takes {whole:.0f} ms")
    print_row("-perm-regalloc", PASSES)
    for name, times in record["pass_ms"].items():
        print_row(name, (f"{times[each]:.1f} ms {times[each] / whole:.2%}"
                         for each in PASSES))


def print_loop(record: Record) -> None:
    small, large = record["stock_ms"]
    print(f"{record['function']}, once and {GROWTH} times in one function: the "
          f"stock back end takes {small:.0f} and {large:.0f} ms, "
          + ratio(large, small))
    print_row("-perm-regalloc", PASSES)
    for name, (small, large) in record["pass_ms"].items():
        print_row(f"{name}, once", (f"{small[each]:.1f} ms" for each in PASSES))
        print_row(f"{name}, {GROWTH} times",
                  (f"{large[each]:.1f} ms {ratio(large[each], small[each])}"
                   for each in PASSES))


def print_copies(record: Record) -> None:
    print(f"perm-shuffle on one function of random copies, and on {GROWTH} "
          "times as many")
    for shape, figures in record.items():
        (few, many), (small, large) = figures["movs"], figures["ms"]
        print(f"{shape}: {few} movs in {small:.1f} ms, {many} "
              f"({ratio(many, few)}) in {large:.1f} ms ({ratio(large, small)})")


PRINTERS = {"share": print_share, "loop": print_loop, "copies": print_copies}


def benchmark(options: argparse.Namespace) -> int:
    records: Record = {}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Tools(options.build), Path(folder), options.runs,
                      options.regalloc)
        parts: dict[str, Callable[[], Record]] = {
            "share": lambda: bench.share(options.source),
            "loop": lambda: bench.loop(options.source, options.function),
            "copies": lambda: bench.copies(options.steps)}
        for name in options.only or parts:
            records[name] = parts[name]()
            if not options.json:
                PRINTERS[name](records[name])
                print(flush=True)
    if options.json:
        print(json.dumps({"version": 1} | records, indent=1))
    return 0


def main() -> int:
    parser = command_line(__doc__, "scripts/bench-pass --only loop --runs 3")
    add = parser.add_argument
    add("--only", nargs="+", choices=PRINTERS,
        help="share: of back-end time; loop: one function, inlined ten times; "
        "copies: random MIR (default: all)")
    add("--runs", type=at_least(1), default=5, metavar="N", help="default: 5")
    add("--regalloc", nargs="+", choices=(*REGALLOCS, "ilp"), default=REGALLOCS,
        help="default: all but ilp")
    add("--source", type=Path, default=DUKTAPE, metavar="FILE",
        help="a C file (default: %(default)s)")
    add("--function", default=INTERPRETER_LOOP, metavar="NAME",
        help="the function of FILE to repeat (default: %(default)s)")
    add("--steps", type=at_least(1), default=2000, metavar="N",
        help="the size of the smaller random function (default: 2000)")
    add("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args()
    return exit_status("bench-pass", lambda: benchmark(options))
