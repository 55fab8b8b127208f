"""Synthesises the unit for Xilinx's 7 series and measures the netlist."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import json
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from ..failure import Failure
from .design import FULL_WIDTH, read_sources, run_yosys

# Without MUXF7 and MUXF8 all logic is in LUTs, so none escapes the count.
SYNTHESIS = "synth_xilinx -nowidelut -nocarry -noiopad -noclkbuf"

# The source folders and further options of each organisation.
ORGANISATIONS = {
    "banked": (["unit"], ""),
    "banked-ff": (["unit"], "-nolutram"),
    "flat": (["unit", "flat"], ""),
}

# What the published prototype added to its LEON3 of 8 windows.
PROTOTYPE_LUTS = 6606
PROTOTYPE_FLIP_FLOPS = 1244

LOOK_UPS = ["rs1_phys", "rs2_phys"]
LOGIC = {"INV", *(f"LUT{size}" for size in range(1, 7))}
FLIP_FLOPS = {"FDRE", "FDSE"}
RAM = "RAM32M"  # Four LUTs; output DOx depends on address ADDRx.
LUTS_PER_RAM = 4

# A net's number, or a constant such as "0".
Net = int | str


@dataclass(frozen=True)
class Figures:
    flip_flops: int
    logic_luts: int
    memory_luts: int
    look_up_depth: int
    depth: int

    @property
    def luts(self) -> int:
        return self.logic_luts + self.memory_luts


def measure(module: dict[str, Any], look_ups: list[str] = LOOK_UPS) -> Figures:
    """Measures a module of a Yosys JSON netlist.

    A depth is the most LUTs on a path from an input or a flip-flop. Reading a
    LUT RAM counts as one.
    """
    cells = module["cells"].values()
    types = Counter(cell["type"] for cell in cells)
    if unknown := types.keys() - LOGIC - FLIP_FLOPS - {RAM}:
        raise Failure(f"cannot count cells of type {', '.join(unknown)}")

    fan_in: dict[Net, list[Net]] = {}
    for cell in cells:
        pins = cell["connections"]
        if cell["type"] in LOGIC:
            fan_in[pins["O"][0]] = [
                nets[0] for pin, nets in pins.items() if pin != "O"]
        elif cell["type"] == RAM:
            for port in "ABCD":
                for net in pins.get(f"DO{port}", []):
                    fan_in[net] = pins[f"ADDR{port}"]

    depths: dict[Net, int] = {}

    def depth(net: Net) -> int:
        if net in fan_in and net not in depths:
            depths[net] = 1 + max(map(depth, fan_in[net]))
        return depths.get(net, 0)

    return Figures(
        flip_flops=sum(types[name] for name in FLIP_FLOPS),
        logic_luts=sum(types[name] for name in LOGIC),
        memory_luts=types[RAM] * LUTS_PER_RAM,
        look_up_depth=max(depth(net) for port in look_ups
                          for net in module["ports"][port]["bits"]),
        depth=max(map(depth, fan_in)))


def synthesise(organisation: str, windows: int, flatten: bool,
               time_limit: float, width: int = FULL_WIDTH) -> Figures:
    folders, options = ORGANISATIONS[organisation]
    if flatten:
        options += " -flatten"
    netlist = run_yosys(read_sources(*folders), "perm_unit", windows, width, [
        f"{SYNTHESIS} {options}", "flatten", "opt_clean",
        "rename -top perm_unit", "write_json out",
    ], time_limit)
    return measure(json.loads(netlist)["modules"]["perm_unit"])


def record(organisation: str, windows: int, flatten: bool,
           time_limit: float, width: int = FULL_WIDTH) -> dict[str, Any]:
    """What was synthesised, and its figures."""
    figures = synthesise(organisation, windows, flatten, time_limit, width)
    return {"organisation": organisation, "windows": windows, "width": width,
            "flattened": flatten, "luts": figures.luts} | asdict(figures)
