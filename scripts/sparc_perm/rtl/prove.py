"""Proves the claims of formal/perm_proof.sv by induction, or refutes them.

A reset establishes the invariants from any state. Within a cycle, they imply
the lemmas and the claims. With the lemmas, they imply themselves a cycle later.
Each implication is a query of its own with only the premises that it needs:
taken together, they are too hard for Z3.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

from collections.abc import Iterator
from dataclasses import dataclass

from .circuit import Answer, Circuit, Query
from .design import FULL_WIDTH, Sources, run_yosys

# Outputs of perm_proof with their premises. Each output bit is a statement.
# An invariant's premises are invariants or lemmas, and hold a cycle earlier.
# The others' premises are invariants. Every invariant is its own premise.
INVARIANTS = {
    "control": ["record"],
    "record": ["control", "record"],
    "entry": ["control", "moves", "picked"],
}
LEMMAS = {
    "moves": ["control", "record"],
    "picked": ["control", "entry"],
}
CLAIMS: dict[str, list[str]] = {
    "decoding": [],
    "bijection": ["control", "entry"],
    "g0": ["control", "entry"],
    "reversal": ["control", "entry", "record"],
    "look_up": ["control", "entry"],
}
# The last holds only some cycles after a reset, and needs no invariant.
PROPERTIES = [*CLAIMS, "ready"]

# Runs in which to look for a counterexample once the induction has failed. Each
# starts from reset with a cycle of arbitrary inputs. Then Decode has no permi,
# and the list names the control input that is high in each further cycle.
SCENARIOS: list[list[str | None]] = [
    [], [None], [None, None, None, "trap", "trap"],
]

CONTROLS = ["hold", "trap", "squash", "stall", "annul"]


@dataclass(frozen=True)
class Obligation:
    """A query that the proof needs to be impossible."""

    name: str
    query: Query


def elaborate(sources: Sources, windows: int, time_limit: float,
              width: int = FULL_WIDTH) -> Circuit:
    """An undefined value, such as a row past the last, becomes a free input."""
    return Circuit(run_yosys(sources, "perm_proof", windows, width, [
        "proc", "flatten", "opt_expr -keepdc", "opt_merge", "opt_clean",
        "check -assert", "memory_collect", "memory_map", "opt_expr -keepdc",
        "opt_clean", "wreduce -keepdc", "setundef -undriven -anyseq",
        "techmap", "aigmap", "write_aiger -ascii -symbols out",
    ], time_limit, formal=True))


def _readiness(circuit: Circuit, windows: int) -> Iterator[Obligation]:
    query = Query(circuit)
    for cycle in range(1 + windows):
        query.drive(cycle, "rst", cycle == 0)
    query.deny(1 + windows, "ready")
    yield Obligation(f"ready rises {windows} cycles after a reset", query)

    query = Query(circuit)
    query.drive(0, "rst", False)
    query.require(0, "ready")
    query.deny(1, "ready")
    yield Obligation("ready lasts from cycle to cycle", query)


def obligations(circuit: Circuit, windows: int) -> Iterator[Obligation]:
    yield from _readiness(circuit, windows)

    for name, premises in (LEMMAS | CLAIMS).items():
        assert set(premises) <= INVARIANTS.keys()
        for bit in circuit.bits(name):
            query = Query(circuit)
            query.require(0, "in_range", *premises)
            query.deny(0, bit)
            yield Obligation(f"{bit} follows from the invariants", query)

    for name, premises in INVARIANTS.items():
        assert set(premises) <= (INVARIANTS | LEMMAS).keys()
        query = Query(circuit)
        query.drive(0, "rst", True)
        query.require(0, "in_range")
        query.deny(1, name)
        yield Obligation(f"{name} holds after a reset", query)
        for bit in circuit.bits(name):
            query = Query(circuit)
            query.drive(0, "rst", False)
            if name == "entry":
                query.cut(0, "update")
            query.require(0, "in_range", bit, *premises)
            query.deny(1, bit)
            yield Obligation(f"{bit} lasts from cycle to cycle", query)


def search(circuit: Circuit, windows: int, claim: str,
           time_limit: float) -> list[str] | None:
    """Tries the SCENARIOS, which show most faults but prove nothing."""
    first = 1 + windows
    for scenario in SCENARIOS:
        query = Query(circuit)
        last = first + len(scenario)
        for cycle, active in enumerate(scenario, first + 1):
            for port in ["insn", *CONTROLS]:
                query.drive(cycle, port, port == active)
        for cycle in range(last + 1):
            query.drive(cycle, "rst", cycle == 0)
            query.require(cycle, "in_range")
        query.deny(last, claim)
        if query.solve(time_limit) is Answer.POSSIBLE:
            return [_describe(query, cycle) for cycle in range(first, last + 1)]
    return None


def _describe(query: Query, cycle: int) -> str:
    words = [f"cycle {cycle}:", f"insn={query.value(cycle, 'insn'):08x}"]
    words += [f"{port}={query.value(cycle, port)}"
              for port in ["cwp", "rs1", "rs2", "rd_cwp", "rd"]]
    words += [port for port in CONTROLS if query.value(cycle, port)]
    return " ".join(words)
