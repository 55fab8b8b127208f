"""Csmith's random programs, across levels, allocators and assigners."""
import random
import re
from functools import partial

from . import differential
from .case import Case, Failure, Workspace
from .differential import SOURCE, NoReference, Program, Variant
from .options import Options
from .store import digest
from .tools import Tools, require_program

# Small programs, for many of them. Csmith takes the address of packed fields,
# which traps on SPARC.
SHAPE = ("--max-funcs", "5", "--max-block-depth", "3", "--max-array-dim", "2",
         "--max-array-len-per-dim", "4", "--max-expr-complexity", "8",
         "--no-packed-struct", "--no-argc", "--concise")
# A fifth of Csmith's programs are a main that does nothing.
SMALLEST_SOURCE = 6000
INSTRUCTION_LIMIT = 1_000_000
SEEDS_PER_PROGRAM = 100


def choose_flags(index: int) -> list[str]:
    choose = random.Random(f"flags {index}").choice
    level = choose(["-O0", "-O1", "-O2", "-O2", "-O2", "-O3", "-Os", "-Oz"])
    flags = [level, "-w", "-idirafter", "/usr/include/csmith"]
    if level != "-O0":
        allocator = choose(["greedy", "greedy", "basic", "pbqp", "fast"])
        flags += ["-mllvm", f"-regalloc={allocator}"]
        # Calls and uncoalesced copies are where shuffle code comes from.
        flags += choose([[], ["-fno-inline"], ["-fno-inline"]])
        flags += choose([[], [], ["-mllvm", "-join-liveintervals=false"]])
    return flags + choose([[], [], [], ["-g"]])


def choose_variant(index: int, options: Options) -> Variant:
    choose = random.Random(f"variant {index}").choice
    return Variant(options.assigner(index),
                   choose(["optimal"] * 4 + ["heuristic", "moves"]),
                   choose(["any"] * 8 + ["shuffle", "none"]))


def generate(tools: Tools, space: Workspace, index: int,
             flags: list[str]) -> None:
    """Writes the first of this index's programs that has a reference."""
    first = index * SEEDS_PER_PROGRAM
    for seed in range(first, first + SEEDS_PER_PROGRAM):
        text = space.require(
            "csmith", ["csmith", "--seed", str(seed), *SHAPE]).stdout
        if len(text) < SMALLEST_SOURCE:
            continue
        # Or else the optimiser folds most of the program into constants.
        (space.folder / SOURCE).write_text(re.sub(r"(?m)^static ", "", text))
        try:
            differential.reference(tools, space, flags, INSTRUCTION_LIMIT)
            return
        except NoReference as why:
            if why.stage == "link":
                raise Failure(f"without -mperm: {why}") from None
            space.counts[f"seeds passed over ({why.stage})"] += 1
    raise Failure(f"none of {SEEDS_PER_PROGRAM} programs runs without -mperm")


def prepare(tools: Tools, index: int, space: Workspace) -> Program:
    flags = choose_flags(index)
    source = space.folder / SOURCE
    key = digest("program", index, SHAPE, flags, INSTRUCTION_LIMIT)
    if known := tools.store.get(key):
        source.write_text(known["source"])
        space.counts.update(known["counts"])
    else:
        generate(tools, space, index, flags)
        tools.store.put(key, {"source": source.read_text(),
                              "counts": space.counts})
    try:
        return differential.reference(tools, space, flags, INSTRUCTION_LIMIT)
    except NoReference as why:
        raise Failure(f"without -mperm it no longer runs: {why}") from None


def check(tools: Tools, options: Options, index: int, space: Workspace) -> None:
    program = prepare(tools, index, space)
    if options.references_only:
        return
    variant = choose_variant(index, options)
    differential.compare(tools, space, program, variant)
    space.counts.update(
        f"with {flag}" for flag in [*program.flags, *variant.flags()]
        if re.match(r"-O|-(perm-)?regalloc|-perm-lowering", flag))


def require_csmith() -> None:
    require_program("csmith", "csmith libcsmith-dev")


def cases(tools: Tools, options: Options) -> list[Case]:
    require_csmith()
    return [Case("csmith", f"{index}-{options.assigner(index)}",
                 partial(check, tools, options, index))
            for index in range(options.size(full=2000, quick=12))]
