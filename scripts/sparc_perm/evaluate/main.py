# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/evaluate."""
import argparse
import functools
import json
import shlex
import sys
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

from .. import ROOT
from ..cache import Cache, write_whole
from ..cli import add_jobs, add_version, at_least, exit_status
from ..cluster import add_scheduler, open_jobs
from ..failure import Failure
from ..jobs import Jobs
from ..tools import STOCK_CLANG, Tools, set_up
from . import document, results, sweep
from .build import Builder
from .configurations import CONFIGURATIONS, FLAVOURS, WITHOUT, shares
from .console import console
from .experiment import Experiment
from .export import export
from .plan import (HEADLINE_PLACEMENTS, PLACEMENTS, Plan, may_be_share,
                   plan_from)
from .probe import Probe
from .report import report
from .results import Results
from .summary import summary

EXAMPLES = """examples:
  scripts/evaluate --quick
  scripts/evaluate lua bzip2 --configs default,naive --counts-only
  scripts/evaluate ~/my-program/workload.toml
  scripts/evaluate lua --sweep '--icache=2,{1,2,4},32' --sweep '-O{2,s}'
  scripts/evaluate --widths
  scripts/evaluate --headline --widths --summary docs/results.md

See docs/evaluation.md and docs/sweeps.md."""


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


