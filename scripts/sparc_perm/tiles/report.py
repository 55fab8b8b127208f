# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Turns the experiment's results into tables and plots."""
from collections.abc import Iterator, Sequence
from statistics import geometric_mean

from ..evaluate.document import Block, Code, Heading, Table
from ..evaluate.plots import Plot
from . import controller
from .experiment import (CLONE, CLONE_IN_TURNS, CLONE_NOWAIT, CLONE_ONE_BUFFER,
                         CLONE_RANGE, MP, SHM, SHM_NOWAIT, Record, Setting,
                         sets_quantum)

#: The speed-ups of cloning over mp and over mp-shm in Mohr's slides.
SLIDES = {"BF": (1.15, 1.03), "DST": (1.27, 1.08), "BY": (1.12, 1.03),
          "DR": (1.03, 1.02), "DS": (1.12, 1.04), "MIS": (1.12, 1.02),
          "KC": (1.05, 1.00), "DP": (1.12, 1.05), "HS": (1.29, 1.02),
          "LCR": (1.20, 1.00), "MST": (1.38, 1.24), "VC": (1.27, 1.03)}
#: As printed there. The ratios above are too coarse to give them.
SLIDES_MEANS = (1.17, 1.05)
SHAPES = {"flat": "one vector of words",
          "rows": "a vector of vectors, 512 bytes a row",
          "list": "a list of nodes of 32 bytes",
          "graph": "such a list, with three more pointers to random nodes"}
RANGES = {"range": CLONE_RANGE, "nowait, 1 buffer": CLONE_ONE_BUFFER,
          "nowait": CLONE_NOWAIT}
MEAN = "geometric mean"
SPEED_UP = "speed-up (higher is better)"


class Results:
    def __init__(self, data: Record) -> None:
        self.data = data
        self.plan = data["plan"]

    def cycles(self, kernel: str, setting: Setting, seed: int = 0) -> float:
        """Of one seed, or the mean of all."""
        return geometric_mean(
            run["cycles"] for run in self.data["kernels"]
            if (run["kernel"], run["setting"]) == (kernel, setting.name)
            and seed in (0, run["seed"]))

    def speed_ups(self, over: Setting, of: Setting,
                  seed: int = 0) -> list[float]:
        """For each kernel, and then their mean."""
        each = [self.cycles(kernel, over, seed) / self.cycles(kernel, of, seed)
                for kernel in self.plan["kernels"]]
        return [*each, geometric_mean(each)]

    def transfers(self, shape: str, setting: Setting,
                  field: str = "cycles") -> list[int]:
        """For each size."""
        return [run[field] for run in self.data["transfers"]
                if (run["shape"], run["setting"]) == (shape, setting.name)]


def _ratios(values: Sequence[float]) -> list[str]:
    return [f"{value:.2f}" for value in values]


def _whole(values: Sequence[float]) -> list[str]:
    return [f"{value:,.0f}" for value in values]


def _quotients(above: Sequence[int], below: Sequence[int]) -> list[float]:
    return [one / other for one, other in zip(above, below)]


def _table(columns: dict[str, Sequence[str]], has_mean: bool = False) -> Table:
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, totals=[len(rows) - 1] * has_mean)


def _kernels(results: Results) -> Iterator[Block]:
    plan = results.plan
    names = [*plan["kernels"], MEAN]
    over = {way.way: results.speed_ups(way, CLONE) for way in (MP, SHM)}
    columns: dict[str, Sequence[str]] = {"kernel": names}
    for way in (MP, SHM, CLONE):
        columns[f"{way.way}, thousand cycles"] = [*_whole(
            [results.cycles(name, way) / 1000 for name in plan["kernels"]]), ""]
    for index, (name, ratios) in enumerate(over.items()):
        theirs = [SLIDES[kernel][index] for kernel in plan["kernels"]]
        columns[f"clone over {name}"] = _ratios(ratios)
        columns[f"slides, over {name}"] = _ratios([
            *theirs, SLIDES_MEANS[index] if len(theirs) == len(SLIDES)
            else geometric_mean(theirs)])
    yield Heading("The kernels")
    yield (f"Each kernel ran on {plan['seeds']} random graphs of "
           f"{plan['nodes']} nodes, each with another placement of the code, "
           "and gave the serial answer each time. The cycles are the geometric "
           "means of those runs. Cache operations go line by line, as on the "
           "prototype. A ratio above 1 means that cloning is faster.")
    yield _table(columns, has_mean=True)
    for name, ratios in over.items():
        lost = [kernel for kernel, ratio in zip(plan["kernels"], ratios)
                if round(ratio, 2) < 1]
        means = [results.speed_ups(Setting(name), CLONE, seed + 1)[-1]
                 for seed in range(plan["seeds"])]
        yield (f"Cloning is slower than {name} on "
               f"{', '.join(lost) or 'no kernel'}"
               f". From graph to graph, its mean speed-up over {name} lies "
               f"between {min(means):.3f} and {max(means):.3f}.")
    yield Plot("Cloning against the ways that serialise", names,
               {f"over {name}": ratios for name, ratios in over.items()},
               SPEED_UP, unit="")
    if not sets_quantum(plan["machine"]):
        yield _error_of_turns(results)


def _error_of_turns(results: Results) -> str:
    *each, mean = [100 * (ratio - 1)
                   for ratio in results.speed_ups(CLONE_IN_TURNS, CLONE, 1)]
    return ("All cycles on this page are of runs with --quantum 1, which keeps "
            "the exact order of cycles. With perm-sim's default, a kernel's "
            f"cycles are off by {min(each):+.1f}% to {max(each):+.1f}%, and by "
            f"{mean:+.1f}% in the mean.")


