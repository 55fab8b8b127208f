"""Random C++ programs that throw, judged by a run on the host.

The host has another back end, another unwinder and another C++ library.
"""
import random
import shutil
from functools import partial

from .case import Case, Workspace
from .exception_programs import generate
from .options import Options
from .rig import GUEST, Rig
from .variants import PLAIN, compile_variant, draw_variant

SOURCE = "program.cpp"
INSTRUCTION_LIMIT = 100_000_000


def check(rig: Rig, options: Options, index: int, space: Workspace) -> None:
    text, features = generate(index)
    (space.folder / SOURCE).write_text(text)
    shutil.copy(GUEST / "Exceptions.h", space.folder)
    space.require("the host's compiler", [
        rig.tools.stock, "--driver-mode=g++", "-w", SOURCE, "-o", "host"])
    expected = space.require("the host", ["./host"])

    choices = random.Random(f"variant {index}")
    flags = ["-w", choices.choice(["-O0", "-O1", "-O2", "-O2", "-O3", "-Os"]),
             choices.choice(["-g0", "-g0", "-g", "-fPIC"])]
    for variant in PLAIN, draw_variant(choices, options.assigner(index)):
        code = compile_variant(rig, space, variant, flags, SOURCE,
                               f"{variant.flavour}.o")
        run = rig.link_and_run(
            space, str(variant), variant.flavour, [code],
            ["--check" if variant.assigner else "--fast",
             "--windows", str(choices.choice([3, 4, 8, 8, 32])),
             "--interrupt-every", str(choices.randint(37, 236)),
             "--max-instructions", str(INSTRUCTION_LIMIT)], variant.flavour)
        space.require_output(str(variant), "the host", expected)
    space.counts.update(run.counts)
    space.counts["events compared"] = expected.count("\n")
    space.counts["exceptions that reach main"] = expected.count("reaches main")
    space.counts.update(f"with {feature}" for feature in features)


def cases(rig: Rig, options: Options) -> list[Case]:
    return [Case("exceptions", f"{index}-{options.assigner(index)}",
                 partial(check, rig, options, index))
            for index in range(options.size(full=500, quick=4))]
