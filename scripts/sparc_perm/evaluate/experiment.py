# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Takes every program through every configuration, and gathers the results."""
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TypeVar

from ..cache import file_digest
from ..failure import Failure
from ..jobs import Jobs
from ..machine import processor
from ..process import run
from . import hardware, measure, shuffles, training
from .build import Builder
from .configurations import TUNED_LIBRARIES, Configuration
from .manifest import SUITE, Manifest, printable
from .measure import Layout, Record
from .plan import Plan
from .program import Program, prepare
from .sweep import MODEL, Point, points
from .timing import time_file

Item = TypeVar("Item")
Value = TypeVar("Value")

#: Of the results file. Adding a field does not change it.
VERSION = 1
#: A 1 kHz timer on the slides' 80 MHz prototype.
INTERRUPT_CYCLES = 80_000
OURS = ("control", "perm")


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

    def flags(self, plan: Plan) -> tuple[str, ...]:
        swept = self.point.options_of(self.flavour)
        if self.flavour in OURS:
            return self.configuration.flags(self.flavour,
                                            plan.extra_flags + swept)
        return self.configuration.flags(self.flavour) + swept

    @property
    def is_direct(self) -> bool:
        """Whether a user's flags keep it from sharing bitcode."""
        return self.configuration.user or bool(
            self.point.options_of(self.flavour))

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


def compile_file(builder: Builder, plan: Plan, file: tuple[Trial, str]) -> None:
    trial, source = file
    builder.target_object(trial.program, source, trial.flavour,
                          trial.flags(plan), trial.is_direct)


def trials_of(plan: Plan, program: Program, reference: Path) -> Iterator[Trial]:
    builds = plan.builds(program)
    placed = [(each, flavour) for each, flavour in builds
              if each is plan.configurations[0] or each.placed or plan.sweep]
    for point in points(plan.sweep):
        trial = partial(Trial, program, reference, point)
        yield from (trial(*build) for build in builds)
        yield from (trial(*build, placement=number)
                    for number in range(1, plan.placements + 1)
                    for build in placed)
        if plan.adds_timer_runs:
            yield from (trial(each, flavour, interrupted=True)
                        for each, flavour in builds
                        if each.interrupted and flavour == "perm")


