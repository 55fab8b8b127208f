"""The command line of scripts/rtl."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import argparse
import json
import sys
from itertools import product

from ..cli import add_version, exit_status
from . import prove, synth
from .circuit import Answer, Circuit
from .design import FULL_WIDTH, WIDTHS, read_faults, read_sources


def _report_search(circuit: Circuit, windows: int, claim: str,
                   time_limit: float) -> bool:
    """Returns whether the claim is refuted."""
    trace = prove.search(circuit, windows, claim, time_limit)
    if trace is None:
        print(f"  {claim}: not proved, but no counterexample found")
        return False
    print(f"  {claim}: refuted by this run from reset", *trace, sep="\n    ")
    return True


def _report_induction(circuit: Circuit, windows: int,
                      time_limit: float) -> Answer:
    """IMPOSSIBLE means that no step of the proof can go wrong."""
    steps = 0
    for obligation in prove.obligations(circuit, windows):
        answer = obligation.query.solve(time_limit)
        if answer is not Answer.IMPOSSIBLE:
            verb = "timed out" if answer is Answer.TIMED_OUT else "fails"
            print(f"  the induction {verb} at: {obligation.name}")
            return answer
        steps += 1
    print(f"  proved by induction in {steps} queries: "
          f"{', '.join(prove.PROPERTIES)}")
    return Answer.IMPOSSIBLE


def _prove(args: argparse.Namespace) -> bool:
    folders = synth.ORGANISATIONS[args.organisation][0]
    sources = read_sources(*folders, "formal")
    proved = True
    for windows, width in product(args.windows, args.width):
        print(f"{args.organisation}, {windows} windows, width {width}")
        circuit = prove.elaborate(sources, windows, args.time_limit, width)
        answer = _report_induction(circuit, windows, args.time_limit)
        proved &= answer is Answer.IMPOSSIBLE
        if answer is Answer.POSSIBLE:
            for claim in prove.PROPERTIES:
                if _report_search(circuit, windows, claim, args.time_limit):
                    break
    return proved


def _refute(args: argparse.Namespace) -> bool:
    faults = read_faults()
    caught = True
    for windows in args.windows:
        for name in args.fault or faults:
            fault = faults[name]
            print(f"{name}, {windows} windows: {fault.description}")
            sources = fault.plant(read_sources("unit", "formal"))
            circuit = prove.elaborate(sources, windows, args.time_limit,
                                      fault.width)
            induction = _report_induction(circuit, windows, args.time_limit)
            refuted = _report_search(circuit, windows, fault.claim,
                                     args.time_limit)
            caught &= refuted and induction is Answer.POSSIBLE
    print("every fault was caught" if caught else "a fault was NOT caught")
    return caught


def _synth(args: argparse.Namespace) -> bool:
    records = (synth.record(name, windows, args.flatten, args.time_limit, width)
               for name, windows, width
               in product(args.organisation, args.windows, args.width))
    if args.json:
        print(json.dumps({"version": 1, "synth": list(records)}, indent=1))
        return True
    row = "{:<12} {:>7} {:>10} {:>6} {:>8} {:>6} {:>13} {:>5} {:>5}".format
    print(row("organisation", "windows", "flip-flops", "LUTs", "as logic",
              "as RAM", "look-up depth", "depth", "width"))
    for record in records:
        print(row(*(record[field] for field in (
            "organisation", "windows", "flip_flops", "luts", "logic_luts",
            "memory_luts", "look_up_depth", "depth", "width"))))
    print("\nThese are Yosys estimates of the unit alone. The prototype's "
          f"{synth.PROTOTYPE_FLIP_FLOPS:,} flip-flops and\n"
          f"{synth.PROTOTYPE_LUTS:,} LUTs are the growth of a whole LEON3 "
          "system under vendor tools.")
    return True


def _windows(text: str) -> int:
    if not (text.isdecimal() and 2 <= int(text) <= 32):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number from 2 to 32")
    return int(text)


def _width(text: str) -> int:
    if not (text.isdecimal() and int(text) in WIDTHS):
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number from {WIDTHS[0]} to {FULL_WIDTH}")
    return int(text)


def _seconds(text: str) -> float:
    seconds = float(text)
    if not 0 < seconds <= 86400:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not above 0 and at most 86400")
    return seconds


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/rtl",
        description="Proves and synthesises the permutation unit.",
        epilog="example: scripts/rtl synth --windows 8")
    add_version(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str, windows: list[int],
                **defaults: object) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--windows", type=_windows, nargs="+", metavar="N",
                         default=windows, help="default: %(default)s")
        sub.add_argument("--time-limit", type=_seconds, default=600,
                         metavar="SECONDS", help="for each run of Yosys or "
                         "Z3; default: %(default)s")
        sub.set_defaults(**defaults)
        return sub

    proof = command("prove", "prove the unit's properties by induction",
                    [2, 3, 4, 8], run=_prove)
    proof.add_argument(
        "--organisation", choices=["banked", "flat"], default="banked")
    command("refute", "check that the proof catches planted faults", [2],
            run=_refute).add_argument(
        "--fault", nargs="+", choices=read_faults(), help="default: all")
    synthesis = command("synth", "print flip-flops, LUTs and logic depth",
                        [2, 4, 8], run=_synth)
    synthesis.add_argument(
        "--organisation", nargs="+", choices=synth.ORGANISATIONS,
        default=["banked"], help="default: banked")
    synthesis.add_argument(
        "--flatten", action="store_true", help="map the unit as a whole, "
        "not module by module: less depth, more LUTs")
    synthesis.add_argument("--json", action="store_true",
                           help="print the figures as JSON")
    for sub in proof, synthesis:
        sub.add_argument("--width", type=_width, nargs="+", metavar="K",
                         default=[FULL_WIDTH], help="the most registers that "
                         "a permi may name; default: %(default)s")
    return parser


def main() -> int:
    args = _parser().parse_args()
    # Encoding a gate recurses through its inputs, over several cycles.
    sys.setrecursionlimit(100_000)
    return exit_status("rtl", lambda: 0 if args.run(args) else 1, on_failure=2)
