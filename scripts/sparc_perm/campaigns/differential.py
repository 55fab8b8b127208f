"""Holds our builds of program.c, with and without -mperm, to a judge's.

The judge is GCC, which shares no code with us and so none of LLVM's faults.
Stock clang stands in for a program that GCC cannot build or run.
"""
from collections.abc import Sequence
from dataclasses import dataclass

from ..cache import file_digest
from .case import Workspace
from .rig import GCC, STOCK, Rig, Run, StageFault, fast
from .variants import PLAIN, Variant, compile_variant

SOURCE = "program.c"
# A longer program runs on the fast engine alone.
LOCKSTEP_LIMIT = 3_000_000


@dataclass(frozen=True)
class Program:
    """How to build the workspace's program.c."""

    flags: Sequence[str]
    # Further flags, which GCC does not know.
    clang_flags: Sequence[str]
    # A run of more instructions counts as endless.
    limit: int
    # Objects in the workspace to link it with.
    support: Sequence[str] = ()

    def flags_for(self, compiler: str) -> list[str]:
        return [*self.flags, *(() if compiler == GCC else self.clang_flags)]


@dataclass(frozen=True)
class Reference:
    """What a program must print, and who says so."""

    judge: str
    stdout: str


def run_judge(rig: Rig, space: Workspace, program: Program, judge: str) -> Run:
    name = "gcc" if judge == GCC else "stock"
    code = rig.compile_by(judge, space, program.flags_for(judge), SOURCE,
                          f"{name}.o")
    return rig.link_and_run(space, judge, "plain", [code, *program.support],
                            fast(program.limit), name)


def reference(rig: Rig, space: Workspace, program: Program) -> Reference:
    """Raises a StageFault if no judge can run the program."""
    try:
        return Reference(GCC, run_judge(rig, space, program, GCC).stdout)
    except StageFault as fault:
        # LLVM may delete an endless loop, so its run would prove nothing.
        if fault.stage == "limit":
            raise
    return Reference(STOCK, run_judge(rig, space, program, STOCK).stdout)


def build(rig: Rig, space: Workspace, program: Program,
          variant: Variant) -> list[str]:
    """The objects to link."""
    return [compile_variant(rig, space, variant, program.flags_for(STOCK),
                            SOURCE, f"{variant.flavour}.o"), *program.support]


def run_plain(rig: Rig, space: Workspace, program: Program) -> Run:
    return rig.link_and_run(space, str(PLAIN), "plain",
                            build(rig, space, program, PLAIN),
                            fast(program.limit), "plain")


def stressed(space: Workspace, like: Run) -> list[str]:
    """perm-sim's options for a run in lockstep, under frequent interrupts."""
    lockstep = like.instructions <= LOCKSTEP_LIMIT
    space.counts["too long for lockstep"] += not lockstep
    period = 37 + int(file_digest(space.folder / SOURCE), 16) % 200
    return ["--check" if lockstep else "--fast", "--interrupt-every",
            str(period), "--max-instructions", str(like.limit)]


def compare(rig: Rig, space: Workspace, program: Program, expected: Reference,
            plain: Run, variant: Variant) -> None:
    """`plain` is the run without -mperm, and the workspace's last command."""
    space.require_output(str(PLAIN), expected.judge, expected.stdout)
    run = rig.link_and_run(space, str(variant), variant.flavour,
                           build(rig, space, program, variant),
                           stressed(space, plain), variant.flavour)
    space.require_output(str(variant), expected.judge, expected.stdout)
    space.counts.update(run.counts)
    space.counts[f"judged by {expected.judge}"] += 1
