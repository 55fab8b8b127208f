"""Scenes of setjmp, and a longjmp from some register windows further down."""
from .datatypes import SCALARS, UNSIGNED
from .functions import Signature, any_parameters, call, declare_callee
from .pieces import surround
from .scene import Scene, block


def long_jump(scene: Scene) -> None:
    scene.features.add("setjmp")
    buffer, rounds = scene.symbol("buffer"), scene.symbol("rounds")
    scene.declarations.append(f"extern jmp_buf {buffer};")
    scene.parts[0].append(f"jmp_buf {buffer};")
    part = scene.between(0, 1)
    catcher = declare_callee(
        scene, Signature(UNSIGNED, any_parameters(scene)), part)
    thrower = declare_callee(
        scene, Signature(UNSIGNED, [UNSIGNED]), catcher.part)
    # longjmp turns 0 into 1.
    value = scene.pick([0, 1, 2, -1])
    thrower.define(scene, [
        f"if (p0 == 0) longjmp({buffer}, {value});",
        *surround(scene, thrower.part, [f"SEE({thrower.name}(p0 - 1));"]),
        "return h;"])

    # A local that changes after setjmp has no value after longjmp unless it is
    # volatile. So `h` starts afresh, and the pieces around keep their own.
    kept = [(scene.local("kept"), scene.pick(SCALARS))
            for _ in range(scene.between(1, 8))]
    changed, kind = scene.local("changed"), scene.pick(SCALARS)
    throw = [f"{changed} = {kind.initialiser(scene)};",
             f"{thrower.name}({scene.pick([0, 1, 3, 7, 12])});"]
    landing = [
        f"unsigned h = Seed + {rounds};",
        *(each.see(name) for name, each in kept), kind.see(changed),
        *block(f"if ({rounds}++ < {scene.between(1, 2)})",
               surround(scene, catcher.part, throw))]
    catcher.define(scene, [
        *surround(scene, catcher.part, [
            *(each.variable(scene, name) for name, each in kept),
            f"{kind.name} volatile {changed} = {kind.initialiser(scene)};",
            f"volatile unsigned {rounds} = 0;",
            *block(f"switch (setjmp({buffer}))", [
                "case 0: break;",
                f"case {value or 1}: record(__LINE__, 1); break;",
                "default: record(__LINE__, 2);"]),
            *block("", landing)]),
        *catcher.signature.see_parameters(), "return h;"])
    scene.define_entry(part, call(scene, catcher, part))
