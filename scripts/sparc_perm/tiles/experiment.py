# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Builds the guests, and runs them on the tiled machine."""
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..failure import Failure
from ..jobs import Jobs
from ..placement import ALL_FILES, linker_script
from ..process import Command, Finished, execute, run
from ..tools import Tools

GUEST = Path(__file__).with_name("guest")
WAYS = ("mp", "mp-shm", "clone")
KERNELS = ("BF", "DST", "BY", "DR", "DS", "MIS", "KC", "DP", "HS", "LCR", "MST",
           "VC")
SHAPES = ("flat", "rows", "list", "graph")
PROTOTYPE = ("--tiles", "3", "--cores", "4")
EXACT = ("--quantum", "1")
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
    in_turns: bool = False

    @property
    def name(self) -> str:
        return " ".join([self.way, self.cache, *self.machine,
                         *["in turns"] * self.in_turns])


#: The prototype had only operations on lines. mp uses none at all.
MP, SHM, CLONE = map(Setting, WAYS)
SHM_NOWAIT, CLONE_NOWAIT = (Setting(way, "nowait") for way in WAYS[1:])
CLONE_RANGE = Setting("clone", "range")
CLONE_ONE_BUFFER = Setting("clone", "nowait", ("--range-buffers", "1"))
#: With perm-sim's own quantum, to show its error. All others are EXACT.
CLONE_IN_TURNS = Setting("clone", "line", in_turns=True)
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


def sets_quantum(machine: Sequence[str]) -> bool:
    return any("-quantum" in word for word in machine)


class Experiment:
    def __init__(self, tools: Tools, jobs: Jobs, plan: Plan,
                 folder: Path) -> None:
        self.tools, self.jobs, self.plan = tools, jobs, plan
        self.folder = folder

    def _build(self, program: tuple[str, str]) -> None:
        source, way = program
        command: Command = [self.tools.built("bin/clang++"), "-O2",
                            f"-mtiles={way}", *self.plan.flags,
                            "-Qunused-arguments"]
        name = f"{source}-{way}"
        run([*command, "-ffunction-sections", "-c", GUEST / f"{source}.cpp",
             "-o", f"{name}.o"], self.folder)
        if source != "Kernels":
            run([*command, f"{name}.o", "-o", name], self.folder)
            return
        # Each way has a binary of its own, which one placement could favour.
        for seed in range(1, self.plan.seeds + 1):
            script = self.folder / f"{name}.ld"
            script.write_text(
                linker_script(self.tools.sysroot, seed, ALL_FILES))
            run([*command, "-T", script, f"{name}.o", "-o", f"{name}-{seed}"],
                self.folder)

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
        is_exact = not (setting.in_turns or sets_quantum(self.plan.machine))
        return [*PROTOTYPE, "--env", f"TILES_CACHE={setting.cache}",
                *EXACT * is_exact, *self.plan.machine, *setting.machine]

    def _kernel(self, case: tuple[str, int, Setting]) -> Record:
        """The guest fails unless its answer is the serial one."""
        kernel, seed, setting = case
        cycles = self._simulate(
            self._options(setting), f"Kernels-{setting.way}-{seed}",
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
        kernels += [(kernel, 1, CLONE_IN_TURNS) for kernel in plan.kernels]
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
