"""Our generator's programs: calls, frames, inline assembly and more.

Each program has two parts, and GCC and our compiler each compile both. All four
pairings of the objects must print the same.
"""
import random
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from .case import Case, Excluded, Fault, Workspace
from .differential import SOURCE, stressed
from .generator.program import Program, generate
from .options import Options
from .rig import GCC, GUEST, Rig, StageFault, fast
from .variants import PLAIN, Variant, compile_variant, draw_variant

LEVELS = ("-O0", "-O1", "-O2", "-O2", "-O2", "-O3", "-Os", "-Oz")
# clang would fold a product and a sum as if they were fused.
COMMON = ("-w", "-ffp-contract=off")
# This holds the generator to its promise that nothing is undefined.
SANITIZER = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")
INSTRUCTION_LIMIT = 5_000_000
#: So many -ffixed-* may leave only two pairs, which the manual says is too few.
MANY_FIXED = 12


@dataclass(frozen=True)
class Setting:
    """How one part is compiled."""

    gcc_flags: Sequence[str]
    flags: Sequence[str]
    variant: Variant


def draw_setting(choices: random.Random, program: Program, part: int,
                 variant: Variant) -> Setting:
    def sometimes(probability: float, *flags: str) -> list[str]:
        return [choices.choice(flags)] * (choices.random() < probability)

    common = [f"-DPART={part}", *COMMON, *sometimes(0.25, "-fPIC", "-fpic")]
    gcc_level = choices.choice(["-O0", "-O0", "-O1", "-O2"])
    if "setjmp" in program.features:
        # In a large frame, GCC 12 keeps an offset in a register across setjmp,
        # and reads it after longjmp, although it has reused the register.
        gcc_level = "-O0"
    gcc_flags = [gcc_level, *common, *program.fixed_flags(part, gcc=True)]
    if choices.random() < 0.15:
        gcc_flags += SANITIZER
    flags = [choices.choice(LEVELS), *common,
             *program.fixed_flags(part, gcc=False),
             *sometimes(0.15, "-g", "-funwind-tables"),
             *sometimes(0.4, "-fomit-frame-pointer", "-fno-omit-frame-pointer")]
    # By that flag, the code passes through the assembler as text.
    flags += sometimes(0.08, "-save-temps")
    if "-O0" not in flags:
        for option in sometimes(0.15, "-regalloc=basic", "-regalloc=pbqp"):
            flags += ["-mllvm", option]
    flags += sometimes(0.2, "-mleon3-tune" if variant == PLAIN
                       else "-mno-leon3-tune")
    if not program.reserved.arguments:
        flags += sometimes(0.1, "-fstack-protector-all",
                           "-fstack-protector-strong")
    return Setting(gcc_flags, flags, variant)


def draw_settings(program: Program, index: int, assigner: str) -> list[Setting]:
    """One part gets -mperm, and the other does not."""
    choices = random.Random(f"settings {index}")
    variants = choices.sample([PLAIN, draw_variant(choices, assigner)], 2)
    return [draw_setting(choices, program, part, variant)
            for part, variant in enumerate(variants)]


def compile_part(rig: Rig, space: Workspace, setting: Setting,
                 output: str) -> str:
    """A musttail that needs the caller's frame may be refused, by name."""
    try:
        return compile_variant(rig, space, setting.variant, setting.flags,
                               SOURCE, output)
    except StageFault as fault:
        fixed = sum(flag.startswith("-ffixed-") for flag in setting.flags)
        if "ran out of registers" in str(fault) and fixed >= MANY_FIXED:
            raise Excluded("too many registers are reserved") from None
        if "musttail" not in str(fault) or "fatal error" in str(fault):
            raise
    space.counts["objects with a musttail refused"] += 1
    return compile_variant(rig, space, setting.variant,
                           [*setting.flags, "-DREFUSED"], SOURCE, output)


def judge(rig: Rig, space: Workspace, program: Program,
          settings: Sequence[Setting], references_only: bool) -> None:
    space.clear()
    (space.folder / SOURCE).write_text(program.text())
    shutil.copy(GUEST / "Constructs.h", space.folder)
    harness = rig.guest_object(space, "Constructs.c", GCC, "-O0")
    theirs = [rig.compile_by(GCC, space, setting.gcc_flags, SOURCE,
                             f"gcc{part}.o")
              for part, setting in enumerate(settings)]
    expected = rig.link_and_run(space, GCC, "plain", [*theirs, harness],
                                fast(INSTRUCTION_LIMIT), "gcc")
    if references_only:
        return
    ours = [compile_part(rig, space, setting, f"ours{part}.o")
            for part, setting in enumerate(settings)]

    run = rig.link_and_run(space, "clang", "perm", [*ours, harness],
                           stressed(space, expected), "ours")
    space.require_output("clang", GCC, expected.stdout)
    space.counts.update(run.counts)
    for part, setting in enumerate(settings):
        who = f"part {part} by {setting.variant} beside GCC's"
        rig.link_and_run(space, who, setting.variant.flavour,
                         [ours[part], theirs[1 - part], harness],
                         fast(expected.limit), f"mixed{part}")
        space.require_output(who, GCC, expected.stdout)
    space.counts["values compared"] = expected.stdout.count("\n")


def check(rig: Rig, options: Options, index: int, space: Workspace) -> None:
    program = generate(index)
    check_program(rig, options, space, program,
                  draw_settings(program, index, options.assigner(index)))


def check_program(rig: Rig, options: Options, space: Workspace,
                  program: Program, settings: Sequence[Setting]) -> None:
    attempt = partial(judge, rig, space, settings=settings,
                      references_only=options.references_only)
    try:
        attempt(program)
    except Fault:
        # The reproducer is the first scene that fails alone, if one does.
        for scene in program.scenes:
            attempt(program.only(scene))
        attempt(program)
        raise
    space.counts.update(f"with {feature}" for feature in program.features)


def cases(rig: Rig, options: Options) -> list[Case]:
    return [Case("constructs", f"{index}-{options.assigner(index)}",
                 partial(check, rig, options, index))
            for index in range(options.size(full=2000, quick=16))]
