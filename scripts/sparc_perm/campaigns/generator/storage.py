"""Pieces that use thread-local storage and global register variables."""
from .datatypes import any_type
from .scene import Piece, Scene

MODELS = ("global-dynamic", "local-dynamic", "initial-exec", "local-exec")


def thread_local(scene: Scene, part: int) -> Piece:
    scene.features.add("thread-local storage")
    name, kind = scene.symbol("local"), any_type(scene, scalars=0.7)
    declaration = f"_Thread_local {kind.name} {name}"
    alignment = scene.pick([0, 0, 0, 64, 256, 4096])
    if alignment:
        declaration += f" ALIGNED({alignment})"
    if scene.chance(0.4):
        declaration += f' __attribute__((tls_model("{scene.pick(MODELS)}")))'
    value = (f" = {kind.initialiser(scene, constant=True)}"
             if scene.chance(0.6) else "")
    if scene.chance(0.3):
        scene.parts[part].append(f"static {declaration}{value};")
    else:
        scene.declarations.append(f"extern {declaration};")
        scene.parts[scene.between(0, 1)].append(f"{declaration}{value};")
    other = scene.local("other")
    before = [kind.see(name), kind.variable(scene, other),
              f"{name} = {other};", f"ESCAPE(&{name});"]
    if alignment:
        before.append(f"SEE(opaque((unsigned)&{name}) % {alignment});")
    return Piece(before, [kind.see(name)])


def register_variable(scene: Scene, part: int) -> Piece:
    """No library touches %g5 or %g6, so they last across any call."""
    scene.features.add("global register variables")
    names = [name.upper() for name in scene.reserved.variables
             if name in ("g5", "g6")]
    if not names:
        return Piece(["SEE(opaque(SP) % 8);"])
    name = scene.pick(names)
    return Piece([f"{name} = {scene.word()};"], [f"SEE({name}++);"])
