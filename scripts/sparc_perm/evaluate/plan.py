# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What an evaluation is to measure, as its command line asks."""
import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ..failure import Failure
from . import config_file, manifest
from .configurations import (FLAVOURS, SHARE, SHARES, WIDTHS, WITHOUT,
                             Configuration)
from .manifest import Manifest
from .program import Program
from .slides import COALESCERS
from .sweep import Pattern
from .timing import REPEATS, Timing

QUICK_PROGRAMS = ["lua", "bzip2", "phalanx", "picosat"]
QUICK_CONFIGURATIONS = ["default", "greedy", "naive"]
HEADLINE_CONFIGURATIONS = ["default", "O3", "Os", "profile", SHARES]
#: Programs of the suite that are of different kinds, and quick to compile.
SAMPLE = ["byacc", "bzip2", "gzip", "lua", "picosat", "spmv"]
PLACEMENTS, HEADLINE_PLACEMENTS = 7, 3
HEADLINE_REPEATS = 3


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
    #: The programs that are timed, and that run in every configuration. The
    #: others run in the first only.
    sample: list[str]
    #: Each swept pattern, with those who get its options.
    sweep: dict[Pattern, list[str]] = field(default_factory=dict)

    @property
    def adds_timer_runs(self) -> bool:
        return "perm" in self.flavours and not (
            self.counts_only or self.sweep or any(
                "-interrupt-every" in flag for flag in self.simulator_flags))

    @property
    def widths(self) -> list[int]:
        return sorted({each.width for each in self.configurations} - {0})

    @property
    def is_standard(self) -> bool:
        """Whether it is the set-up for which the project's targets are set."""
        return [each for each in self.manifests
                if each not in manifest.held_out()] == manifest.suite() and (
            not (self.extra_flags or self.simulator_flags or self.sweep))

    def flavours_of(self, program: Program) -> list[str]:
        """Debian's GCC cannot read the headers of our C++ library."""
        return [name for name in self.flavours
                if name != "gcc" or not program.has_cxx]

    def builds(self, program: Program) -> list[tuple[Configuration, str]]:
        """GCC runs only where a configuration gives it other flags."""
        first = self.configurations[0]
        return [
            (each, flavour) for each in self.configurations
            if each is first or program.name in self.sample
            if program.manifest.can_train or not each.trained
            for flavour in self.flavours_of(program)
            if flavour in each.study_flavours or not each.study
            if flavour != "gcc" or each is first or each.level != first.level]


#: Asks the compiler for the configurations that leave out a part of it.
Shares = Callable[[], Mapping[str, Configuration]]


def _configurations(options: argparse.Namespace,
                    shares: Shares) -> list[Configuration]:
    known = config_file.with_users(options.config_file)
    users = [name for name, each in known.items() if each.user]
    if options.configs:
        names = options.configs
    elif options.sweep:
        names = users or ["default"]
    elif users:
        names = ["default", *users]
    elif options.quick:
        names = QUICK_CONFIGURATIONS
    elif options.headline:
        names = [*HEADLINE_CONFIGURATIONS, *COALESCERS * options.widths]
    elif options.widths:
        names = ["default", *COALESCERS]
    else:
        names = [*known, SHARES]
    if any(name not in known for name in names):
        known |= shares()
    chosen: dict[str, Configuration] = {}
    for name in names:
        if name == SHARES:
            chosen |= {each.name: each for each in known.values()
                       if each.study == SHARE}
        elif name in known:
            chosen[name] = known[name]
        else:
            raise Failure(f"--configs: '{name}' is not one of "
                          + ", ".join([*known, SHARES]))
    if options.headline and "O3" in chosen:
        chosen["O3"] = replace(chosen["O3"], study_flavours=("gcc",))
    if next(iter(chosen)) == "default" and not options.sweep:
        return [*chosen.values(), *(
            each.at_width(width) for each in chosen.values() if not each.study
            for width in WIDTHS * options.widths)]
    if options.widths:
        raise Failure("--widths needs default as the first configuration")
    # Without the default to compare with, there is no study.
    return [replace(each, study="") for each in chosen.values()]


def may_be_share(name: str) -> bool:
    return name == SHARES or name.startswith(WITHOUT)


def _check_training(options: argparse.Namespace, manifests: list[Manifest],
                    configurations: list[Configuration]) -> None:
    """Only the study passes over a program that has no training input."""
    lacking = [each for each in manifests if not each.can_train]
    for each in configurations:
        if each.trained and lacking and (
                not each.study or options.configs and lacking == manifests):
            raise Failure(
                f"{lacking[0].path}: the configuration '{each.name}' needs "
                "'train_args' or 'train_stdin'")


def plan_from(options: argparse.Namespace, shares: Shares) -> Plan:
    ours = manifest.suite() + manifest.held_out()
    only_widths = options.widths and not options.headline
    if options.programs:
        manifests = manifest.select(options.programs)
    elif options.quick:
        manifests = manifest.select(QUICK_PROGRAMS)
    elif only_widths:
        manifests = manifest.select(SAMPLE)
    else:
        manifests = ours if options.headline else manifest.suite()
    sampled = options.headline and not options.programs
    configurations = _configurations(options, shares)
    _check_training(options, manifests, configurations)

    # The flags in a user's manifest may be clang's alone.
    with_gcc = all(each in ours for each in manifests) and not only_widths
    brief = options.quick or options.counts_only or only_widths
    placements = options.placements
    if placements is None:
        placements = (0 if brief else HEADLINE_PLACEMENTS if options.headline
                      else PLACEMENTS)
    timing = Timing(
        [each for each in configurations[:1 if options.headline else None]
         if each.timed], options.flags,
        HEADLINE_REPEATS if options.headline else REPEATS,
        back_ends=not options.headline)
    untimed = (brief or options.no_compile_time or options.sweep
               or not timing.configurations)
    return Plan(
        manifests=manifests,
        configurations=configurations,
        flavours=options.flavours or [name for name in FLAVOURS
                                      if with_gcc or name != "gcc"],
        extra_flags=options.flags,
        simulator_flags=options.sim_flags,
        placements=placements,
        counts_only=options.counts_only,
        timing=None if untimed else timing,
        max_instructions=options.max_instructions,
        sample=[each.name for each in manifests
                if each.name in SAMPLE or not sampled])
