# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs seeded random MIR on the model, before and after the shuffle pass.

Under each lowering, a function must pass both verifiers, behave as before, be
no longer than before, and be the same without its debug instructions and with
statistics.
"""
import argparse
import re
import shutil
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from ..cli import add_jobs, at_least, exit_status
from ..failure import Failure, SetupError
from ..jobs import Jobs
from ..process import run
from ..tools import Tools
from . import CPU_LIMIT, command_line
from .generate import module, without_debug_values
from .twins import CHECKED, Original, assembly

LOWERINGS = ("optimal", "heuristic", "moves")


def instructions(code: str) -> dict[str, list[str]]:
    """Those of each function."""
    parts = re.split(r"^(f\d+):", code, flags=re.MULTILINE)
    return {name: re.findall(r"^\t(\w[^!\n]*)", body, flags=re.MULTILINE)
            for name, body in zip(parts[1::2], parts[2::2])}


def length(lines: list[str]) -> int:
    """Without nops: fewer instructions may leave a delay slot empty."""
    return sum(line != "nop" for line in lines)


def check_seed(tools: Tools, seed: int, functions: int, plant: str | None,
               folder: Path) -> Counter[str]:
    """Leaves its files in `folder`. Wrong code is a Failure."""
    generated = module(seed, functions)
    copies, mir, plain = (folder / f"{name}.mir"
                          for name in ("copies", "input", "no-debug"))
    copies.write_text(generated.mir)
    # LLVM expands the copies, and so adds its implicit pair operands.
    run([tools.llc, "-run-pass=postrapseudos", "-verify-machineinstrs",
         *(f"-mattr=+reserve-{name}" for name in generated.reserved),
         copies, "-o", mir], cpu_limit=CPU_LIMIT)
    plain.write_text(without_debug_values(mir.read_text()))
    original = Original(tools, mir, generated.reserved, folder)
    before = instructions(original.code)

    counts = Counter(functions=functions,
                     before=sum(map(length, before.values())))
    for lowering in LOWERINGS:
        flags = [*original.flags, f"-perm-lowering={lowering}",
                 *([f"-perm-plant-fault={plant}"] if plant else CHECKED)]
        try:
            code = assembly(tools, mir, flags)
            original.compare(code)
            after = instructions(code)
            bare = instructions(assembly(tools, plain, flags))
            recorded = instructions(assembly(
                tools, plain, [*flags, f"-perm-stats={folder / 'stats'}"]))
            for name, lines in after.items():
                if lines != bare[name]:
                    raise Failure(f"debug instructions change {name}")
                if lines != recorded[name]:
                    raise Failure(f"-perm-stats changes {name}")
                must_grow = lowering == "moves" and name in generated.permuting
                if length(lines) > length(before[name]) and not must_grow:
                    raise Failure(f"{name} has become longer")
                counts[lowering] += length(lines)
            counts[f"{lowering} permis"] = code.count("\tpermi")
            if counts["moves permis"]:
                raise Failure("the control has a permi")
        except Failure as error:
            raise Failure(f"with {' '.join(flags)}: {error}") from error
    return counts


def try_seed(tools: Tools, functions: int, plant: str | None, failures: Path,
             seed: int) -> Counter[str]:
    """Keeps the files of a seed that fails."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return check_seed(tools, seed, functions, plant, Path(folder))
        except SetupError:
            raise
        except Failure as error:
            kept = failures / str(seed)
            shutil.copytree(folder, kept, dirs_exist_ok=True)
            raise Failure(f"{error}\nfiles: {kept}") from None


def try_seeds(options: argparse.Namespace) -> int:
    task = partial(try_seed, Tools(options.build), options.functions,
                   options.plant,
                   options.failures or options.build / "random-mir")
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    jobs = Jobs(options.jobs)
    total: Counter[str] = Counter()
    for outcome in jobs.run("Seeds", task, seeds):
        if isinstance(outcome.result, SetupError):
            raise outcome.result
        if isinstance(outcome.result, Failure):
            jobs.say(f"seed {outcome.item} fails {outcome.result}")
            total["failed"] += 1
        else:
            total += outcome.result
    print(f"{total['functions']} functions passed, with {total['before']} "
          "instructions before the pass")
    for lowering in LOWERINGS:
        print(f"{lowering}: {total[lowering]} instructions, of which "
              f"{total[f'{lowering} permis']} permis")
    print(f"{total['failed']} of {len(seeds)} seeds failed")
    return 1 if total["failed"] else 0


def main() -> int:
    parser = command_line(__doc__, "scripts/random-mir --seeds 1000")
    parser.add_argument("--seeds", type=at_least(1), default=200, metavar="N",
                        help="how many files (default: 200)")
    parser.add_argument("--first-seed", type=int, default=1, metavar="N")
    parser.add_argument("--functions", type=at_least(1), default=100,
                        metavar="N", help="functions in a file (default: 100)")
    add_jobs(parser)
    parser.add_argument(
        "--failures", type=Path, metavar="DIR",
        help="where failing inputs are kept (default: BUILD/random-mir)")
    parser.add_argument("--plant", metavar="FAULT",
                        help="emit wrong code, without -perm-verify")
    options = parser.parse_args()
    return exit_status("random-mir", lambda: try_seeds(options))
