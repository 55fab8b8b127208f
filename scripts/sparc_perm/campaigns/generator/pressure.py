"""Pieces that keep more values alive than there are registers."""
from .datatypes import DOUBLE, FLOAT, ULLONG, UNSIGNED, combine
from .scene import Piece, Scene, block


def pressure(scene: Scene, part: int) -> Piece:
    """Volatile loads and stores pin the values' lives. It makes no call."""
    scene.features.add("register pressure")
    kind = scene.pick([UNSIGNED] * 5 + [ULLONG, ULLONG, FLOAT, DOUBLE])
    # Near the number of registers of a leaf, and of a function with a window.
    words = scene.pick([scene.between(5, 12), scene.between(18, 26)])
    if kind in (FLOAT, DOUBLE):
        words += 10
    names = [scene.local("x") for _ in range(words * 4 // kind.size)]
    memory = scene.symbol("memory")
    values = ", ".join(kind.initialiser(scene, constant=True) for _ in names)
    scene.parts[part].append(
        f"static volatile {kind.name} {memory}[] = {{{values}}};")
    loads = (f"{name} = {memory}[{index}]" for index, name in enumerate(names))
    before = [f"{kind.name} {', '.join(loads)};"]
    if scene.chance(0.5):
        before += rotate(scene, kind.name, scene.some(names, 2, 9))
    scene.random.shuffle(names)
    stores = (f"{memory}[{index}] = {name};"
              for index, name in enumerate(names))
    each = scene.local("i")
    total = combine([kind.digest(f"{memory}[{each}]"), "h"])
    return Piece(before, [
        " ".join(stores),
        f"ROLLED for (int {each} = 0; {each} < {len(names)}; {each}++) "
        f"h = {total};", "SEE(h);"])


def rotate(scene: Scene, kind: str, names: list[str]) -> list[str]:
    """A loop whose back edge is a parallel copy, and so a place for permis."""
    count, spare = scene.local("n"), scene.local("spare")
    moves = [f"{to} = {source};" for to, source in zip(names, names[1:])]
    last = scene.pick([spare, f"{spare} + {names[0]}"])
    return block(f"for (unsigned {count} = h % 4 + 1; {count}; {count}--)", [
        f"{kind} {spare} = {names[0]};", " ".join(moves),
        f"{names[-1]} = {last};"])
