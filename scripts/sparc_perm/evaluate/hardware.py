# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Measures what the study of widths needs beside the runs."""
import json
from collections.abc import Sequence
from pathlib import Path

from ..cache import Cache
from ..process import run
from ..rtl import synth
from ..rtl.design import read_sources
from ..tools import Tools, require_program
from .build import Object
from .measure import Record

#: The unit as it is, for the model's default core.
ORGANISATION, WINDOWS = "banked", 8
TIME_LIMIT = 3600


def synthesise(cache: Cache, width: int) -> Record:
    """The size of the permutation unit, as `scripts/rtl synth` gives it."""
    yosys = run([require_program("yosys"), "-V"]).text.strip()
    folders, options = synth.ORGANISATIONS[ORGANISATION]
    design = (ORGANISATION, WINDOWS, False, TIME_LIMIT, width)
    return dict(cache.value(
        "synthesised",
        [yosys, synth.SYNTHESIS, options, design, read_sources(*folders)],
        lambda: synth.record(*design)), yosys=yosys)


def bound(tools: Tools, binary: Path, profile: Path,
          objects: Sequence[Object]) -> Record:
    """Why the movs of a run remain, and what other hardware could save."""
    found: Record = json.loads(run([
        tools.built("bin/perm-stats"), "--bound", "--json",
        f"--binary={binary}", f"--profile={profile}",
        *(each.statistics for each in objects)]).stdout)
    return found
