"""Pieces that shape the frame: large, over-aligned and variable-size locals."""
from .datatypes import any_type
from .scene import Piece, Scene, block

# Around 4,096, the reach of an immediate offset.
SIZES = (1, 3, 8, 20, 100, 3900, 3990, 4088, 4096, 4104, 8200, 70_000)
ALIGNMENTS = (8, 16, 16, 32, 64, 256, 1024, 4096, 8192, 32_768)


def occupy(scene: Scene, declaration: str, name: str, size: str,
           alignment: int) -> Piece:
    """Marks both ends of the memory, which must survive until `after`."""
    before = [declaration]
    if alignment > 1:
        before.append(f"SEE(opaque((unsigned){name}) % {alignment});")
    if scene.chance(0.6):
        return Piece([*before, f"paint({name}, {size}, h);"],
                     [f"SEE(inspect({name}, {size}));"])
    # Without a call, so that a leaf stays one.
    first, last = (f"((volatile char *){name})[{index}]"
                   for index in ("0", f"{size} - 1"))
    return Piece([*before, f"{first} = h; {last} = h >> 8;"],
                 [f"SEE({first} + 256 * {last});"])


def variable_size(scene: Scene) -> tuple[str, str]:
    name = scene.local("size")
    return name, (f"const unsigned {name} = {scene.word()} % 24 "
                  f"+ {scene.pick([1, 1, 1, 4080])};")


def large_local(scene: Scene, part: int) -> Piece:
    scene.features.add("large frames")
    name, size = scene.local("large"), scene.pick(SIZES[5:])
    size += scene.between(0, 8)
    return occupy(scene, f"char {name}[{size}];", name, str(size), 1)


def aligned_local(scene: Scene, part: int) -> Piece:
    scene.features.add("over-aligned locals")
    name, alignment = scene.local("aligned"), scene.pick(ALIGNMENTS)
    if scene.chance(0.3):
        kind = any_type(scene)
        return Piece([f"ALIGNED({alignment}) {kind.variable(scene, name)}",
                      f"SEE(opaque((unsigned)&{name}) % {alignment});",
                      f"ESCAPE(&{name});"], [kind.see(name)])
    size = scene.pick(SIZES)
    return occupy(scene, f"ALIGNED({alignment}) char {name}[{size}];", name,
                  str(size), alignment)


def variable_array(scene: Scene, part: int) -> Piece:
    scene.features.add("variable-length arrays")
    name = scene.local("array")
    size, sizing = variable_size(scene)
    element, alignment = scene.pick([("char", 1), ("short", 2), ("double", 8)])
    attribute = ""
    if scene.chance(0.35):
        alignment = scene.pick(ALIGNMENTS)
        attribute = f"ALIGNED({alignment}) "
    piece = occupy(scene, f"{sizing} {attribute}{element} {name}[{size}];",
                   name, f"sizeof {name}", alignment)
    if scene.chance(0.7):
        return piece
    # Each round gives its memory back.
    count = scene.local("n")
    loop = f"for (unsigned {count} = h % 2 + 2; {count}; {count}--)"
    return Piece(block(loop, piece.around([])))


def allocation(scene: Scene, part: int) -> Piece:
    scene.features.add("alloca")
    name = scene.local("block")
    size, sizing = variable_size(scene)
    if scene.chance(0.25):
        size, sizing = str(scene.pick(SIZES)), ""
    alignment, text = 8, f"__builtin_alloca({size})"
    if scene.chance(0.3):
        alignment = scene.pick(ALIGNMENTS)
        text = f"__builtin_alloca_with_align({size}, {8 * alignment})"
    if scene.chance(0.2):
        # Outside the entry block, even a constant size is dynamic.
        text = f"Seed ? {text} : 0"
    return occupy(scene, f"{sizing} char *{name} = {text};".lstrip(), name,
                  size, alignment)
