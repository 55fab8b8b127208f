# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/model."""
import argparse
import json
from pathlib import Path

from ..cache import Cache
from ..cli import add_jobs, add_version, at_least, exit_status
from ..evaluate import manifest
from ..evaluate.build import Builder
from ..evaluate.configurations import CONFIGURATIONS
from ..evaluate.document import markdown_table
from ..evaluate.program import prepare
from ..jobs import Jobs
from ..tools import Tools, set_up
from . import interrupts, speed


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/model", description="The long runs of docs/model.md.",
        epilog="example: scripts/model interrupts lua --periods 1 100")
    add_version(parser)
    commands = parser.add_subparsers(dest="command", required=True,
                                     metavar="COMMAND")

    def command(name: str, summary: str, programs: list[str],
                example: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=summary, description=summary,
            epilog=f"example: scripts/model {name} {example}")
        sub.add_argument("programs", nargs="*", metavar="PROGRAM",
                         default=programs, help="as for scripts/evaluate "
                         f"(default: {' '.join(programs)})")
        sub.add_argument("--build", type=Path, metavar="DIR",
                         help="default: run scripts/setup and take its build")
        sub.add_argument("--cache", type=Path, metavar="DIR",
                         help="default: evaluation/cache in the build")
        sub.add_argument("--json", action="store_true",
                         help="print the figures as JSON")
        return sub

    add = command("speed", "Time QEMU and both engines on the same binaries.",
                  speed.PROGRAMS, "lua --repeats 5").add_argument
    add("--instructions", type=at_least(1), default=speed.INSTRUCTIONS,
        metavar="N",
        help="repeat each program to about this length (default: %(default)s)")
    add("--repeats", type=at_least(1), default=3, metavar="N",
        help="take the shortest of N times (default: %(default)s)")

    sweep = command("interrupts", "Check -mperm programs under interrupts.",
                    interrupts.PROGRAMS,
                    "lua --config naive --periods 1 100")
    add_jobs(sweep)
    add = sweep.add_argument
    add("--periods", type=at_least(1), nargs="+", metavar="CYCLES",
        default=interrupts.PERIODS, help="default: %(default)s")
    add("--config", choices=CONFIGURATIONS, default="default", metavar="NAME",
        help="a configuration of scripts/evaluate (default: %(default)s)")
    return parser.parse_args()


def perform(options: argparse.Namespace) -> int:
    build = options.build or set_up("--with", "evaluate-test")
    tools = Tools(build)
    cache = Cache(options.cache or build / "evaluation" / "cache")
    builder = Builder(tools, cache)
    programs = [prepare(cache, each)
                for each in manifest.select(options.programs)]
    if options.command == "speed":
        records = speed.benchmark(builder, programs, options.instructions,
                                  options.repeats)
        text = markdown_table(speed.table(records))
    else:
        records = interrupts.sweep(
            builder, Jobs(options.jobs), programs,
            CONFIGURATIONS[options.config], options.periods)
        text = (f"{markdown_table(interrupts.table(records))}\n\nIn all "
                f"{len(records)} runs the engines agreed and the output was "
                "the host's.")
    print(json.dumps({"version": 1, options.command: records}, indent=1)
          if options.json else text)
    return 0


def main() -> int:
    options = parse_arguments()
    return exit_status("model", lambda: perform(options))
