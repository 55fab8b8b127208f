# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Generated programs for the passes of the LEON3 tuning, judged by GCC."""
import random
from functools import partial

from .case import Case, Workspace
from .constructs import COMMON, Setting, check_program
from .generator.program import generate_for_tuning
from .options import Options
from .rig import Rig
from .variants import TUNED, Variant


def check(rig: Rig, options: Options, index: int, space: Workspace) -> None:
    """Both parts are optimised and tuned, and one of them has permis."""
    choices = random.Random(f"tuning settings {index}")
    settings = []
    for part, assigner in enumerate(choices.sample(["default", TUNED], 2)):
        common = [f"-DPART={part}", *COMMON]
        flags = [choices.choice(["-O2", "-O2", "-O2", "-O3", "-Os"]),
                 choices.choice(["-g0", "-g0", "-g0", "-g", "-fPIC"])]
        settings.append(Setting([*common, "-O0"], [*common, *flags],
                                Variant(assigner)))
    check_program(rig, options, space, generate_for_tuning(index), settings)


def cases(rig: Rig, options: Options) -> list[Case]:
    return [Case("tuning", str(index), partial(check, rig, options, index))
            for index in range(options.size(full=1000, quick=8))]
