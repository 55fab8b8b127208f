# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/evaluate."""
import argparse
import json
import shlex
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from .. import ROOT
from ..cache import Cache, write_whole
from ..cli import add_jobs, add_version, at_least, exit_status
from ..failure import Failure
from ..jobs import Jobs
from ..tools import STOCK_CLANG, Tools, set_up
from . import config_file, document, manifest, results
from .build import Builder
from .configurations import CONFIGURATIONS, FLAVOURS, Configuration
from .experiment import Experiment, Plan
from .probe import Probe
from .report import report
from .results import (CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SIZE,
                      OWN_SLOTS, Results)
from .summary import summary
from .tables import change_table, legend
from .timing import REPEATS, Timing

QUICK_PROGRAMS = ["lua", "bzip2", "phalanx", "picosat"]
QUICK_CONFIGURATIONS = ["default", "greedy", "naive"]
#: Those that the summary shows.
HEADLINE_CONFIGURATIONS = ["default", "refine+slots", "refine", "greedy", "ilp",
                           "recolor", "biased", "naive"]
HEADLINE_REPEATS = 3
PLACEMENTS = 7

EXAMPLES = """examples:
  scripts/evaluate --quick
  scripts/evaluate lua bzip2 --configs default,naive --counts-only
  scripts/evaluate ~/my-program/workload.toml
  scripts/evaluate --headline --summary docs/results.md

See docs/evaluation.md."""


def listed(text: str) -> list[str]:
    return list(dict.fromkeys(name.strip() for name in text.split(",")))


def names_from(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = listed(text)
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(
                    f"'{name}' is not one of {', '.join(known)}")
        return names
    return parse


def words(text: str) -> tuple[str, ...]:
    return tuple(shlex.split(text))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/evaluate", epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Builds programs with GCC, with stock LLVM, as the control "
        "and with -mperm,\nchecks their output against the host's, runs them "
        "on the model, and writes the\nresults as JSON, Markdown and HTML. "
        "Finished work is not redone.")
    add = parser.add_argument
    add("programs", nargs="*", metavar="PROGRAM",
        help="a program or group of the suite, or a manifest or its folder "
        "(default: the whole suite)")
    preset = parser.add_mutually_exclusive_group().add_argument
    preset("--quick", action="store_true",
           help="default to four programs and three configurations, and do "
           "not measure compile time")
    preset("--headline", action="store_true",
           help="measure what the summary shows: the suite and the held-out "
           "programs, eight configurations, and only whole compilations' time")
    add("--configs", type=listed, metavar="LIST",
        help=f"some of {', '.join(CONFIGURATIONS)} and your own, with commas; "
        "the report leads with the first")
    add("--config-file", type=Path, action="append", default=[], metavar="TOML",
        help="your own configurations, with their flags and plug-ins; may be "
        "repeated")
    add("--flavours", type=names_from(FLAVOURS), metavar="LIST",
        help=f"some of {', '.join(FLAVOURS)} (default: all, but gcc only if "
        "no manifest is named)")
    add("--flags", type=words, default=(),
        help="more back-end flags for the control and -mperm, as in "
        "--flags='-mllvm -perm-verify'")
    add("--sim-flags", type=words, default=(), metavar="FLAGS",
        help="more options for every run of perm-sim, as in "
        "--sim-flags='--check --interrupt-every 211'")
    add("--placements", type=at_least(0), metavar="N",
        help="link and run the first configuration N more times, with its "
        f"code moved (default: {PLACEMENTS}; 0 with --quick or --counts-only)")
    add("--counts-only", action="store_true",
        help="count instructions on the fast engine: no cycles, and no "
        "compile time")
    add("--no-compile-time", action="store_true",
        help="do not measure compile time")
    add("--direct", action="store_true",
        help="compile every build from C, and do not share the "
        "optimised bitcode")
    add("--max-instructions", type=at_least(1), default=2_000_000_000,
        metavar="N", help="fail a run after so many (default: %(default)s)")
    add_jobs(parser)
    add("--build", type=Path, metavar="DIR",
        help="the build or installation to evaluate, as it is (default: "
        "run scripts/setup and take its build)")
    add("--output", type=Path, default=ROOT / "build" / "evaluation",
        metavar="DIR", help="for the results (default: build/evaluation)")
    add("--page", type=Path, metavar="FILE",
        help="also write the Markdown report there, unless something failed")
    add("--summary", type=Path, metavar="FILE",
        help="also write a short Markdown page there, unless something failed")
    add("--cache", type=Path, metavar="DIR",
        help="for finished work (default: cache in the output folder)")
    add("--stock-clang", default=STOCK_CLANG, metavar="PATH",
        help="the unpatched compiler (default: %(default)s)")
    add("--list", action="store_true",
        help="list the programs and configurations")
    add("--render", type=Path, metavar="JSON",
        help="measure nothing, and print the report of a results file, or "
        "write its --summary")
    add("--html", action="store_true",
        help="with --render, print HTML and not Markdown")
    add_version(parser)
    options = parser.parse_intermixed_args()
    for name in [] if options.config_file else options.configs or []:
        if name not in CONFIGURATIONS:
            parser.error(f"argument --configs: '{name}' is not one of "
                         + ", ".join(CONFIGURATIONS))
    if options.html and not options.render:
        parser.error("--html needs --render")
    for name in ("page", "summary"):
        path = getattr(options, name)
        if path and not path.parent.is_dir():
            parser.error(f"--{name}: there is no folder {path.parent}")
        if path and path.is_dir():
            parser.error(f"--{name}: {path} is a folder")
    if options.summary and options.counts_only:
        parser.error("--summary needs cycles, which --counts-only leaves out")
    return options


