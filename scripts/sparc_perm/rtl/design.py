"""The unit's source files, their planted faults, and running Yosys on them."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .. import ROOT
from ..failure import Failure
from ..process import execute
from ..tools import require_program

RTL = ROOT / "fpga-model" / "rtl"

# The most registers that a permi may name.
WIDTHS = range(2, 6)
FULL_WIDTH = WIDTHS[-1]

# File name to text.
Sources = dict[str, str]


@dataclass(frozen=True)
class Fault:
    """An edit of one source file that must break a claim."""

    claim: str
    description: str
    file: str
    old: str
    new: str
    width: int = FULL_WIDTH

    def plant(self, sources: Sources) -> Sources:
        text = sources[self.file]
        if text.count(self.old) != 1:
            raise Failure(f"faults.json: '{self.old}' must occur exactly "
                          f"once in {self.file}")
        return sources | {self.file: text.replace(self.old, self.new)}


def read_faults(folder: str = ".") -> dict[str, Fault]:
    entries = json.loads((RTL / folder / "faults.json").read_bytes())
    return {name: Fault(**fields) for name, fields in entries.items()}


def read_sources(*folders: str) -> Sources:
    """A file in a later folder replaces its namesake in an earlier one."""
    return {path.name: path.read_text(encoding="utf-8")
            for folder in folders
            for path in sorted((RTL / folder).glob("*.sv"))}


def run_yosys(sources: Sources, top: str, windows: int, width: int,
              commands: list[str], time_limit: float,
              formal: bool = False) -> str:
    return run_with_parameters(sources, top,
                               {"WINDOWS": windows, "WIDTH": width}, commands,
                               time_limit, formal)


def run_with_parameters(sources: Sources, top: str, parameters: dict[str, int],
                        commands: list[str], time_limit: float,
                        formal: bool = False) -> str:
    """Elaborates top, runs the commands, and returns their file "out"."""
    script = [
        f"read_verilog -sv -defer {'-formal ' * formal}{' '.join(sources)}",
        f"hierarchy -check -top {top}" + "".join(
            f" -chparam {name} {value}" for name, value in parameters.items()),
        *commands,
    ]
    with tempfile.TemporaryDirectory(prefix="perm-rtl-") as folder:
        for name, text in sources.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        finished = execute(
            [require_program("yosys"), "-q", "-p", "; ".join(script)],
            Path(folder), wall_limit=time_limit)
        if finished.timed_out:
            raise Failure(f"Yosys did not finish in {time_limit:g} s; "
                          "raise --time-limit")
        if finished.status != 0:
            raise Failure(f"Yosys failed:\n{finished.text}{finished.stderr}")
        return Path(folder, "out").read_text(encoding="utf-8")
