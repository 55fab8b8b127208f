"""GCC's c-torture execute tests. Each aborts if it is miscompiled."""
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ..tools import QEMU
from . import differential, suite
from .case import BYTES, Case, Excluded, Fault, Workspace
from .differential import Program, Reference
from .options import Options, spread
from .rig import STOCK, SUCCESS, Rig, Run, StageFault, qemu_seconds
from .suite import Test
from .variants import PLAIN, Variant

EXCLUSIONS = Path(__file__).with_name("torture-exclusions.txt")
LEVELS = ("-O0", "-O2", "-Os")
#: Each compiler lays its frames out differently, so none can judge these.
PRINT_ADDRESSES = ("return-addr",)


@dataclass(frozen=True)
class Exclusion:
    levels: list[str]
    stage: str
    culprit: str


@cache
def read_exclusions() -> dict[str, Exclusion]:
    exclusions = {}
    for line in EXCLUSIONS.read_text().splitlines():
        if fields := line.partition("#")[0].split():
            name, levels, stage, culprit = fields
            exclusions[name] = Exclusion(
                list(LEVELS) if levels == "all" else levels.split(","),
                stage, culprit)
    return exclusions


def confirm_exclusion(rig: Rig, space: Workspace, program: Program,
                      stage: str) -> None:
    """The list excuses neither our compiler nor our model."""
    try:
        differential.run_judge(rig, space, program, STOCK)
    except StageFault:
        pass
    else:
        raise Fault(f"it is in {EXCLUSIONS.name}, but stock clang passes it")
    if stage == "run":
        rig.link_for_qemu(space, str(PLAIN), "plain",
                          ["plain.o", *program.support], "plain")
        emulated = space.run([*QEMU, "plain"], qemu_seconds(0))
        if emulated.stdout.decode(BYTES).endswith(SUCCESS):
            raise Fault(f"it is in {EXCLUSIONS.name}, but it runs on QEMU")


def find_reference(rig: Rig, space: Workspace,
                   program: Program) -> Reference | None:
    try:
        return differential.reference(rig, space, program)
    except StageFault:
        return None


def establish(rig: Rig, space: Workspace, test: Test, level: str,
              program: Program) -> tuple[Reference, Run]:
    """What the test must print, and our run of it without -mperm."""
    expected = (None if test.name in PRINT_ADDRESSES
                else find_reference(rig, space, program))
    try:
        plain = differential.run_plain(rig, space, program)
    except StageFault as fault:
        known = read_exclusions().get(test.name)
        if not (known and level in known.levels and fault.stage == known.stage):
            raise
        confirm_exclusion(rig, space, program, fault.stage)
        raise Excluded(known.culprit) from None
    return expected or Reference("the test alone", plain.stdout), plain


def check(rig: Rig, options: Options, test: Test, level: str, assigner: str,
          space: Workspace) -> None:
    program = suite.prepare(rig, space, test, level)
    if options.references_only:
        find_reference(rig, space, program)
        return
    expected, plain = establish(rig, space, test, level, program)
    differential.compare(rig, space, program, expected, plain,
                         Variant(assigner))


def cases(rig: Rig, options: Options) -> list[Case]:
    settings = [(level, assigner) for assigner in options.assigners
                for level in (LEVELS if assigner == "default" else ["-O2"])]
    found = suite.tests(rig)
    every = [Case("torture", f"{test.name}{level}-{assigner}",
                  partial(check, rig, options, test, level, assigner))
             for level, assigner in settings for test in found]
    return spread(every, options.size(full=len(every), quick=41))