def conduct_trial(builder: Builder, plan: Plan, trial: Trial) -> Record:
    program = trial.program
    configuration, flavour = trial.configuration, trial.flavour
    flags = trial.flags(plan)
    if configuration.trained and flavour in OURS:
        profdata = training.profile_of(builder, program, flavour, flags,
                                       plan.max_instructions)
        flags += (f"-fprofile-use={profdata}",)
    objects = builder.target_objects(program, flavour, flags, trial.is_direct)
    placed = (builder.spread(objects, trial.placement) if trial.placement
              else objects)
    if flavour == "gcc":
        flags = TUNED_LIBRARIES
    elif configuration.width:
        # All widths get libraries of one kind: those without permis.
        flags += ("-mperm-lowering=moves",)
    if trial.placement:
        flags += builder.scatter_libraries(trial.placement)
    binary = builder.link(program, placed, flags)

    options = [*plan.simulator_flags, *trial.point.options_of(MODEL),
               *["--fast"] * plan.counts_only]
    if configuration.width in plan.widths[:-1]:
        options += ["--perm-width", str(configuration.width)]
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
        if (plan.widths and configuration.name == "default"
                and program.name in plan.sample):
            record["bound"] = hardware.bound(
                builder.tools, binary, entry / "profile.json", objects)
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

    def __init__(self, plan: Plan, builder: Builder, jobs: Jobs,
                 local: Jobs) -> None:
        """`local` takes the times, which must all be of one processor."""
        self.plan = plan
        self.builder = builder
        self.jobs = jobs
        self.local = local
        self.failures: list[str] = []

    def step(self, title: str, task: Callable[[Item], Value],
             items: Sequence[Item], label: Callable[[Item], str],
             jobs: Jobs | None = None) -> list[tuple[Item, Value]]:
        """The items whose task succeeded, in their order, with its value."""
        values = {}
        for outcome in (jobs or self.jobs).run(title, task, items, label):
            if isinstance(outcome.result, Failure):
                self.failures.append(
                    printable(f"{label(outcome.item)}: {outcome.result}"))
                self.jobs.say(f"FAILED {self.failures[-1]}")
            else:
                values[outcome.index] = outcome.result
        return [(items[index], values[index]) for index in sorted(values)]

    def compile_first(self, trials: list[Trial]) -> set[tuple[Program, str]]:
        """Returns each program and flavour with an error, which shows once."""
        files = [(trial, source) for trial in trials
                 for source in trial.program.sources]
        passed = {id(file) for file, _ in self.step(
            "Compiler", partial(compile_file, self.builder, self.plan), files,
            lambda file: f"{file_label((file[0].program, file[1]))} "
                         f"{file[0].flavour}")}
        return {(file[0].program, file[0].flavour) for file in files
                if id(file) not in passed}

    def conduct(self, command: str) -> Record:
        plan, builder = self.plan, self.builder
        setting = self.setting(command)
        setting["synthesis"] = self.jobs.map(
            "Synthesis", partial(hardware.synthesise, builder.cache),
            plan.widths, "width {}".format)
        references = dict(value for _, value in self.step(
            "Host", partial(take_reference, builder), plan.manifests,
            lambda each: each.name))
        trials = [list(trials_of(plan, *each)) for each in references.items()]
        broken = self.compile_first([
            trial for each in trials for trial in each
            if (trial.configuration, trial.condition, trial.point) == (
                plan.configurations[0], "plain", each[0].point)])
        # Neighbours in this order share no work, so no worker waits.
        runs = self.step("Model", partial(conduct_trial, builder, plan), [
            trial for each in zip_longest(*trials) for trial in each
            if trial and (trial.program, trial.flavour) not in broken], str)

        times = {}
        if plan.timing:
            programs = [program for program in references
                        if program.name in plan.sample
                        and program not in dict(broken)]
            with_gcc = [program for program in programs
                        if "gcc" in plan.flavours_of(program)]
            times = dict(self.step(
                "Compile time",
                partial(time_file, builder, plan.timing, with_gcc),
                files_of(programs), file_label, self.local))
        return setting | {
            "programs": [self.describe(manifest, list(references), times)
                         for manifest in plan.manifests],
            "runs": [record for _, record in runs],
            "failures": sorted(self.failures)}

    def describe(self, manifest: Manifest, programs: Sequence[Program],
                 times: dict[tuple[Program, str], Record]) -> Record:
        program = next(
            (each for each in programs if each.name == manifest.name), None)
        return {"name": manifest.name, "group": manifest.group,
                "description": manifest.description,
                "in_suite": manifest.folder.parent == SUITE,
                "in_sample": manifest.name in self.plan.sample,
                "can_train": manifest.can_train,
                "flavours": (self.plan.flavours_of(program) if program
                             else self.plan.flavours),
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
            "libraries_move": True,
            "simulator_flags": plan.simulator_flags,
            "standard": plan.is_standard,
            "processor": processor(),
            "timing_repeats": plan.timing.repeats if plan.timing else 0,
            "stock_compiler": banner(tools.stock),
            "gcc_compiler": banner(tools.gcc) if "gcc" in plan.flavours else "",
            "gcc_libraries": "control",
            "sha256": {"clang": file_digest(tools.clang),
                       "perm-sim": file_digest(tools.simulator)},
            "configurations": [
                {"name": each.name, "description": each.description,
                 "flags": list(map(printable,
                                   each.flags("perm", plan.extra_flags))),
                 "user": each.user, "study": each.study,
                 "level": "".join(each.level), "placed": each.placed,
                 "base": each.base, "width": each.width,
                 "plugins": {printable(str(path)): file_digest(path)
                             for path in each.plugins}}
                for each in plan.configurations],
            "sweep": [
                {"name": axis.name, "values": list(map(printable, axis.values)),
                 "pattern": printable(pattern.text), "receivers": receivers}
                for pattern, receivers in plan.sweep.items()
                for axis in pattern.axes],
        }
