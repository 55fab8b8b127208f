# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Takes every program through every configuration, and gathers the results."""
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..cache import file_digest
from ..failure import Failure
from ..jobs import Jobs
from ..machine import processor
from ..process import run
from . import measure, shuffles
from .build import Builder
from .configurations import Configuration
from .manifest import Manifest, printable, suite
from .measure import Layout, Record
from .program import Program, prepare
from .sweep import MODEL, Pattern, Point, points
from .timing import Timing, time_file

Item = TypeVar("Item")
Value = TypeVar("Value")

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
    #: None leaves compile time out.
    timing: Timing | None
    max_instructions: int
    #: Each swept pattern, with those who get its options.
    sweep: dict[Pattern, list[str]] = field(default_factory=dict)

    @property
    def adds_timer_runs(self) -> bool:
        return "perm" in self.flavours and not (
            self.counts_only or self.sweep or any(
                "-interrupt-every" in flag for flag in self.simulator_flags))

    @property
    def is_standard(self) -> bool:
        """Whether it is the set-up for which the project's targets are set."""
        return self.manifests == suite() and not (
            self.extra_flags or self.simulator_flags or self.sweep)


@dataclass
class Trial:
    """One run. Its condition is "plain", "interrupted" or "placement N"."""
    program: Program
    #: The folder with the host's output.
    reference: Path
    point: Point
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
        words += [self.condition] * (self.condition != "plain")
        return " ".join(words + [f"({self.point})"] * bool(self.point.values))


def file_label(file: tuple[Program, str]) -> str:
    return f"{file[0].name} {Path(file[1]).name}"


def take_reference(builder: Builder,
                   manifest: Manifest) -> tuple[Program, Path]:
    """Unpacks a program, and takes its output on the host."""
    program = prepare(builder.cache, manifest)
    return program, measure.run_on_host(builder, program)


def optimise(builder: Builder, plan: Plan, file: tuple[Program, str]) -> None:
    """Makes the bitcode that the trials share, so that an error shows once."""
    for flavour in plan.flavours:
        if flavour != "gcc" and not builder.direct:
            builder.bitcode(*file, flavour)


def trials_of(plan: Plan, program: Program, reference: Path) -> Iterator[Trial]:
    """GCC knows no configurations, so it runs with the first only."""
    first = plan.configurations[0]
    builds = [(each, flavour) for each in plan.configurations
              for flavour in plan.flavours if flavour != "gcc" or each is first]
    placed = [(each, flavour) for each, flavour in builds
              if each is first or each.user or plan.sweep]
    for point in points(plan.sweep):
        trial = partial(Trial, program, reference, point)
        yield from (trial(*build) for build in builds)
        yield from (trial(*build, placement=number)
                    for number in range(1, plan.placements + 1)
                    for build in placed)
        if plan.adds_timer_runs:
            yield from (trial(each, "perm", interrupted=True)
                        for each in plan.configurations if each.interrupted)


def conduct_trial(builder: Builder, plan: Plan, trial: Trial) -> Record:
    program = trial.program
    configuration, flavour = trial.configuration, trial.flavour
    swept = trial.point.options_of(flavour)
    flags = (configuration.flags(flavour, plan.extra_flags + swept)
             if flavour in ("control", "perm")
             else configuration.flags(flavour) + swept)
    objects = builder.target_objects(
        program, flavour, flags,
        direct=bool(swept or configuration.user and flags))
    placed = (builder.spread(objects, trial.placement) if trial.placement
              else objects)
    binary = builder.link(program, placed, flags)

    options = [*plan.simulator_flags, *trial.point.options_of(MODEL),
               *["--fast"] * plan.counts_only]
    if trial.interrupted:
        options += ["--interrupt-every", str(INTERRUPT_CYCLES)]
    entry = measure.run_on_model(builder, program, binary, options,
                                 plan.max_instructions)
    measure.check_output(program, trial.reference, entry)

    layout = Layout(binary)
    profile = measure.read_profile(entry)
    if profile["engine"] == "fast" and not plan.counts_only:
        raise Failure("the fast engine has no cycles: use --counts-only")
    record: Record = {
        "program": program.name, "configuration": configuration.name,
        "flavour": flavour, "condition": trial.condition,
        "point": trial.point.values, **measure.counts_of(profile, layout)}
    if flavour != "perm":
        if permis := record["all"]["permi5"] + record["all"]["permi23"]:
            raise Failure(f"a baseline executed {permis} permis: {binary}")
    elif trial.condition == "plain":
        record["shuffles"] = shuffles.summarise(objects, layout, profile)
    return record


