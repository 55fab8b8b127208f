# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The speed of the model, as `scripts/model speed` measures it."""
from collections.abc import Iterator
from functools import partial

from ..cache import file_digest
from ..evaluate import manifest
from ..evaluate.document import Block, Markup
from ..evaluate.measure import Record, behaviour_key
from ..evaluate.program import Program
from ..model import speed
from ..process import run
from ..tools import QEMU, require_program
from .session import Session

REPEATS = 2


def measure(session: Session) -> Record:
    builder = session.builder
    names, instructions, repeats = (
        (["spmv"], 1, 1) if session.quick
        else (speed.PROGRAMS, speed.INSTRUCTIONS, REPEATS))
    qemu = run([require_program(QEMU[0]), "--version"]).text.splitlines()[0]

    def benchmark(program: Program) -> Record:
        return speed.benchmark(builder, [program], instructions, repeats)[0]

    rows = [session.timed([
        file_digest(session.tools.simulator), builder.sysroot_digest, qemu,
        [file_digest(each.path)
         for each in builder.target_objects(program, "stock", [])],
        behaviour_key(program), instructions, repeats],
        partial(benchmark, program))
        for program in session.programs(manifest.select(names))]
    return {"qemu": qemu, "repeats": repeats, "programs": rows,
            "busy_cores": max(row["busy_cores"] for row in rows)}


def describe(figures: Record) -> Iterator[Block]:
    yield Markup(
        "[The model](model.md) has two engines. The fast engine only executes "
        "instructions, and the pipeline also counts cycles. Both run the same "
        "binaries as QEMU's `leon3_generic` machine, and all three must print "
        "the same. Each program is repeated within one run, with its input "
        "built in.")
    yield (f"A time is processor time, and the least of {figures['repeats']}. "
           "It includes the start and QEMU's translation, so a longer run "
           "favours QEMU more. The last column gives simulated cycles for each "
           f"microsecond. We used {figures['qemu']}.")
    yield speed.table(figures["programs"])
