"""Scenes of one call, with or without an ellipsis."""
from collections.abc import Sequence

from .datatypes import DOUBLE, INT, POINTER, Type, any_type
from .functions import (Signature, any_parameters, any_result, call,
                        declare_callee)
from .pieces import surround
from .scene import Scene


def overwrite(scene: Scene, name: str, kind: Type) -> list[str]:
    """Changes a parameter in memory, which is the callee's own copy."""
    other = scene.local("other")
    return [kind.variable(scene, other), f"{name} = {other};",
            f"ESCAPE(&{name});", kind.see(name)]


def fixed_call(scene: Scene) -> None:
    parameters = any_parameters(scene)
    result = (scene.pick(parameters) if parameters and scene.chance(0.3)
              else any_result(scene))
    signature = Signature(result, parameters)
    part = scene.between(0, 1)
    callee = declare_callee(scene, signature, part)
    body = surround(scene, callee.part, signature.see_parameters())
    for name, kind in scene.some(signature.named, 0, 1):
        body += overwrite(scene, name, kind)
    same = [name for name, kind in signature.named if kind == result]
    callee.define(scene, body + ([f"return {scene.pick(same)};"] if same
                                 else signature.return_something(scene)))
    scene.define_entry(part, surround(scene, part, call(scene, callee, part)))


def read_arguments(scene: Scene, source: str,
                   kinds: Sequence[Type]) -> list[str]:
    lines = []
    for kind in kinds:
        fetch = f"va_arg({source}, {kind.promoted})"
        if scene.chance(0.1):
            lines.append(f"(void){fetch};")
        else:
            name = scene.local("v")
            lines += [f"{kind.name} {name} = {fetch};", kind.see(name)]
    return lines


def hand_over(scene: Scene, part: int, kinds: Sequence[Type]) -> list[str]:
    """Has another function read the rest of `list`, as vprintf would."""
    reader = scene.symbol("read")
    head = f"unsigned {reader}(va_list list)"
    scene.declarations.append(f"{head};")
    scene.define(1 - part, f"WEAK {head}",
                 [*read_arguments(scene, "list", kinds), "return h;"])
    return [f"SEE({reader}(list));"]


def variadic_call(scene: Scene) -> None:
    scene.features.add("varargs")
    # va_start needs a last parameter that is its own promotion.
    named = [*any_parameters(scene)[:scene.pick([0, 0, 2, 6])],
             scene.pick([INT, INT, DOUBLE, POINTER])]
    rest = [any_type(scene) for _ in range(scene.between(0, 7))]
    signature = Signature(any_result(scene), named, rest)
    part = scene.between(0, 1)
    callee = declare_callee(scene, signature, part)

    split = scene.between(0, len(rest))
    reading = read_arguments(scene, "list", rest[:split])
    if scene.chance(0.3):
        reading += ["va_list copy;", "va_copy(copy, list);",
                    *read_arguments(scene, "copy", rest[split:split + 2]),
                    "va_end(copy);"]
    reading += (hand_over(scene, callee.part, rest[split:]) if scene.chance(0.3)
                else read_arguments(scene, "list", rest[split:]))
    callee.define(scene, [
        "va_list list;", f"va_start(list, p{len(named) - 1});",
        *surround(scene, callee.part, reading), "va_end(list);",
        *signature.see_parameters(), *signature.return_something(scene)])
    scene.define_entry(part, surround(scene, part, call(scene, callee, part)))


def busy_callee(scene: Scene) -> None:
    """Pieces alone, in a function that is a leaf unless they make calls."""
    part = scene.between(0, 1)
    callee = declare_callee(scene, Signature(INT, [INT]), part)
    callee.define(scene, ["h += p0;",
                          *surround(scene, callee.part, [], counts=(1, 2, 3)),
                          "return h;"])
    scene.define_entry(part, call(scene, callee, part))
