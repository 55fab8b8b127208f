"""Draws a whole program from a seed, and writes it as C."""
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from . import calls, jumps, registers, tails, tuning
from .scene import Reserved, Scene

SCENES_PER_PROGRAM = 3
WEIGHTS: dict[Callable[[Scene], None], int] = {
    calls.fixed_call: 5,
    calls.variadic_call: 3,
    calls.busy_callee: 4,
    tails.tail_calls: 4,
    tails.must_tail: 1,
    jumps.long_jump: 1,
    registers.leaf_call: 1,
}
TUNING = (tuning.window, tuning.window, tuning.strides, tuning.state_machine,
          tuning.early_return, tuning.struct_arguments)


@dataclass(frozen=True)
class Program:
    reserved: Reserved
    scenes: Sequence[Scene]

    @property
    def features(self) -> set[str]:
        own = {"-ffixed-*"} if self.reserved.fixed else set()
        return own.union(*(scene.features for scene in self.scenes))

    def only(self, scene: Scene) -> "Program":
        return replace(self, scenes=[scene])

    def fixed_flags(self, part: int, gcc: bool) -> list[str]:
        arguments = self.reserved.arguments if part == 1 else ()
        return [f"-ffixed-{name}" for name in (*self.reserved.fixed, *arguments)
                if not gcc or name in registers.FIXABLE_IN_GCC]

    def text(self) -> str:
        """One file, to be compiled with -DPART=0 and with -DPART=1."""
        lines = ['#include "Constructs.h"']
        lines += [f'register unsigned {name.upper()} asm("{name}");'
                  for name in ("sp", *self.reserved.variables)]
        for scene in self.scenes:
            lines += ["", f"void {scene.name}(void);", *scene.declarations]
            for part, definitions in enumerate(scene.parts):
                lines += [f"#if PART == {part}", *definitions, "#endif"]
        entries = "".join(f"{scene.name}, " for scene in self.scenes)
        lines += ["", "#if PART == 0",
                  f"void (*const Scenes[])(void) = {{{entries}0}};", "#endif"]
        return "\n".join(lines) + "\n"


def generate(seed: int) -> Program:
    choices = random.Random(f"program {seed}")
    reserved = registers.reserve(choices)
    writers = choices.choices(list(WEIGHTS), list(WEIGHTS.values()),
                              k=SCENES_PER_PROGRAM)
    if reserved.arguments:
        writers = [registers.leaf_call] * 2
    elif reserved.fixed and choices.random() < 0.5:
        writers[0] = registers.leaf_call
    return write_scenes(seed, writers, reserved)


def generate_for_tuning(seed: int) -> Program:
    choices = random.Random(f"tuning {seed}")
    return write_scenes(seed, choices.choices(TUNING, k=2 * SCENES_PER_PROGRAM),
                        Reserved())


def write_scenes(seed: int, writers: Sequence[Callable[[Scene], None]],
                 reserved: Reserved) -> Program:
    scenes = []
    for number, write in enumerate(writers):
        scene = Scene(f"s{number}", random.Random(f"scene {seed} {number}"),
                      reserved)
        write(scene)
        scenes.append(scene)
    return Program(reserved, scenes)
