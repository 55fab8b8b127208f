"""The command line of scripts/campaign, and its report."""
import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from .. import ROOT
from ..cli import add_version, at_least
from . import csmith, fuzz, mir, qemu, streams, torture
from .case import SetupError
from .differential import ASSIGNERS
from .options import Options
from .runner import Runner, Tally
from .store import digest
from .tools import Tools

CAMPAIGNS = {"torture": torture, "csmith": csmith, "qemu": qemu,
             "streams": streams, "mir": mir, "fuzz": fuzz}
WITH_REFERENCES = ("torture", "csmith")


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:9} {str(module.__doc__).splitlines()[0]}"
                        for name, module in CAMPAIGNS.items())
    parser = argparse.ArgumentParser(
        prog="scripts/campaign",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Runs the long test campaigns. An interrupted run resumes, "
                    "and each failure\nleaves a folder with a reproduce.sh.",
        epilog=f"campaigns:\n{listing}\n\n"
               "example:\n  scripts/campaign csmith --count 200 --assigner ilp")
    add = parser.add_argument
    count = at_least(1, 999_999)
    add("campaigns", nargs="*", metavar="CAMPAIGN", help="default: all")
    add("-j", "--jobs", type=count, metavar="N",
        default=len(os.sched_getaffinity(0)), help="default: one a core")
    add("--quick", action="store_true", help="a slice of each campaign")
    add("--count", type=count, metavar="N", help="cases of each campaign")
    add("--match", default="", metavar="TEXT",
        help="only the cases with TEXT in their name")
    add("--assigner", action="append", choices=ASSIGNERS,
        help="a value of -perm-regalloc; may be repeated (default: all)")
    add("--references", action="store_true",
        help="only compute the results without -mperm, for later runs")
    add("--report", action="store_true",
        help="run nothing, and report the verdicts so far")
    add("--json", action="store_true", help="report as JSON")
    add("--build", type=Path, metavar="DIR",
        help="a finished build to test (default: set up and build this tree)")
    add("--state", type=Path, metavar="DIR",
        help="for verdicts and reproducers (default: campaign in the build)")
    add_version(parser)
    arguments = parser.parse_args()
    known = WITH_REFERENCES if arguments.references else tuple(CAMPAIGNS)
    for name in arguments.campaigns:
        if name not in known:
            parser.error(f"{name!r} is not one of {', '.join(known)}")
    arguments.campaigns = list(dict.fromkeys(arguments.campaigns or known))
    return arguments


def print_report(tallies: dict[str, Tally]) -> None:
    for name, tally in tallies.items():
        print(f"{name}: {tally.passed} of {tally.cases} passed, "
              f"{len(tally.failures)} failed, {tally.excluded.total()} excluded"
              + (f", {tally.pending} not run" if tally.pending else ""))
        for culprit, number in sorted(tally.excluded.items()):
            print(f"  {number:>14,} excluded ({culprit})")
        for what, number in sorted((+tally.counts).items()):
            print(f"  {number:>14,} {what}")
        for case, reason in sorted(tally.failures.items()):
            print(f"  FAIL {case}: {reason}")


def set_up() -> Path:
    setup = subprocess.run([ROOT / "scripts" / "setup", "--with", "test"],
                           stdout=subprocess.PIPE, text=True)
    if setup.returncode:
        raise SetupError("scripts/setup failed")
    return Path(setup.stdout.rstrip("\n"))


def run(arguments: argparse.Namespace) -> dict[str, Tally]:
    build = (arguments.build or set_up()).resolve()
    tools = Tools(build, (arguments.state or build / "campaign").resolve())
    options = Options(arguments.quick, arguments.count,
                      list(dict.fromkeys(arguments.assigner or ASSIGNERS)),
                      arguments.references)
    cases = [case for name in arguments.campaigns
             for case in CAMPAIGNS[name].cases(tools, options)
             if arguments.match in case.name]
    if not cases:
        raise SetupError(f"no case has {arguments.match!r} in its name"
                         if arguments.match else "no case is that quick")
    runner = Runner(tools.store, tools.state,
                    digest(tools.digest, options.references_only))
    return runner.run(cases, 0 if arguments.report else arguments.jobs)


def main() -> int:
    arguments = parse_arguments()
    try:
        tallies = run(arguments)
    except (SetupError, OSError) as error:
        print(f"campaign: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\ncampaign: interrupted; the same command resumes",
              file=sys.stderr)
        return 130
    if arguments.json:
        print(json.dumps({"version": 1, "campaigns": {
            name: vars(tally) for name, tally in tallies.items()}}, indent=2))
    else:
        print_report(tallies)
    return int(any(t.failures or t.pending for t in tallies.values()))
