"""Scenes of leaf functions under pressure, beside reserved registers."""
import random

from .datatypes import UNSIGNED
from .functions import Signature, declare
from .pressure import pressure
from .scene import Piece, Reserved, Scene

GLOBALS = ("g2", "g3", "g4")
LOCALS = tuple(f"l{number}" for number in range(8))
ARGUMENTS = tuple(f"{bank}{number}" for bank in "oi" for number in range(1, 6))
# Those that GCC can do without. %l7 is its base of position-independent code.
FIXABLE_IN_GCC = (*GLOBALS, *LOCALS[:7], "g5", "g6")


def reserve(choices: random.Random) -> Reserved:
    if choices.random() < 0.55:
        return Reserved()
    fixed = sorted(choices.sample(["g1", *GLOBALS, "g5", "g6", *LOCALS],
                                  choices.choice([1, 1, 2, 3, 5, 9])))
    if {"g1", *GLOBALS} <= set(fixed):
        # A large frame needs one of them, or is refused.
        fixed.remove(choices.choice(["g1", *GLOBALS]))
    if set(LOCALS) <= set(fixed):
        # So does an over-aligned frame with alloca.
        fixed.remove(choices.choice(LOCALS))
    arguments = choices.sample(ARGUMENTS, choices.choice([0] * 9 + [1, 2, 4]))
    variables = [name for name in fixed
                 if name in (*GLOBALS, "g5", "g6") and choices.random() < 0.7]
    return Reserved(fixed, sorted(arguments), variables)


def hold(scene: Scene, register: str) -> Piece:
    """Parks a value in a register that the compiler must leave alone."""
    if register in scene.reserved.variables:
        scene.features.add("global register variables")
        return Piece([f"{register.upper()} = {scene.word()};"],
                     [f"SEE({register.upper()});"])
    name = scene.local("held")
    return Piece(
        [f'asm volatile("mov %0, %%{register}" :: "r"{scene.word()});'],
        [f"unsigned {name};",
         f'asm volatile("mov %%{register}, %0" : "=r"({name}));',
         f"SEE({name});"])


def leaf_call(scene: Scene) -> None:
    """It calls no library, since those are free to use %g2 to %g4."""
    scene.features.add("leaves under pressure")
    reserved = scene.reserved
    part = 0 if reserved.arguments else scene.between(0, 1)
    leaf = declare(scene, Signature(UNSIGNED, [UNSIGNED]), 1 - part)
    updates = [f"{name.upper()} += {scene.word()};"
               for name in reserved.variables]
    leaf.define(scene, ["h += p0;", *pressure(scene, leaf.part).around(updates),
                        "return h;"])
    body = pressure(scene, part).around([f"SEE({leaf.name}(h));"])
    for register in reserved.fixed:
        if register in FIXABLE_IN_GCC:
            body = hold(scene, register).around(body)
    scene.define_entry(part, body)
