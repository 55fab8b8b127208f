"""Scenes of calls in tail position, which a compiler may or must make jumps."""
from .datatypes import (INT, INTEGERS, Scalar, Type, Vector, any_type,
                        record_type)
from .functions import (Function, Signature, any_parameters, any_result, call,
                        declare, declare_callee)
from .pieces import surround
from .pressure import pressure
from .scene import Scene, block


def forward(scene: Scene, caller: Signature,
            wanted: list[Type]) -> tuple[list[str], list[str]]:
    """Statements and arguments that pass on parameters, in another order."""
    lines, arguments = [], []
    for kind in wanted:
        same = [name for name, each in caller.named if each == kind]
        if same and scene.chance(0.8):
            arguments.append(scene.pick(same))
        else:
            arguments.append(scene.local("a"))
            lines.append(kind.variable(scene, arguments[-1]))
    return lines, arguments


def next_signature(scene: Scene, caller: Signature) -> Signature:
    """That of a callee, with more or fewer words on the stack."""
    parameters = scene.some(caller.parameters, 0, 9)
    parameters += [any_type(scene, 0.9)
                   for _ in range(scene.pick([0, 0, 1, 4]))]
    result = caller.result
    if scene.chance(0.3):
        result = any_result(scene) if scene.chance(0.4) else None
        parameters = parameters[:scene.pick([0, 0, 1, 9])]
    elif result in INTEGERS and scene.chance(0.4):
        result = scene.pick(INTEGERS)
    if scene.chance(0.1):
        return Signature(result, [INT], parameters)
    return Signature(result, parameters)


def end_in_call(scene: Scene, caller: Function, callee: Function) -> list[str]:
    ours, theirs = caller.signature.result, callee.signature.result
    lines, arguments = forward(scene, caller.signature,
                               callee.signature.arguments)
    if scene.chance(0.3):
        # The arguments then come from whichever registers are left.
        lines = pressure(scene, caller.part).around(lines)
    text = f"{callee.designator(scene, caller.part)}({', '.join(arguments)})"
    if ours and (ours == theirs or ours in INTEGERS and theirs in INTEGERS):
        return [*lines, f"return {text};"]
    # The call comes last, but the result is the caller's own.
    result = caller.signature.return_something(scene)
    return [*lines, *result[:1], f"{text};", *result[1:]]


def tail_calls(scene: Scene) -> None:
    scene.features.add("tail calls")
    part = scene.between(0, 1)
    result = record_type(scene) if scene.chance(0.2) else any_result(scene)
    first = caller = declare_callee(
        scene, Signature(result, any_parameters(scene)), part)
    for _ in range(scene.between(1, 2)):
        callee = declare_callee(
            scene, next_signature(scene, caller.signature), caller.part)
        body = surround(scene, caller.part, []) if scene.chance(0.4) else []
        if scene.chance(0.25):
            body += block(f"if ({scene.word()} % 8 == 0)",
                          caller.signature.return_something(scene)
                          or ["return;"])
        caller.define(scene, body + end_in_call(scene, caller, callee))
        caller = callee
    caller.define(scene, caller.signature.see_parameters()
                  + caller.signature.return_something(scene))
    scene.define_entry(part, surround(scene, part, call(scene, first, part)))


def must_tail(scene: Scene) -> None:
    """Two functions call each other, and the stack must not grow."""
    scene.features.add("musttail")
    signature = Signature(any_result(scene), any_parameters(scene))
    # These may travel as copies in the caller's frame, which then has to stay.
    copies = isinstance(signature.result, Vector) or not all(
        isinstance(kind, Scalar) for kind in signature.parameters)
    marker = "MUSTTAIL_OR_REFUSE" if copies else "MUSTTAIL"
    part = scene.between(0, 1)
    ping, pong = (declare(scene, signature, part) for _ in range(2))
    rounds, depth = scene.symbol("rounds"), scene.symbol("depth")
    scene.parts[part].append(f"static unsigned {rounds}, {depth};")

    def jump(callee: Function) -> list[str]:
        lines, arguments = forward(scene, signature, signature.arguments)
        return [*lines, f"{marker} return {callee.designator(scene, part)}"
                        f"({', '.join(arguments)});"]

    ping.define(scene, [
        *signature.see_parameters(),
        f"if ({rounds}++ == 0) {depth} = stackPointer();",
        *block(f"if ({rounds} == 3)", [
            f"SEE(!HAS_{marker} || {depth} == stackPointer());",
            *(signature.return_something(scene) or ["return;"])]),
        *jump(pong)])
    pong.define(scene, block("", surround(scene, part, [])) + jump(ping))
    scene.define_entry(part, call(scene, ping, part))
