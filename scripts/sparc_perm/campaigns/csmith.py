"""Csmith's random programs, across levels, allocators and assigners."""
import random
import re
from functools import partial

from ..cache import file_digest
from ..tools import require_program
from . import differential
from .case import Case, Fault, Workspace
from .differential import SOURCE, Program, Reference
from .options import Options
from .rig import Rig, StageFault
from .variants import draw_variant

# Small programs, for many of them. Csmith takes the address of packed fields,
# which traps on SPARC.
SHAPE = ("--max-funcs", "5", "--max-block-depth", "3", "--max-array-dim", "2",
         "--max-array-len-per-dim", "4", "--max-expr-complexity", "8",
         "--no-packed-struct", "--no-argc", "--concise")
# A fifth of Csmith's programs are a main that does nothing.
SMALLEST_SOURCE = 6000
# For the judge. Another optimiser may keep loops that the judge's removes.
JUDGE_LIMIT = 1_000_000
OUR_LIMIT = 1000 * JUDGE_LIMIT
SEEDS_PER_PROGRAM = 100


def draw_program(index: int, limit: int) -> Program:
    choose = random.Random(f"flags {index}").choice
    level = choose(["-O0", "-O1", "-O2", "-O2", "-O2", "-O3", "-Os", "-Oz"])
    flags = [level, "-w", "-idirafter", "/usr/include/csmith"]
    clang_flags = []
    if level != "-O0":
        allocator = choose(["greedy", "greedy", "basic", "pbqp", "fast"])
        clang_flags += ["-mllvm", f"-regalloc={allocator}"]
        # Calls and uncoalesced copies are where shuffle code comes from.
        flags += choose([[], ["-fno-inline"], ["-fno-inline"]])
        clang_flags += choose([[], [], ["-mllvm", "-join-liveintervals=false"]])
    return Program(flags, clang_flags + choose([[], [], [], ["-g"]]), limit)


def require_csmith() -> str:
    """Its digest."""
    return file_digest(require_program("csmith", "csmith libcsmith-dev"))


def prepare(rig: Rig, index: int,
            space: Workspace) -> tuple[Program, Reference]:
    """Writes the first of this index's programs that a judge can run."""
    first = index * SEEDS_PER_PROGRAM
    for seed in range(first, first + SEEDS_PER_PROGRAM):
        command = ["csmith", "--seed", str(seed), *SHAPE]
        text = rig.cache.value("csmith", [require_csmith(), command],
                               partial(space.require, "csmith", command))
        if len(text) < SMALLEST_SOURCE:
            continue
        # Or else the optimiser folds most of the program into constants.
        (space.folder / SOURCE).write_text(re.sub(r"(?m)^static ", "", text))
        try:
            return draw_program(index, OUR_LIMIT), differential.reference(
                rig, space, draw_program(index, JUDGE_LIMIT))
        except StageFault as fault:
            if fault.stage != "limit":
                raise
            space.counts["seeds passed over (limit)"] += 1
    raise Fault(f"none of {SEEDS_PER_PROGRAM} programs ends")


def check(rig: Rig, options: Options, index: int, space: Workspace) -> None:
    program, expected = prepare(rig, index, space)
    if options.references_only:
        return
    variant = draw_variant(random.Random(f"variant {index}"),
                           options.assigner(index))
    differential.compare(rig, space, program, expected,
                         differential.run_plain(rig, space, program), variant)
    space.counts.update(
        f"with {flag}"
        for flag in [*program.flags, *program.clang_flags, *variant.flags()]
        if re.match(r"-O|-(perm-)?regalloc|-perm-lowering", flag))


def cases(rig: Rig, options: Options) -> list[Case]:
    inputs = require_csmith()
    return [Case("csmith", f"{index}-{options.assigner(index)}",
                 partial(check, rig, options, index), inputs)
            for index in range(options.size(full=2000, quick=6))]
