# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The command line of scripts/tiles."""
import argparse
import json
import shlex
import tempfile
from dataclasses import asdict
from pathlib import Path

from ..cache import write_whole
from ..cli import add_jobs, add_version, at_least, exit_status
from ..evaluate import document
from ..evaluate.export import export_blocks
from ..jobs import Jobs
from ..machine import processor
from ..tools import Tools, set_up
from . import controller, report
from .experiment import KERNELS, SHAPES, Experiment, Plan, Record

SIZES = [64, 512, 4 << 10, 32 << 10, 256 << 10, 1 << 20]
BUFFERS = [1, 2, 4]
TIME_LIMIT = 600


def _hardware(buffers: list[int], limit: float) -> list[Record]:
    return [{"buffers": count} | asdict(controller.synthesise(count, limit))
            for count in buffers]


def _command(options: argparse.Namespace, defaults: argparse.Namespace) -> str:
    """Without the options that change no figure."""
    words = ["scripts/tiles", "run"]
    for name in ("kernels", "nodes", "seeds", "shapes", "sizes", "speed_rounds",
                 "buffers", "machine", "flags"):
        value, option = getattr(options, name), "--" + name.replace("_", "-")
        if value != getattr(defaults, name):
            words += ([option, *map(str, value)] if isinstance(value, list)
                      else [f"{option}={value}"])
    return shlex.join(words)


def _run(options: argparse.Namespace) -> bool:
    tools = Tools(options.build or set_up("--with", "evaluate-test"))
    out = options.out or tools.build / "tiles"
    out.mkdir(parents=True, exist_ok=True)
    jobs = Jobs(options.jobs)
    plan = Plan(list(dict.fromkeys(options.kernels)), options.nodes,
                options.seeds, list(dict.fromkeys(options.shapes)),
                sorted(set(options.sizes)), options.machine.split(),
                options.flags.split())
    hardware = _hardware(options.buffers, TIME_LIMIT)
    with tempfile.TemporaryDirectory(prefix="perm-tiles-") as folder:
        data = Experiment(tools, jobs, plan, Path(folder)).perform(
            options.speed_rounds)
    data |= {"hardware": hardware, "host": processor(),
             "command": _command(options, _parser().parse_args(["run"]))}
    write_whole(out / "results.json", json.dumps(data, indent=1))
    blocks = list(report.blocks(data))
    write_whole(out / "report.html", document.html(blocks))
    write_whole(options.page or out / "report.md", document.markdown(blocks))
    export_blocks(blocks, out, jobs)
    print(f"{document.plain(blocks)}\n\nThe report is {out / 'report.html'}")
    return True


def _prove(options: argparse.Namespace) -> bool:
    proved = True
    for count in options.buffers:
        verdict = controller.prove(count, options.time_limit)
        print(f"range buffers: {count}, {verdict.value}")
        proved &= verdict is controller.Verdict.PROVED
    return proved


def _refute(options: argparse.Namespace) -> bool:
    caught = True
    for name, fault in controller.faults().items():
        verdict = controller.prove(2, options.time_limit, fault)
        print(f"{name} ({fault.description}): {verdict.value}")
        caught &= verdict is controller.Verdict.REFUTED
    print("every fault was caught" if caught else "a fault was NOT caught")
    return caught


def _synth(options: argparse.Namespace) -> bool:
    print(document.plain([report.hardware_table(
        _hardware(options.buffers, options.time_limit))]))
    return True


def _size(text: str) -> int:
    size = at_least(32, 8 << 20)(text)
    if size % 32:
        raise argparse.ArgumentTypeError(f"'{text}' is not a multiple of 32")
    return size


def _add_run(run: argparse.ArgumentParser) -> None:
    add = run.add_argument
    add("--kernels", nargs="*", choices=KERNELS, default=list(KERNELS),
        type=str.upper, metavar="NAME", help=f"default: {' '.join(KERNELS)}")
    add("--nodes", type=at_least(3, 2000), default=64, metavar="N",
        help="of a kernel's graph (default: %(default)s)")
    add("--seeds", type=at_least(1, 1000), default=4, metavar="N",
        help="graphs and placements for each kernel (default: %(default)s)")
    add("--shapes", nargs="*", choices=SHAPES, default=list(SHAPES),
        type=str.lower, metavar="NAME", help=f"default: {' '.join(SHAPES)}")
    add("--sizes", nargs="+", type=_size, default=SIZES, metavar="BYTES",
        help="of one transfer (default: %(default)s)")
    add("--speed-rounds", type=at_least(0, 10000), default=20, metavar="N",
        help="how long to time the simulator; 0 for not at all")
    add("--buffers", nargs="*", type=at_least(1, 16), default=BUFFERS,
        metavar="N", help="controllers to synthesise (default: %(default)s)")
    add("--machine", default="", metavar="OPTIONS",
        help="for perm-sim, as in --machine='--dram-latency 60'")
    add("--flags", default="", metavar="OPTIONS",
        help="for clang, as in --flags=-mperm")
    add("--build", type=Path, metavar="DIR",
        help="default: run scripts/setup and take its build")
    add("--out", type=Path, metavar="DIR", help="default: tiles in the build")
    add("--page", type=Path, metavar="FILE",
        help="the report as Markdown (default: report.md in --out)")
    add_jobs(run)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/tiles", description="The experiment on the tiled "
        "machine, and the RTL of its range controller.",
        epilog="example: scripts/tiles run --kernels BF MST --shapes list")
    add_version(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, work, summary in (
            ("run", _run, "run the experiment, and write tables and plots"),
            ("prove", _prove, "prove that no access overtakes an operation"),
            ("refute", _refute, "check that the proof catches planted faults"),
            ("synth", _synth, "print the controller's LUTs and flip-flops")):
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(work=work)
        if name == "run":
            _add_run(sub)
            continue
        sub.add_argument("--time-limit", type=at_least(1, 86400),
                         default=TIME_LIMIT, metavar="SECONDS",
                         help="for each run of Yosys (default: %(default)s)")
        if name != "refute":
            sub.add_argument("--buffers", nargs="+", type=at_least(1, 16),
                             default=BUFFERS, metavar="N",
                             help="default: %(default)s")
    return parser


def main() -> int:
    options = _parser().parse_args()
    return exit_status("tiles", lambda: 0 if options.work(options) else 1,
                       on_failure=2)