def files_of(programs: Sequence[Program]) -> list[tuple[Program, str]]:
    return [(program, source) for program in programs
            for source in program.sources]


def summed_times(program: Program,
                 times: dict[tuple[Program, str], Record]) -> Record | None:
    if not all(file in times for file in files_of([program])):
        return None
    files = [times[file] for file in files_of([program])]
    return {part: {name: round(sum(file[part][name] for file in files), 4)
                   for name in variants}
            for part, variants in files[0].items()}


def banner(compiler: Path) -> str:
    return run([compiler, "--version"]).text.splitlines()[0]


class Experiment:
    """Hands the steps' tasks to the jobs, and gathers what they return."""

    def __init__(self, plan: Plan, builder: Builder, jobs: Jobs) -> None:
        self.plan = plan
        self.builder = builder
        self.jobs = jobs
        self.failures: list[str] = []

    def step(self, title: str, task: Callable[[Item], Value],
             items: Sequence[Item],
             label: Callable[[Item], str]) -> list[tuple[Item, Value]]:
        """The items whose task succeeded, in their order, with its value."""
        values = {}
        for outcome in self.jobs.run(title, task, items, label):
            if isinstance(outcome.result, Failure):
                self.failures.append(
                    printable(f"{label(outcome.item)}: {outcome.result}"))
                self.jobs.say(f"FAILED {self.failures[-1]}")
            else:
                values[outcome.index] = outcome.result
        return [(items[index], values[index]) for index in sorted(values)]

    def conduct(self, command: str) -> Record:
        plan, builder = self.plan, self.builder
        setting = self.setting(command)
        references = dict(value for _, value in self.step(
            "Host", partial(take_reference, builder), plan.manifests,
            lambda each: each.name))
        optimised = dict(self.step(
            "Optimiser", partial(optimise, builder, plan),
            files_of(list(references)), file_label))
        programs = [program for program in references if all(
            file in optimised for file in files_of([program]))]
        # Neighbours in this order share no work, so no worker waits.
        rounds = zip(*(trials_of(plan, program, references[program])
                       for program in programs))
        runs = self.step("Model", partial(conduct_trial, builder, plan),
                         [trial for each in rounds for trial in each], str)

        times = {}
        if plan.timing:
            times = dict(self.step(
                "Compile time", partial(time_file, builder, plan.timing),
                files_of(programs), file_label))
        return setting | {
            "programs": [self.describe(manifest, list(references), times)
                         for manifest in plan.manifests],
            "runs": [record for _, record in runs],
            "failures": sorted(self.failures)}

    @staticmethod
    def describe(manifest: Manifest, programs: Sequence[Program],
                 times: dict[tuple[Program, str], Record]) -> Record:
        program = next(
            (each for each in programs if each.name == manifest.name), None)
        return {"name": manifest.name, "group": manifest.group,
                "description": manifest.description,
                "package": manifest.package,
                "package_version": program.package_version if program else "",
                "compile_seconds": program and summed_times(program, times)}

    def setting(self, command: str) -> Record:
        plan, tools = self.plan, self.builder.tools
        return {
            "version": VERSION,
            "command": printable(command),
            "engine": "fast" if plan.counts_only else "pipeline",
            "interrupt_cycles": INTERRUPT_CYCLES,
            "placements": plan.placements,
            "simulator_flags": plan.simulator_flags,
            "standard": plan.is_standard,
            "processor": processor(),
            "timing_repeats": plan.timing.repeats if plan.timing else 0,
            "stock_compiler": banner(tools.stock),
            "gcc_compiler": banner(tools.gcc) if "gcc" in plan.flavours else "",
            "sha256": {"clang": file_digest(tools.clang),
                       "perm-sim": file_digest(tools.simulator)},
            "configurations": [
                {"name": each.name, "description": each.description,
                 "flags": list(map(printable,
                                   each.flags("perm", plan.extra_flags))),
                 "user": each.user,
                 "plugins": {printable(str(path)): file_digest(path)
                             for path in each.plugins}}
                for each in plan.configurations],
            "sweep": [
                {"name": axis.name, "values": list(map(printable, axis.values)),
                 "pattern": printable(pattern.text), "receivers": receivers}
                for pattern, receivers in plan.sweep.items()
                for axis in pattern.axes],
        }
