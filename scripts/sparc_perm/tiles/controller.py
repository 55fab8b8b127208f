# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Proves and synthesises the range controller in fpga-model/rtl/range."""
import json
from enum import Enum

from ..rtl import synth
from ..rtl.design import (Fault, Sources, read_faults, read_sources,
                          run_with_parameters)

#: What the prototype's one range buffer added to LEON3's cache controller.
PROTOTYPE_LUTS, PROTOTYPE_FLIP_FLOPS = 1491, 623
#: The cycles in which a counterexample is looked for, the reset among them.
DEPTH = 6


class Verdict(Enum):
    PROVED = "proved by induction"
    REFUTED = "refuted by a run from reset"
    UNDECIDED = "not proved, but no counterexample found"


def faults() -> dict[str, Fault]:
    return read_faults("range")


def _holds(sources: Sources, buffers: int, steps: list[str], claims: str,
           limit: float) -> bool:
    """Whether each of these queries has no counterexample.

    The claims speak only of an access to the watched line. Joining the two
    signals spares the solver from matching their comparators bit by bit.
    """
    log = run_with_parameters(sources, "range_proof", {"BUFFERS": buffers}, [
        "proc", "flatten", "opt -keepdc", "check -assert",
        *(f"tee -a out sat {step}" for step in steps),
        "delete -port w:access_line", "connect -set access_line watched",
        "opt -keepdc", f"tee -a out sat {claims} -prove claims 1"],
        limit, formal=True)
    return log.count("SUCCESS!") == len(steps) + 1


def prove(buffers: int, limit: float, fault: Fault | None = None) -> Verdict:
    """Running out of time is a Failure."""
    sources = read_sources("range")
    if fault:
        sources = fault.plant(sources)
    bits = 2 * buffers + 2
    whole = f"invariant {bits}'b{'1' * bits}"
    from_reset = "-set-at 1 rst 1 -prove-skip 1"
    steps = [f"-seq 2 {from_reset} -prove {whole}", *(
        f"-seq 2 -set-at 1 {whole} -prove-skip 1 -prove invariant[{bit}] 1"
        for bit in range(bits))]
    if _holds(sources, buffers, steps, f"-seq 1 -set {whole}", limit):
        return Verdict.PROVED
    if _holds(sources, buffers, [], f"-seq {DEPTH} {from_reset}", limit):
        return Verdict.UNDECIDED
    return Verdict.REFUTED


def synthesise(buffers: int, limit: float) -> synth.Figures:
    """The look-up is the way from an access's line to its hold."""
    top = "range_controller"
    name = f"{top}.sv"
    netlist = run_with_parameters(
        {name: read_sources("range")[name]}, top, {"BUFFERS": buffers},
        [f"{synth.SYNTHESIS} -flatten", "opt_clean", f"rename -top {top}",
         "write_json out"], limit)
    return synth.measure(json.loads(netlist)["modules"][top], ["hold"])
