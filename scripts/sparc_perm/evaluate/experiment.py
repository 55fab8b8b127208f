# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Takes every program through every configuration, and gathers the results."""
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ..failure import Failure
from . import measure, shuffles
from .build import Builder
from .configurations import Configuration
from .manifest import Manifest, suite
from .measure import Layout, Record
from ..cache import file_digest
from ..jobs import Jobs
from ..process import run
from .program import Program, prepare
from .timing import time_file

Item = TypeVar("Item")

#: Of the results file. Adding a field does not change it.
VERSION = 1
#: A 1 kHz timer on the slides' 80 MHz prototype.
INTERRUPT_CYCLES = 80_000


@dataclass
class Plan:
    manifests: list[Manifest]
    configurations: list[Configuration]
    flavours: list[str]
    extra_flags: tuple[str, ...]
    simulator_flags: tuple[str, ...]
    placements: int
    counts_only: bool
    compile_time: bool
    max_instructions: int

    @property
    def adds_timer_runs(self) -> bool:
        return "perm" in self.flavours and not self.counts_only and not any(
            "-interrupt-every" in flag for flag in self.simulator_flags)

    @property
    def is_standard(self) -> bool:
        """Whether it is the set-up for which the project's targets are set."""
        return self.manifests == suite() and not (self.extra_flags
                                                  or self.simulator_flags)


@dataclass
class Trial:
    """One run. Its condition is "plain", "interrupted" or "placement N"."""
    program: Program
    configuration: Configuration
    flavour: str
    interrupted: bool = False
    placement: int = 0

    @property
    def condition(self) -> str:
        if self.placement:
            return f"placement {self.placement}"
        return "interrupted" if self.interrupted else "plain"

    def __str__(self) -> str:
        words = [self.program.name, self.configuration.name, self.flavour]
        return " ".join(words + [self.condition] * (self.condition != "plain"))


def file_label(file: tuple[Program, str]) -> str:
    return f"{file[0].name} {Path(file[1]).name}"


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    return next((line.partition(":")[2].strip() for line in lines
                 if line.startswith("model name")), "an unnamed processor")


