# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Builds the guests, and runs them on the tiled machine."""
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..failure import Failure
from ..jobs import Jobs
from ..process import Finished, execute, run
from ..tools import Tools

GUEST = Path(__file__).with_name("guest")
WAYS = ("mp", "mp-shm", "clone")
KERNELS = ("BF", "DST", "BY", "DR", "DS", "MIS", "KC", "DP", "HS", "LCR", "MST",
           "VC")
SHAPES = ("flat", "rows", "list", "graph")
PROTOTYPE = ("--tiles", "3", "--cores", "4")
#: Processor seconds for one run.
CPU_LIMIT = 3600

Record = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    way: str
    #: The value of TILES_CACHE.
    cache: str = "line"
    #: Options of perm-sim.
    machine: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " ".join([self.way, self.cache, *self.machine])


#: The prototype had only operations on lines. mp uses none at all.
MP, SHM, CLONE = map(Setting, WAYS)
SHM_NOWAIT, CLONE_NOWAIT = (Setting(way, "nowait") for way in WAYS[1:])
CLONE_RANGE = Setting("clone", "range")
CLONE_ONE_BUFFER = Setting("clone", "nowait", ("--range-buffers", "1"))
CLONE_EXACT = Setting("clone", "line", ("--quantum", "1"))
SETTINGS = (MP, SHM, CLONE, SHM_NOWAIT, CLONE_RANGE, CLONE_NOWAIT,
            CLONE_ONE_BUFFER)


@dataclass(frozen=True)
class Plan:
    kernels: Sequence[str]
    nodes: int
    seeds: int
    shapes: Sequence[str]
    sizes: Sequence[int]
    #: Further options of perm-sim, and of clang.
    machine: Sequence[str]
    flags: Sequence[str]


class Experiment:
    def __init__(self, tools: Tools, jobs: Jobs, plan: Plan,
                 folder: Path) -> None:
        self.tools, self.jobs, self.plan = tools, jobs, plan
        self.folder = folder

    def _build(self, program: tuple[str, str]) -> None:
        source, way = program
        run([self.tools.built("bin/clang++"), "-O2", f"-mtiles={way}",
             *self.plan.flags, GUEST / f"{source}.cpp",
             "-o", self.folder / f"{source}-{way}"])

    def _simulate(self, options: Sequence[str | Path], program: str,
                  *arguments: object) -> Finished:
        words = list(map(str, arguments))
        finished = execute([self.tools.simulator, *options,
                            self.folder / program, *words], cpu_limit=CPU_LIMIT)
        if finished.status != 0:
            raise Failure(f"{program} {' '.join(words)} ended with status "
                          f"{finished.status}{finished.quoted_stderr()}")
        return finished

    def _options(self, setting: Setting) -> list[str]:
        return [*PROTOTYPE, "--env", f"TILES_CACHE={setting.cache}",
                *self.plan.machine, *setting.machine]

    def _kernel(self, case: tuple[str, int, Setting]) -> Record:
        """The guest fails unless its answer is the serial one."""
        kernel, seed, setting = case
        cycles = self._simulate(
            self._options(setting), f"Kernels-{setting.way}",
            kernel, self.plan.nodes, seed).text
        return {"kernel": kernel, "seed": seed, "setting": setting.name,
                "cycles": int(cycles)}

    def _transfer(self, case: tuple[str, int, Setting]) -> Record:
        shape, size, setting = case
        cycles, heap = self._simulate(self._options(setting), "Transfer-clone",
                                      setting.way, shape, size).text.split()
        return {"shape": shape, "bytes": size, "setting": setting.name,
                "cycles": int(cycles), "heap_bytes": int(heap)}

    def _speed(self, rounds: int) -> list[Record]:
        """The machines take turns, so that all meet the same load."""
        report = self.folder / "stats.json"
        machines: dict[str, tuple[Sequence[str], int]] = {
            "the one-core machine": ([], 1),
            "1 of 12 cores busy": (PROTOTYPE, 1),
            "12 cores busy": (PROTOTYPE, 12)}
        best: dict[tuple[str, str], float] = {}
        for _ in range(3):
            for engine in ("pipeline", "fast"):
                flags = ["--fast"] * (engine == "fast")
                for name, (machine, busy) in machines.items():
                    seconds = self._simulate(
                        [*machine, *flags, "--stats-json", report],
                        "Busy-clone", busy, 12 * rounds // busy).cpu_seconds
                    done = json.loads(report.read_text())["instructions"]
                    rate = done / seconds
                    best[engine, name] = max(rate, best.get((engine, name), 0))
        return [{"engine": engine, "machine": name,
                 "instructions_per_second": rate}
                for (engine, name), rate in best.items()]

    def perform(self, speed_rounds: int) -> Record:
        plan = self.plan
        programs = [("Kernels", way) for way in WAYS if plan.kernels]
        programs += [("Transfer", "clone")] * bool(plan.shapes)
        programs += [("Busy", "clone")] * bool(speed_rounds)
        self.jobs.map("building", self._build, programs, "-".join)
        kernels = [(kernel, seed, setting) for kernel in plan.kernels
                   for seed in range(1, plan.seeds + 1) for setting in SETTINGS]
        kernels += [(kernel, 1, CLONE_EXACT) for kernel in plan.kernels]
        transfers = [(shape, size, setting) for shape in plan.shapes
                     for size in plan.sizes for setting in SETTINGS]

        def label(case: tuple[str, int, Setting]) -> str:
            return f"{case[0]} {case[1]} {case[2].name}"

        return {
            "version": 1, "plan": asdict(plan),
            "kernels": self.jobs.map("kernels", self._kernel, kernels, label),
            "transfers": self.jobs.map("transfers", self._transfer, transfers,
                                       label),
            "speed": self._speed(speed_rounds) if speed_rounds else []}
