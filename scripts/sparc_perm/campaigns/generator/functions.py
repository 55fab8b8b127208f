"""Signatures, calls, and the part in which a callee may live."""
from collections.abc import Sequence
from dataclasses import dataclass

from .datatypes import Type, any_type
from .scene import Scene


@dataclass(frozen=True)
class Signature:
    result: Type | None
    parameters: Sequence[Type]
    # The types of the arguments for its ellipsis, if it has one.
    variadic: Sequence[Type] | None = None

    @property
    def arguments(self) -> list[Type]:
        return [*self.parameters, *(self.variadic or ())]

    @property
    def named(self) -> list[tuple[str, Type]]:
        return [(f"p{index}", parameter)
                for index, parameter in enumerate(self.parameters)]

    def declare(self, declarator: str) -> str:
        parameters = [f"{each.name} {name}" for name, each in self.named]
        parameters += ["..."] * (self.variadic is not None)
        return (f"{self.result.name if self.result else 'void'} "
                f"{declarator}({', '.join(parameters) or 'void'})")

    def see_parameters(self) -> list[str]:
        return [each.see(name) for name, each in self.named]

    def return_something(self, scene: Scene) -> list[str]:
        if not self.result:
            return []
        return [self.result.variable(scene, "result"), "return result;"]


def any_result(scene: Scene) -> Type | None:
    return None if scene.chance(0.15) else any_type(scene, scalars=0.4)


def any_parameters(scene: Scene) -> list[Type]:
    """Six words travel in registers, so most lists end near that."""
    count = scene.pick([0, 1, 2, 3, 3, 4, 4, 5, 6, 7, 9])
    scalars = scene.pick([0.5, 0.8, 1])
    return [any_type(scene, scalars) for _ in range(count)]


@dataclass(frozen=True)
class Function:
    name: str
    signature: Signature
    part: int
    attributes: str

    def define(self, scene: Scene, body: Sequence[str]) -> None:
        scene.define(self.part, f"{self.attributes} "
                     + self.signature.declare(self.name), body)

    def designator(self, scene: Scene, part: int) -> str:
        """How a caller in `part` names it: directly, or by a pointer."""
        if scene.chance(0.7):
            return self.name
        pointer = scene.symbol("pointer")
        declaration = self.signature.declare(f"(*volatile {pointer})")
        scene.parts[part].append(f"static {declaration} = {self.name};")
        scene.features.add("indirect calls")
        return pointer


def declare(scene: Scene, signature: Signature, part: int,
            static: bool = False) -> Function:
    """A weak function keeps the ABI. LLVM may change that of a static one."""
    name = scene.symbol("f")
    if static:
        scene.parts[part].append(f"static {signature.declare(name)};")
    else:
        scene.declarations.append(f"{signature.declare(name)};")
    return Function(name, signature, part, "STATIC" if static else "WEAK")


def declare_callee(scene: Scene, signature: Signature, caller: int) -> Function:
    """Mostly in the other part than its caller."""
    if scene.chance(0.8):
        scene.features.add("calls between the parts")
        return declare(scene, signature, 1 - caller)
    return declare(scene, signature, caller, static=scene.chance(0.6))


def call(scene: Scene, callee: Function, part: int) -> list[str]:
    """Makes arguments, calls, and observes the result."""
    signature = callee.signature
    arguments = [(scene.local("a"), each) for each in signature.arguments]
    lines = [each.variable(scene, name) for name, each in arguments]
    text = (f"{callee.designator(scene, part)}"
            f"({', '.join(name for name, _ in arguments)})")
    result = signature.result
    same = [name for name, each in arguments if each == result]
    if not result or scene.chance(0.1):
        lines.append(f"{text};")
    elif same and scene.chance(0.7):
        # The result must not be built in the place of an argument.
        lines += [f"{same[0]} = {text};", result.see(same[0])]
    else:
        name = scene.local("r")
        lines += [f"{result.name} {name} = {text};", result.see(name)]
    # The callee may have changed its copies, but not these.
    return lines + [each.see(name)
                    for name, each in scene.some(arguments, 0, 2)]