def joined(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--sweep -O{1,2}` for an option."""
    rest = iter(arguments)
    return [f"{word}={next(rest, '')}" if word == "--sweep" else word
            for word in rest]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/evaluate", epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Builds programs with GCC, with stock LLVM, as the control "
        "and with -mperm,\nchecks their output against the host's, runs them "
        "on the model, and writes the\nresults as JSON, Markdown, HTML, CSV, "
        "LaTeX, SVG and PDF.\n"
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
           "programs by default, and the studies on a sample of the suite")
    add("--widths", action="store_true",
        help="measure permis of each width under each coalescer, against the "
        "size of their hardware; with --headline, add that to the summary")
    add("--configs", type=listed, metavar="LIST",
        help=f"some of {', '.join(CONFIGURATIONS)}, {WITHOUT}PART, shares (for "
        "every part) and your own, with commas; the report leads with the "
        "first")
    add("--config-file", type=Path, action="append", default=[], metavar="TOML",
        help="your own configurations, with their flags and plug-ins; may be "
        "repeated")
    add("--flavours", type=names_from(FLAVOURS), metavar="LIST",
        help=f"some of {', '.join(FLAVOURS)} (default: all, but gcc only if "
        "no manifest is named)")
    add("--flags", type=words, default=(),
        help="more flags for the control and -mperm, as in "
        "--flags='-mllvm -perm-verify'")
    add("--sim-flags", type=words, default=(), metavar="FLAGS",
        help="more options for every run of perm-sim, as in "
        "--sim-flags='--check --interrupt-every 211'")
    add("--sweep", action="append", default=[], metavar="PATTERN",
        help="try each value in the braces, for options of perm-sim or of the "
        "compiler, as in '--windows={4,8}'; several make all combinations")
    add("--placements", type=at_least(0), metavar="N",
        help="link and run the first configuration N more times, with its "
        f"code moved (default: {PLACEMENTS}; {HEADLINE_PLACEMENTS} with "
        "--headline; else 0 with --quick, --widths or --counts-only)")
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
    add_scheduler(parser)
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
    add("--export", type=Path, metavar="DIR",
        help="with --render, write the tables and plots there")
    add_version(parser)
    options = parser.parse_intermixed_args(joined(sys.argv[1:]))
    for name in [] if options.config_file else options.configs or []:
        if name not in CONFIGURATIONS and not may_be_share(name):
            parser.error(f"argument --configs: '{name}' is not one of "
                         + ", ".join(CONFIGURATIONS))
    if options.html and not options.render:
        parser.error("--html needs --render")
    if options.export and not options.render:
        parser.error("--export needs --render; an evaluation writes its tables "
                     "and plots to --output")
    if options.widths and (options.sweep or options.counts_only):
        parser.error("--widths goes with neither --sweep nor --counts-only")
    if options.widths and {"control", "perm"} - set(options.flavours
                                                    or FLAVOURS):
        parser.error("--widths needs the flavours control and perm")
    if options.summary and options.sweep:
        parser.error("a sweep has no --summary")
    for name in ("page", "summary"):
        path = getattr(options, name)
        if path and not path.parent.is_dir():
            parser.error(f"--{name}: there is no folder {path.parent}")
        if path and path.is_dir():
            parser.error(f"--{name}: {path} is a folder")
    if options.summary and options.counts_only:
        parser.error("--summary needs cycles, which --counts-only leaves out")
    return options


def command_of(options: argparse.Namespace) -> str:
    """The command line, less the options that only suit this machine."""
    command = ["scripts/evaluate", *options.programs]
    for name in ("quick", "headline", "widths", "counts_only",
                 "no_compile_time", "direct"):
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
    for pattern in options.sweep:
        command += ["--sweep", pattern]
    for name in ("placements", "page", "summary"):
        if (value := getattr(options, name)) is not None:
            command += ["--" + name, str(value)]
    return shlex.join(command)


def print_list(options: argparse.Namespace) -> None:
    """It builds nothing, and so may not know the compiler's parts."""
    clang = (options.build or ROOT / "build") / "bin" / "clang"
    plan = plan_from(options, lambda: shares(clang) if clang.exists() else {})
    print("programs:")
    for each in plan.manifests:
        print(f"  {each.name:12} {each.group:10} {each.description}")
    print("configurations:")
    for configuration in plan.configurations:
        print(f"  {configuration.name:20} "
              + "the default without: " * configuration.name.startswith(WITHOUT)
              + configuration.description)


def try_options(plan: Plan, patterns: list[sweep.Pattern],
                tools: Tools) -> None:
    """Refuses those that cannot work, and completes the plan's sweep."""
    with tempfile.TemporaryDirectory() as scratch:
        probe = Probe(tools, Path(scratch), plan.manifests[0].folder,
                      plan.extra_flags, plan.simulator_flags)
        for configuration in plan.configurations:
            if configuration.user:
                probe.check(configuration)
        for pattern in patterns:
            plan.sweep[pattern] = probe.receivers(pattern, plan.flavours,
                                                  plan.configurations)


def publish(found: Results, options: argparse.Namespace) -> None:
    output, failed = options.output, bool(found.data["failures"])
    blocks = report(found)
    write_whole(output / "results.md", document.markdown(blocks))
    write_whole(output / "report.html", document.html(blocks))
    if options.page and not failed:
        write_whole(options.page, document.markdown(blocks))
    if options.summary and not failed:
        short = summary(found)
        write_whole(options.summary, document.markdown(short))
        blocks += short
    export(found, blocks, output, Jobs(options.jobs))


def evaluate(options: argparse.Namespace) -> int:
    patterns = sweep.parse(options.sweep)
    output: Path = options.output
    cache = Cache(options.cache or output / "cache")

    @functools.cache
    def find_tools() -> Tools:
        return Tools(options.build or set_up("--with", "evaluate-test"),
                     options.stock_clang)

    with open_jobs(options) as jobs:
        plan = plan_from(options, lambda: shares(find_tools().clang))
        tools = find_tools()
        builder = Builder(tools, cache, options.direct, [
            path for each in plan.configurations for path in each.plugins])
        try_options(plan, patterns, tools)
        jobs.require_shared(cache.folder, [
            *builder.digests, *(each.path for each in plan.manifests)])
        output.mkdir(parents=True, exist_ok=True)
        data = Experiment(plan, builder, jobs, Jobs(options.jobs)).conduct(
            command_of(options))
    write_whole(output / "results.json", json.dumps(data, indent=1) + "\n")
    found = Results(data)
    publish(found, options)
    if data["runs"]:
        print(document.plain(console(found)), end="")
    print("\nWrote results.json, results.md, report.html, runs.csv, tables/ "
          f"and plots/ to {output}")
    print(f"{len(data['runs'])} passed, {len(data['failures'])} failed")
    return 1 if data["failures"] else 0


def render(options: argparse.Namespace) -> None:
    found = results.load(options.render)
    try:
        short = summary(found) if options.summary else []
        if short:
            write_whole(options.summary, document.markdown(short))
        if options.export:
            export(found, report(found) + short, options.export,
                   Jobs(options.jobs))
        elif not short:
            form = document.html if options.html else document.markdown
            print(form(report(found)), end="")
    except (ArithmeticError, AttributeError, LookupError, TypeError,
            ValueError) as error:
        raise Failure(f"{options.render} is damaged: {error!r}") from None


def perform(options: argparse.Namespace) -> int:
    if options.render:
        render(options)
    elif options.list:
        print_list(options)
    else:
        return evaluate(options)
    return 0


def main() -> int:
    options = parse_arguments()
    return exit_status("evaluate", lambda: perform(options), resumes=True)