class Experiment:
    def __init__(self, plan: Plan, builder: Builder, jobs: Jobs) -> None:
        self.plan = plan
        self.builder = builder
        self.jobs = jobs
        self.failures: list[str] = []
        self.programs: dict[str, Program] = {}
        self.references: dict[str, Path] = {}
        self.runs: dict[str, Record] = {}
        self.times: dict[tuple[str, str], Record] = {}

    def step(self, title: str, items: list[Item], label: Callable[[Item], str],
             task: Callable[[Item], object]) -> list[Item]:
        """Returns the items whose task succeeded, in their order."""
        passed = []
        for outcome in self.jobs.run(title, task, items, label):
            if isinstance(outcome.result, Failure):
                self.failures.append(f"{label(outcome.item)}: {outcome.result}")
                self.jobs.say(f"FAILED {self.failures[-1]}")
            else:
                passed.append(outcome.index)
        return [items[index] for index in sorted(passed)]

    def prepare(self, manifest: Manifest) -> None:
        """Unpacks a program, and takes its reference output on the host."""
        builder = self.builder
        program = prepare(builder.cache, manifest)
        objects = [builder.host_object(program, source)
                   for source in program.sources]
        binary = builder.link(builder.tools.stock, objects, [])
        self.references[program.name] = measure.run_on_host(
            builder.cache, program, binary)
        self.programs[program.name] = program

    def trials(self, program: Program) -> list[Trial]:
        plan = self.plan
        trials = [Trial(program, configuration, flavour)
                  for configuration in plan.configurations
                  for flavour in plan.flavours]
        trials += [
            Trial(program, plan.configurations[0], flavour, placement=number)
            for number in range(1, plan.placements + 1)
            for flavour in plan.flavours]
        if plan.adds_timer_runs:
            trials += [Trial(program, each, "perm", interrupted=True)
                       for each in plan.configurations if each.interrupted]
        return trials

    def measure(self, trial: Trial) -> None:
        builder, plan, program = self.builder, self.plan, trial.program
        flags = trial.configuration.flags(trial.flavour, plan.extra_flags)
        objects = [builder.target_object(program, source, flags)
                   for source in program.sources]
        placed = (builder.spread(objects, trial.placement) if trial.placement
                  else objects)
        binary = builder.link(builder.tools.clang, placed, flags)

        options = [*plan.simulator_flags, *["--fast"] * plan.counts_only]
        if trial.interrupted:
            options += ["--interrupt-every", str(INTERRUPT_CYCLES)]
        entry = measure.run_on_model(builder.cache, builder.tools, program,
                                     binary, options, plan.max_instructions)
        measure.check_output(program, self.references[program.name], entry)

        layout = Layout(builder.tools, binary)
        profile = measure.read_profile(entry)
        if profile["engine"] == "fast" and not plan.counts_only:
            raise Failure("the fast engine has no cycles: use --counts-only")
        record: Record = {
            "program": program.name, "configuration": trial.configuration.name,
            "flavour": trial.flavour, "condition": trial.condition,
            **measure.counts_of(profile, layout)}
        if trial.flavour != "perm":
            if permis := record["all"]["permi5"] + record["all"]["permi23"]:
                raise Failure(f"a baseline executed {permis} permis: {binary}")
        elif trial.condition == "plain":
            record["shuffles"] = shuffles.summarise(objects, layout, profile)
        self.runs[str(trial)] = record

    def time(self, file: tuple[Program, str]) -> None:
        timed = [each for each in self.plan.configurations if each.timed]
        self.times[file[0].name, file[1]] = time_file(
            self.builder, *file, timed, self.plan.extra_flags)

    def compile_times(self, program: Program) -> Record | None:
        keys = [(program.name, source) for source in program.sources]
        if not all(key in self.times for key in keys):
            return None
        files = [self.times[key] for key in keys]
        return {part: {name: round(sum(file[part][name] for file in files), 4)
                       for name in variants}
                for part, variants in files[0].items()}

    def conduct(self, command: str) -> Record:
        plan, step = self.plan, self.step
        programs = [self.programs[manifest.name] for manifest in step(
            "Host", plan.manifests, lambda each: each.name, self.prepare)]
        files = [(program, source) for program in programs
                 for source in program.sources]
        if not self.builder.direct:
            built = step("Optimiser", files, file_label,
                         lambda file: self.builder.bitcode(*file))
            programs = [program for program in programs if all(
                (program, source) in built for source in program.sources)]
        # Neighbours in this order share no work, so no worker waits.
        rounds = zip(*map(self.trials, programs))
        trials = step("Model", [trial for each in rounds for trial in each],
                      str, self.measure)
        if plan.compile_time:
            step("Compile time",
                 [file for file in files if file[0] in programs], file_label,
                 self.time)
        return self.results(command, trials)

    def describe(self, manifest: Manifest) -> Record:
        program = self.programs.get(manifest.name)
        return {"name": manifest.name, "group": manifest.group,
                "description": manifest.description,
                "package": manifest.package,
                "package_version": program.package_version if program else "",
                "compile_seconds": program and self.compile_times(program)}

    def results(self, command: str, trials: list[Trial]) -> Record:
        plan, tools = self.plan, self.builder.tools
        banner = run([tools.stock, "--version"]).text
        return {
            "version": VERSION,
            "command": command,
            "engine": "fast" if plan.counts_only else "pipeline",
            "interrupt_cycles": INTERRUPT_CYCLES,
            "placements": plan.placements,
            "simulator_flags": plan.simulator_flags,
            "standard": plan.is_standard,
            "processor": processor(),
            "stock_compiler": banner.splitlines()[0],
            "sha256": {"clang": file_digest(tools.clang),
                       "perm-sim": file_digest(tools.simulator)},
            "programs": list(map(self.describe, plan.manifests)),
            "configurations": [
                {"name": each.name, "description": each.description,
                 "flags": each.flags("perm", plan.extra_flags)}
                for each in plan.configurations],
            "runs": [self.runs[str(trial)] for trial in trials],
            "failures": sorted(self.failures),
        }