def configurations_from(options: argparse.Namespace,
                        preset: list[str]) -> list[Configuration]:
    known = config_file.with_users(options.config_file)
    users = [name for name, each in known.items() if each.user]
    names = options.configs or (["default", *users] if users else preset)
    for name in names:
        if name not in known:
            raise Failure(
                f"--configs: '{name}' is not one of {', '.join(known)}")
    return [known[name] for name in names]


def plan_from(options: argparse.Namespace) -> Plan:
    manifests, names = manifest.suite(), list(CONFIGURATIONS)
    ours = manifests + manifest.held_out()
    if options.quick:
        manifests, names = manifest.select(QUICK_PROGRAMS), QUICK_CONFIGURATIONS
    elif options.headline:
        manifests, names = ours, HEADLINE_CONFIGURATIONS
    if options.programs:
        manifests = manifest.select(options.programs)
    configurations = configurations_from(options, names)

    # The flags in a user's manifest may be clang's alone.
    with_gcc = all(each in ours for each in manifests)
    placements = options.placements
    if placements is None:
        placements = 0 if options.quick or options.counts_only else PLACEMENTS
    timing = Timing([each for each in configurations if each.timed],
                    options.flags,
                    HEADLINE_REPEATS if options.headline else REPEATS,
                    back_ends=not options.headline)
    untimed = options.quick or options.counts_only or options.no_compile_time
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
        max_instructions=options.max_instructions)


def command_of(options: argparse.Namespace) -> str:
    """The command line, less the options that only suit this machine."""
    command = ["scripts/evaluate", *options.programs]
    for name in ("quick", "headline", "counts_only", "no_compile_time",
                 "direct"):
        if getattr(options, name):
            command.append("--" + name.replace("_", "-"))
    for name in ("configs", "flavours"):
        if chosen := getattr(options, name):
            command += ["--" + name, ",".join(chosen)]
    for path in options.config_file:
        command += ["--config-file", str(path)]
    for name in ("flags", "sim_flags"):
        if flags := getattr(options, name):
            command.append(f"--{name.replace('_', '-')}={shlex.join(flags)}")
    for name in ("placements", "page", "summary"):
        if (value := getattr(options, name)) is not None:
            command += ["--" + name, str(value)]
    return shlex.join(command)


def print_list(plan: Plan) -> None:
    print("programs:")
    for each in plan.manifests:
        print(f"  {each.name:12} {each.group:10} {each.description}")
    print("configurations:")
    for configuration in plan.configurations:
        print(f"  {configuration.name:12} {configuration.description}")


def print_changes(found: Results) -> None:
    metrics = {"all cycles": CYCLES, "all instructions": INSTRUCTIONS,
               "own instructions": OWN_INSTRUCTIONS, "with annulled": OWN_SLOTS,
               "own size": OWN_SIZE}
    first, width = found.configurations[0], 9 * len(found.baselines) - 1
    for name in found.configurations:
        table = change_table(found, {
            title: [found.placed(metric, baseline) if name == first
                    else found.ratio(metric, name, baseline)
                    for baseline in found.baselines]
            for title, metric in metrics.items() if metric in found.metrics})
        print(f"\n{name}: change in % {legend(found)}")
        for label, *cells in (table.header, *table.rows):
            print(f"  {label:15}", *(f"{cell:>{width}}" for cell in cells))


def try_options(plan: Plan, tools: Tools) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        probe = Probe(tools, Path(scratch), plan.manifests[0].folder,
                      plan.extra_flags, plan.simulator_flags)
        for configuration in plan.configurations:
            if configuration.user:
                probe.check(configuration)


def evaluate(options: argparse.Namespace) -> int:
    plan = plan_from(options)
    tools = Tools(options.build or set_up("--with", "evaluate-test"),
                  options.stock_clang)
    output: Path = options.output
    builder = Builder(tools, Cache(options.cache or output / "cache"),
                      options.direct, [path for each in plan.configurations
                                       for path in each.plugins])
    try_options(plan, tools)
    output.mkdir(parents=True, exist_ok=True)
    data = Experiment(plan, builder, Jobs(options.jobs)).conduct(
        command_of(options))
    write_whole(output / "results.json", json.dumps(data, indent=1) + "\n")
    found = Results(data)
    blocks = report(found)
    write_whole(output / "results.md", document.markdown(blocks))
    write_whole(output / "report.html", document.html(blocks))
    if options.page and not data["failures"]:
        write_whole(options.page, document.markdown(blocks))
    if options.summary and not data["failures"]:
        write_whole(options.summary, document.markdown(summary(found)))
    if data["runs"]:
        print_changes(found)
    print(f"\nWrote results.json, results.md and report.html to {output}")
    print(f"{len(data['runs'])} passed, {len(data['failures'])} failed")
    return 1 if data["failures"] else 0


def render(options: argparse.Namespace) -> None:
    found = results.load(options.render)
    try:
        if options.summary:
            write_whole(options.summary, document.markdown(summary(found)))
        else:
            form = document.html if options.html else document.markdown
            print(form(report(found)), end="")
    except (ArithmeticError, AttributeError, LookupError, TypeError,
            ValueError) as error:
        raise Failure(f"{options.render} is damaged: {error!r}") from None


def perform(options: argparse.Namespace) -> int:
    if options.render:
        render(options)
    elif options.list:
        print_list(plan_from(options))
    else:
        return evaluate(options)
    return 0


def main() -> int:
    options = parse_arguments()
    return exit_status("evaluate", lambda: perform(options), resumes=True)
