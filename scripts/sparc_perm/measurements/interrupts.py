# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Real programs under interrupts, as `scripts/model interrupts` runs them."""
from collections.abc import Iterator

from ..evaluate import manifest
from ..evaluate.configurations import CONFIGURATIONS
from ..evaluate.document import Block, Markup
from ..evaluate.measure import Record
from ..model import interrupts
from .session import Session

PERIODS = [1, 17, 211, 80_000]


def measure(session: Session) -> Record:
    names, periods = ((["spmv"], [1009]) if session.quick
                      else (interrupts.PROGRAMS, PERIODS))
    return {"runs": interrupts.sweep(
        session.builder, session.jobs, session.programs(manifest.select(names)),
        CONFIGURATIONS["default"], periods)}


def describe(figures: Record) -> Iterator[Block]:
    yield Markup(
        "A trap must undo the permis that are still in the pipeline. To check "
        "that, these programs are compiled with `-mperm` and run with a timer "
        "interrupt, on both engines in lockstep. The period is in cycles. At a "
        "period of 1, every instruction that runs with traps enabled is "
        "interrupted. In every run the engines agreed, and the output was the "
        "host's. The counts include the handlers, and the permis that window "
        "traps undid. They do not depend on the host.")
    yield interrupts.table(figures["runs"])