def _sizes(results: Results) -> list[str]:
    return [f"{size // 1024} KiB" if size % 1024 == 0 else f"{size} B"
            for size in results.plan["sizes"]]


def _transfers(results: Results, shape: str) -> Iterator[Block]:
    sizes = results.plan["sizes"]
    ways = (MP, SHM, CLONE)
    cycles = {way.way: results.transfers(shape, way) for way in ways}
    heap = {way.way: _quotients(results.transfers(shape, way, "heap_bytes"),
                                sizes) for way in ways}
    over = {f"over {way}": _quotients(cycles[way], cycles["clone"])
            for way in ("mp", "mp-shm")}
    yield Heading(f"{shape}: {SHAPES[shape]}", 3)
    yield _table({
        "size": _sizes(results),
        **{f"{way}, cycles": _whole(each) for way, each in cycles.items()},
        **{f"clone {name}": _ratios(each) for name, each in over.items()},
        **{f"{way}, heap": _ratios(each) for way, each in heap.items()}})
    yield Plot(f"Speed-up of cloning, {shape}", _sizes(results), over,
               SPEED_UP, "size", True, unit="")
    yield Plot(f"Transfer time, {shape}", _sizes(results),
               {way: _quotients(each, sizes) for way, each in cycles.items()},
               "cycles for each byte", "size", True, unit="")
    yield Plot(f"Peak memory, {shape}", _sizes(results), heap,
               "bytes of heap for each byte", "size", True, unit="")


def _ranges(results: Results) -> Iterator[Block]:
    yield Heading("What range operations gain")
    yield ("These are speed-ups over operations on single lines. With range a "
           "core waits for each range, and with nowait it does not. All but "
           "the last column are of cloning.")
    if results.plan["kernels"]:
        names = [*results.plan["kernels"], MEAN]
        gains = {name: results.speed_ups(CLONE, setting)
                 for name, setting in RANGES.items()}
        gains["mp-shm, nowait"] = results.speed_ups(SHM, SHM_NOWAIT)
        yield _table({"kernel": names, **{
            name: _ratios(each) for name, each in gains.items()}}, True)
        yield ("With nowait in both, cloning's mean speed-up is "
               f"{results.speed_ups(SHM_NOWAIT, CLONE_NOWAIT)[-1]:.2f} over "
               f"mp-shm, and {results.speed_ups(MP, CLONE_NOWAIT)[-1]:.2f} "
               "over mp.")
    rows: list[Sequence[str]] = []
    for shape in results.plan["shapes"]:
        gains = {name: _quotients(results.transfers(shape, CLONE),
                                  results.transfers(shape, setting))
                 for name, setting in RANGES.items()}
        gains["mp-shm, nowait"] = _quotients(
            results.transfers(shape, SHM), results.transfers(shape, SHM_NOWAIT))
        rows += zip([f"{shape}, {size}" for size in _sizes(results)],
                    *map(_ratios, gains.values()))
        yield Plot(f"Range operations, {shape}", _sizes(results), gains,
                   SPEED_UP, "size", True, unit="")
    if rows:
        yield Table(["transfer", *RANGES, "mp-shm, nowait"], rows)


def hardware_table(records: Sequence[Record]) -> Table:
    return Table(["range buffers", "LUTs", "flip-flops", "LUTs to the hold"],
                 [_whole([each[field] for field in (
                     "buffers", "logic_luts", "flip_flops", "look_up_depth")])
                  for each in records], 0)


def _hardware(records: Sequence[Record]) -> Iterator[Block]:
    yield Heading("The range controller in hardware")
    yield hardware_table(records)
    yield ("These are Yosys's estimates for Xilinx's 7 series, of the "
           "controller alone. The prototype's "
           f"{controller.PROTOTYPE_LUTS:,} LUTs and "
           f"{controller.PROTOTYPE_FLIP_FLOPS} registers, for one buffer, are "
           "the growth of LEON3's whole cache controller, so the two do not "
           "measure the same thing.")


def _speed(data: Record) -> Iterator[Block]:
    yield Heading("The simulator's speed")
    yield ("The same sorting jobs ran on each machine. Each figure is the best "
           f"of three runs, in processor time on {data['host']}.")
    alone = {each["engine"]: each["instructions_per_second"]
             for each in reversed(data["speed"])}
    yield Table(
        ["engine", "machine", "million instructions a second",
         "against one core"],
        [[each["engine"], each["machine"], f"{rate / 1e6:.0f}",
          f"{rate / alone[each['engine']]:.2f}"] for each in data["speed"]
         for rate in [each["instructions_per_second"]]], 2)


def blocks(data: Record) -> Iterator[Block]:
    results = Results(data)
    yield Heading("Results on tiles", 1)
    yield ("This page is generated. It compares three ways to send data, on "
           "the model of 3 tiles of 4 cores. mp serialises and goes through "
           "on-chip memory, mp-shm serialises and goes through DRAM, and clone "
           "copies the objects themselves from DRAM. tile-experiment.md in the "
           "manual has the method, and says how it differs from that of Mohr's "
           "slides. The command was:")
    yield Code(data["command"])
    if results.plan["kernels"]:
        yield from _kernels(results)
    if results.plan["shapes"]:
        yield Heading("One transfer")
        yield ("The cycles are those of one tiles::at with an argument of this "
               "size, with cache operations line by line. The heap is the peak "
               "growth of both tiles' heaps, as a multiple of the size; the "
               "copy itself is part of it.")
    for shape in results.plan["shapes"]:
        yield from _transfers(results, shape)
    yield from _ranges(results)
    if data["hardware"]:
        yield from _hardware(data["hardware"])
    if data["speed"]:
        yield from _speed(data)
