"""The command line of scripts/campaign, and its report."""
import argparse
import json
from pathlib import Path

from ..cache import digest_of
from ..cli import add_jobs, add_version, at_least, exit_status
from ..cluster import add_scheduler, open_jobs
from ..failure import SetupError
from ..jobs import Jobs
from ..tools import Tools, set_up
from . import (constructs, csmith, exceptions, fuzz, libcxx, mir, qemu, streams,
               torture, tuning)
from .options import Options
from .rig import Rig
from .runner import Runner, Tally
from .variants import ASSIGNERS

CAMPAIGNS = {"constructs": constructs, "tuning": tuning, "torture": torture,
             "csmith": csmith, "qemu": qemu, "streams": streams, "mir": mir,
             "fuzz": fuzz, "exceptions": exceptions, "libcxx": libcxx}
WITH_REFERENCES = ("constructs", "tuning", "torture", "csmith")


def parse_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:11} {str(module.__doc__).splitlines()[0]}"
                        for name, module in CAMPAIGNS.items())
    parser = argparse.ArgumentParser(
        prog="scripts/campaign",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Runs the long test campaigns. An interrupted run resumes, "
                    "and each failure\nleaves a folder with a reproduce.sh.",
        epilog=f"campaigns:\n{listing}\n\n"
               "example:\n  scripts/campaign csmith --count 200 --assigner ilp")
    add = parser.add_argument
    add("campaigns", nargs="*", metavar="CAMPAIGN", help="default: all")
    add_jobs(parser)
    add_scheduler(parser)
    add("--quick", action="store_true", help="a slice of each campaign")
    add("--count", type=at_least(1, 999_999), metavar="N",
        help="cases of each campaign")
    add("--match", default="", metavar="TEXT",
        help="only the cases with TEXT in their name")
    add("--assigner", action="append", choices=ASSIGNERS,
        help="a value of -perm-regalloc; may be repeated (default: all)")
    add("--references", action="store_true",
        help="only do the judges' side, for later runs")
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


def conduct(arguments: argparse.Namespace, jobs: Jobs) -> int:
    tools = Tools(arguments.build or set_up("--with", "test"))
    rig = Rig(tools, (arguments.state or tools.build / "campaign").resolve())
    options = Options(arguments.quick, arguments.count,
                      list(dict.fromkeys(arguments.assigner or ASSIGNERS)),
                      arguments.references)
    cases = [case for name in arguments.campaigns
             for case in CAMPAIGNS[name].cases(rig, options)
             if arguments.match in case.name]
    if not cases:
        raise SetupError(f"no case has {arguments.match!r} in its name"
                         if arguments.match else "no case is that quick")
    runner = Runner(rig.cache, rig.state / "failures",
                    digest_of(rig.digest, options.references_only))
    if not arguments.report:
        jobs.require_shared(rig.state, [tools.clang, tools.simulator])
        runner.run(cases, jobs)
    tallies = runner.tally(cases)
    if arguments.json:
        print(json.dumps({"version": 1, "campaigns": {
            name: vars(tally) for name, tally in tallies.items()}}, indent=2))
    else:
        print_report(tallies)
    return int(any(t.failures or t.pending for t in tallies.values()))


def run(arguments: argparse.Namespace) -> int:
    with open_jobs(arguments) as jobs:
        return conduct(arguments, jobs)


def main() -> int:
    arguments = parse_arguments()
    return exit_status("campaign", lambda: run(arguments), on_failure=2,
                       resumes=True)
