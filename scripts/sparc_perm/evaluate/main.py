# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/evaluate."""
import argparse
import json
import shlex
from collections.abc import Callable, Collection
from pathlib import Path

from .. import ROOT
from ..cli import add_jobs, add_version, at_least, exit_status
from ..failure import Failure
from . import document, manifest, results
from .build import Builder
from ..cache import Cache, write_whole
from .configurations import CONFIGURATIONS, FLAVOURS
from .experiment import Experiment, Plan
from ..jobs import Jobs
from ..tools import Tools, set_up
from .report import report
from .results import (CYCLES, INSTRUCTIONS, OWN_INSTRUCTIONS, OWN_SIZE,
                      OWN_SLOTS, Results)
from .tables import change_table

QUICK_PROGRAMS = ["lua", "bzip2", "phalanx", "picosat"]
QUICK_CONFIGURATIONS = ["default", "greedy", "naive"]
PLACEMENTS = 7

EXAMPLES = """examples:
  scripts/evaluate --quick
  scripts/evaluate lua bzip2 --configs default,naive --counts-only
  scripts/evaluate ~/my-program/workload.toml
  scripts/evaluate --page docs/results.md

See docs/evaluation.md."""


def names_from(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = [name.strip() for name in text.split(",")]
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(
                    f"'{name}' is not one of {', '.join(known)}")
        return list(dict.fromkeys(names))
    return parse


def words(text: str) -> tuple[str, ...]:
    return tuple(shlex.split(text))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/evaluate", epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Builds programs as stock, control and -mperm, checks "
        "their output against the\nhost's, runs them on the model, and writes "
        "the results as JSON, Markdown and\nHTML. Finished work is not redone.")
    add = parser.add_argument
    add("programs", nargs="*", metavar="PROGRAM",
        help="a program or group of the suite, or a manifest or its folder "
        "(default: the whole suite)")
    add("--quick", action="store_true",
        help="default to four programs and three configurations, and do not "
        "measure compile time")
    add("--configs", type=names_from(CONFIGURATIONS), metavar="LIST",
        help=f"some of {', '.join(CONFIGURATIONS)}, with commas; the report "
        "leads with the first")
    add("--flavours", type=names_from(FLAVOURS), metavar="LIST",
        help=f"some of {', '.join(FLAVOURS)}")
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
        help="compile every build from C with our clang, and do not share the "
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
    add("--cache", type=Path, metavar="DIR",
        help="for finished work (default: cache in the output folder)")
    add("--stock-clang", default="clang-19", metavar="PATH",
        help="the unpatched compiler (default: %(default)s)")
    add("--list", action="store_true",
        help="list the programs and configurations")
    add("--render", type=Path, metavar="JSON",
        help="measure nothing, and print the report of a results file")
    add("--html", action="store_true",
        help="with --render, print HTML and not Markdown")
    add_version(parser)
    options = parser.parse_intermixed_args()
    if options.html and not options.render:
        parser.error("--html needs --render")
    if options.page and not options.page.parent.is_dir():
        parser.error(f"--page: there is no folder {options.page.parent}")
    return options


def plan_from(options: argparse.Namespace) -> Plan:
    programs = options.programs or (QUICK_PROGRAMS if options.quick else [])
    names = options.configs or (
        QUICK_CONFIGURATIONS if options.quick else CONFIGURATIONS)
    placements = options.placements
    if placements is None:
        placements = 0 if options.quick or options.counts_only else PLACEMENTS
    return Plan(
        manifests=manifest.select(programs) if programs else manifest.suite(),
        configurations=[CONFIGURATIONS[name] for name in names],
        flavours=options.flavours or list(FLAVOURS),
        extra_flags=options.flags,
        simulator_flags=options.sim_flags,
        placements=placements,
        counts_only=options.counts_only,
        compile_time=not (options.quick or options.counts_only
                          or options.no_compile_time),
        max_instructions=options.max_instructions)


def command_of(options: argparse.Namespace) -> str:
    """The command line, less the options that only suit this machine."""
    command = ["scripts/evaluate", *options.programs]
    for name in ("quick", "counts_only", "no_compile_time", "direct"):
        if getattr(options, name):
            command.append("--" + name.replace("_", "-"))
    for name in ("configs", "flavours"):
        if chosen := getattr(options, name):
            command += ["--" + name, ",".join(chosen)]
    for name in ("flags", "sim_flags"):
        if flags := getattr(options, name):
            command.append(f"--{name.replace('_', '-')}={shlex.join(flags)}")
    for name in ("placements", "page"):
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


def print_summary(found: Results) -> None:
    metrics = {"own instructions": OWN_INSTRUCTIONS, "with annulled": OWN_SLOTS,
               "all instructions": INSTRUCTIONS, "all cycles": CYCLES,
               "own size": OWN_SIZE}
    first = found.configurations[0]
    for name in found.configurations:
        table = change_table(found, {
            title: [found.placed(metric, baseline) if name == first
                    else found.ratio(metric, name, baseline)
                    for baseline in ("stock", "control")]
            for title, metric in metrics.items() if metric in found.metrics})
        print(f"\n{name}: change in % against stock / against the control")
        for label, *cells in (table.header, *table.rows):
            print(f"  {label:15}", *(f"{cell:>17}" for cell in cells))


def evaluate(options: argparse.Namespace) -> int:
    plan = plan_from(options)
    tools = Tools(options.build or set_up("--with", "evaluate-test"),
                  options.stock_clang)
    tools.built("bin/clang")
    output: Path = options.output
    output.mkdir(parents=True, exist_ok=True)
    builder = Builder(tools, Cache(options.cache or output / "cache"),
                      options.direct)
    data = Experiment(plan, builder, Jobs(options.jobs)).conduct(
        command_of(options))
    write_whole(output / "results.json", json.dumps(data, indent=1) + "\n")
    found = Results(data)
    blocks = report(found)
    write_whole(output / "results.md", document.markdown(blocks))
    write_whole(output / "report.html", document.html(blocks))
    if options.page and not data["failures"]:
        write_whole(options.page, document.markdown(blocks))
    if data["runs"]:
        print_summary(found)
    print(f"\nWrote results.json, results.md and report.html to {output}")
    print(f"{len(data['runs'])} passed, {len(data['failures'])} failed")
    return 1 if data["failures"] else 0


def render(path: Path, as_html: bool) -> None:
    found = results.load(path)
    try:
        text = (document.html if as_html else document.markdown)(report(found))
    except (ArithmeticError, AttributeError, LookupError, TypeError,
            ValueError) as error:
        raise Failure(f"{path} is damaged: {error!r}") from None
    print(text, end="")


def perform(options: argparse.Namespace) -> int:
    if options.render:
        render(options.render, options.html)
    elif options.list:
        print_list(plan_from(options))
    else:
        return evaluate(options)
    return 0


def main() -> int:
    options = parse_arguments()
    return exit_status("evaluate", lambda: perform(options), resumes=True)
