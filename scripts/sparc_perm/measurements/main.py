# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/measure, and the frame of its page."""
import argparse
import json
import shlex
import time
from collections.abc import Iterator
from pathlib import Path

from .. import ROOT
from ..cache import Cache, write_whole
from ..cli import add_jobs, add_version, exit_status
from ..evaluate.document import Block, Code, Heading, Markup, markdown
from ..evaluate.measure import Record
from ..jobs import Jobs
from ..machine import cores, processor
from ..tools import Tools, set_up
from . import interrupts, model, numerics, passes, solver, synthesis
from .session import Session

#: Of measurements.json. Adding a field does not change it.
VERSION = 1
SECTIONS = {"solver": solver, "passes": passes, "model": model,
            "interrupts": interrupts, "synthesis": synthesis,
            "numerics": numerics}
TARGETS = ("all", "shuffle-bench",
           *(f"{name}-bench" for name in numerics.NAMES))
#: With more cores than this busy elsewhere, the machine was not idle.
IDLE_CORES = 0.2


def page(data: Record) -> Iterator[Block]:
    yield Heading("Measurements", 1)
    yield Markup(
        "This page gives the speed of our tools, the size of the hardware, and "
        "the benchmarks of the numerical workloads. [Results](results.md) "
        "gives the speed of the generated code. This command measures the "
        "figures and writes the page:")
    yield Code(data["command"])
    yield (f"All times are from one machine, with {data['cores']} cores of "
           f"this processor: {data['processor']}. Ratios within a table are "
           "steadier than the times themselves.")
    if data["quick"]:
        yield ("This was a quick run on tiny inputs. It shows that the "
               "benchmarks work, and its times mean nothing.")
    for name, figures in data["sections"].items():
        yield Heading(name.capitalize())
        if figures.get("busy_cores", 0) > IDLE_CORES:
            yield (f"Other processes kept up to {figures['busy_cores']:.1f} "
                   "cores busy during this section, so its times are not "
                   "reliable.")
        yield from SECTIONS[name].describe(figures)


def command_of(options: argparse.Namespace) -> str:
    """The command line, less the options that only suit this machine."""
    return shlex.join([
        "scripts/measure", *options.sections, *["--quick"] * options.quick,
        *(["--page", str(options.page)] if options.page else [])])


def measure(options: argparse.Namespace) -> int:
    tools = Tools(options.build or set_up("--with", "test", *TARGETS))
    jobs = Jobs(options.jobs)
    session = Session(tools, Cache(options.cache), jobs, options.quick,
                      options.again)
    options.output.mkdir(parents=True, exist_ok=True)
    sections = {}
    for name, section in SECTIONS.items():
        if name in (options.sections or SECTIONS):
            started = time.monotonic()
            sections[name] = section.measure(session)
            jobs.say(f"{name}: done in {time.monotonic() - started:.0f} s")
    data = {"version": VERSION, "command": command_of(options),
            "processor": processor(), "cores": cores(), "quick": options.quick,
            "sections": sections}
    write_whole(options.output / "measurements.json",
                json.dumps(data, indent=1) + "\n")
    text = markdown(list(page(data)))
    write_whole(options.output / "measurements.md", text)
    if options.page:
        write_whole(options.page, text)
    print(f"Wrote measurements.json and measurements.md to {options.output}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/measure",
        description="Runs the benchmarks one after another, and writes their "
        "figures as JSON and Markdown. It needs an idle machine. Finished work "
        "is not redone.",
        epilog="example: scripts/measure --page docs/measurements.md")
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION",
        help=f"some of {', '.join(SECTIONS)} (default: all)")
    add("--quick", action="store_true",
        help="use tiny inputs, to try the command out")
    add("--again", action="store_true",
        help="take the times again, even if the cache holds them")
    add("--page", type=Path, metavar="FILE",
        help="also write the Markdown there")
    add("--build", type=Path, metavar="DIR",
        help="a build with the benchmarks, as it is (default: run "
        "scripts/setup and take its build)")
    add("--output", type=Path, default=ROOT / "build" / "measurements",
        metavar="DIR", help="for the results (default: build/measurements)")
    add("--cache", type=Path, default=ROOT / "build" / "evaluation" / "cache",
        metavar="DIR", help="for finished work (default: that of "
        "scripts/evaluate, build/evaluation/cache)")
    add_jobs(parser)
    add_version(parser)
    options = parser.parse_intermixed_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"'{name}' is not one of {', '.join(SECTIONS)}")
    if options.page and (options.page.is_dir()
                         or not options.page.parent.is_dir()):
        parser.error(f"--page: cannot write a file {options.page}")
    return exit_status("measure", lambda: measure(options), resumes=True)
