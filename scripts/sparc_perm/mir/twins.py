# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs the functions of a MIR file on the model, with and without the pass.

harness.S calls each function with known values in all registers. The twins
must agree on the registers that its returns list, on those that belong to the
caller, and on %g6, in which a function can keep a checksum.
"""
import argparse
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..cli import exit_status
from ..failure import Failure
from ..process import run
from ..tools import Tools
from . import CPU_LIMIT, command_line

HERE = Path(__file__).parent
REGISTERS = [f"{bank}{n}" for bank in "goli" for n in range(8)]
CALLERS = {"g5", "g6", "g7", "o6", *REGISTERS[16:31]}
RUNS_PER_FUNCTION = 4
#: Leaves the shuffle pass as the only one of ours that changes the code.
PEEPHOLE_ONLY = ("-perm-regalloc=llvm", "-perm-fill-slots=none")
CHECKED = ("-perm-verify", "-verify-machineinstrs")


def results_of(mir: str) -> dict[str, set[str]]:
    """For each function, the caller's names of what every return lists."""
    results = {}
    for function in re.split(r"^name: *", mir, flags=re.MULTILINE)[1:]:
        listed = [
            {"o" + n for n in re.findall(r"[$_][io]([0-5])", operands)}
            if opcode == "RETL" else {"o0"}
            for opcode, operands in re.findall(
                r"^ +(RETL|TAIL_CALL)(.*)", function, flags=re.MULTILINE)]
        results[function.split()[0]] = set.intersection(*listed)
    if not results:
        raise Failure("the file has no function")
    return results


def assembly(tools: Tools, mir: Path, flags: Sequence[str],
             start: str = "before") -> str:
    """Compiles from just before the pass, or from just after it."""
    return run([tools.llc, f"-start-{start}=perm-shuffle", "-mattr=+perm",
                "-no-integrated-as", *PEEPHOLE_ONLY, *flags, mir, "-o", "-"],
               cpu_limit=CPU_LIMIT).text


def execute(tools: Tools, code: str, functions: Sequence[str],
            folder: Path) -> list[dict[str, bytes]]:
    """The registers after each run of each function."""
    table = "".join(f".word {name}\n" * RUNS_PER_FUNCTION for name in functions)
    (folder / "code.s").write_text(
        f"{code}\n.data\n.align 4\n.global functions\n"
        f"functions:\n{table}.word 0\n")
    run([tools.clang, "-mperm", HERE / "harness.S", "code.s", "-o", "twin"],
        folder, cpu_limit=CPU_LIMIT)
    limit = 100_000 + 200 * RUNS_PER_FUNCTION * code.count("\n")
    run([tools.simulator, "--check", "--interrupt-every=97", "--dir=.",
         f"--max-instructions={limit}", "twin"], folder)
    data = (folder / "registers").read_bytes()
    size = 4 * len(REGISTERS)
    if len(data) != size * RUNS_PER_FUNCTION * len(functions):
        raise Failure("the harness did not finish all runs")
    return [{name: data[at + 4 * n:at + 4 * n + 4]
             for n, name in enumerate(REGISTERS)}
            for at in range(0, len(data), size)]


class Original:
    """A file's behaviour without the pass."""

    def __init__(self, tools: Tools, mir: Path, reserved: Sequence[str],
                 folder: Path) -> None:
        self.tools, self.folder = tools, folder
        self.flags = [f"-mattr=+reserve-{name}" for name in reserved]
        self.kept = CALLERS | {r for r in reserved if r.startswith("g")}
        self.results = results_of(mir.read_text())
        self.code = assembly(tools, mir, self.flags, start="after")
        self.runs = execute(tools, self.code, list(self.results), folder)

    def compare(self, code: str) -> None:
        functions = list(self.results)
        runs = execute(self.tools, code, functions, self.folder)
        for n, (before, after) in enumerate(zip(self.runs, runs, strict=True)):
            function = functions[n // RUNS_PER_FUNCTION]
            for name in sorted(self.kept | self.results[function]):
                if before[name] != after[name]:
                    raise Failure(
                        f"{function} ends with 0x{after[name].hex()} in "
                        f"%{name} instead of 0x{before[name].hex()}")


def compare_file(options: argparse.Namespace) -> int:
    tools = Tools(options.build)
    variants = [[*CHECKED, f"-perm-lowering={lowering}"]
                for lowering in ("optimal", "moves")]
    if options.plant:
        variants = [[f"-perm-plant-fault={options.plant}"]]
    with tempfile.TemporaryDirectory() as folder:
        original = Original(tools, options.mir, options.reserve, Path(folder))
        for flags in variants:
            original.compare(
                assembly(tools, options.mir, [*flags, *original.flags]))
    return 0


def main() -> int:
    parser = command_line(__doc__, "scripts/compare-mir swap.mir")
    parser.add_argument("mir", type=Path)
    parser.add_argument("--reserve", action="append", default=[],
                        choices=REGISTERS, metavar="REG", help="as -ffixed-REG")
    parser.add_argument("--plant", metavar="FAULT",
                        help="emit wrong code, without -perm-verify")
    options = parser.parse_args()
    return exit_status(str(options.mir), lambda: compare_file(options))
