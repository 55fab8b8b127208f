# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The size of the permutation unit, as `scripts/rtl synth` estimates it."""
from collections.abc import Iterator
from functools import partial

from ..cache import Cache
from ..evaluate.document import Block, Markup, Table
from ..evaluate.measure import Record
from ..process import run
from ..rtl import synth
from ..rtl.design import read_sources
from ..tools import require_program
from .session import Session

#: The organisation, the windows, and whether to flatten. The slowest is first.
Design = tuple[str, int, bool]
DESIGNS: list[Design] = [
    ("flat", 8, False), ("banked-ff", 8, False), ("banked", 8, True),
    ("banked", 8, False), ("banked", 4, False), ("banked", 2, False)]
TIME_LIMIT = 3600
COLUMNS = {"windows": "windows", "flip_flops": "flip-flops", "luts": "LUTs",
           "memory_luts": "of those, RAM", "look_up_depth": "look-up depth",
           "depth": "depth"}


def synthesise(cache: Cache, yosys: str, design: Design) -> Record:
    folders, options = synth.ORGANISATIONS[design[0]]
    return dict(cache.value(
        "synthesised",
        [yosys, synth.SYNTHESIS, options, design, read_sources(*folders)],
        lambda: synth.record(*design, TIME_LIMIT)))


def measure(session: Session) -> Record:
    yosys = run([require_program("yosys"), "-V"]).text.strip()
    return {"yosys": yosys, "designs": session.jobs.map(
        "Synthesis", partial(synthesise, session.cache, yosys),
        DESIGNS[-1:] if session.quick else DESIGNS,
        lambda design: f"{design[0]}, {design[1]} windows")[::-1]}


def describe(figures: Record) -> Iterator[Block]:
    yield Markup(
        "Yosys maps [the permutation unit](rtl.md) to the 6-input look-up "
        "tables (LUTs) of Xilinx's 7 series. `banked` is the unit as it is, "
        "`banked-ff` is the same without LUTs as RAM, and in `flat` every port "
        "reaches every entry. Modules are mapped one by one, unless the row "
        "says flattened. A depth is the most LUTs on a path: to a register's "
        "look-up, or anywhere.")
    yield Table(["organisation", *COLUMNS.values()], [
        [each["organisation"] + ", flattened" * each["flattened"],
         *(f"{each[field]:,}" for field in COLUMNS)]
        for each in figures["designs"]])
    yield (f"The prototype in Mohr's slides took {synth.PROTOTYPE_LUTS:,} LUTs "
           f"and {synth.PROTOTYPE_FLIP_FLOPS:,} flip-flops. That is not like "
           "for like: it is the growth of a whole LEON3 system under the "
           "vendor's tools, with the changes to the core. Ours are estimates "
           f"of the unit alone, by {figures['yosys']}.")
