"""Pieces of arithmetic and control flow that the back end must expand."""
from .datatypes import (CHAR, DOUBLE, FLOAT, FLOATS, INT, INTEGERS, LLONG,
                        SHORT, UCHAR, ULLONG, UNSIGNED, USHORT, vector_of)
from .scene import Piece, Scene, block

UNSIGNED_TYPES = (UCHAR, USHORT, UNSIGNED, ULLONG)
SIGNED_OF_SIZE = {kind.size: kind for kind in (CHAR, SHORT, INT, LLONG)}
COMPARISONS = ("<", "<=", "==", "!=", ">", ">=")


def vector_operation(scene: Scene, part: int) -> Piece:
    element = scene.pick([*UNSIGNED_TYPES, UNSIGNED, INT, FLOAT, DOUBLE])
    length = scene.pick([1, 2, 2, 2, 4, 8])
    kind = vector_of(scene, element, length)
    left, right, out = (scene.local("w") for _ in range(3))
    lines = [kind.variable(scene, left), kind.variable(scene, right)]
    if scene.chance(0.5):
        lines.append(f"ESCAPE(&{left});")
    comparison = f"{left} {scene.pick(COMPARISONS)} {right}"
    lanes = ", ".join(str(scene.between(0, 2 * length - 1))
                      for _ in range(length))
    forms = [f"{left}; {out}[h % {length}] = {right}[Seed % {length}]",
             f"__builtin_shufflevector({left}, {right}, {lanes})"]
    if element in FLOATS:
        forms += [f"{left} {operator} {right}" for operator in "+-*"]
    else:
        forms += [f"{left} {scene.pick('&|^')} ~{right}",
                  f"{left} >> ({right} & 7)", f"{left} / (({right} & 63) + 1)",
                  f"{left} & ({kind.name})({comparison})"]
    if element in UNSIGNED_TYPES:
        forms += [f"{left} {operator} {right}" for operator in "+-*"]
    form = scene.pick(forms)
    if scene.chance(0.25):
        kind = vector_of(scene, SIGNED_OF_SIZE[element.size], length)
        form = f"({kind.name})({comparison})"
    elif element not in FLOATS and scene.chance(0.2):
        kind = vector_of(scene, scene.pick([*INTEGERS, FLOAT, DOUBLE]),
                         length)
        form = f"__builtin_convertvector({left}, {kind.name})"
    return Piece([*lines, f"{kind.name} {out} = {form};"], [kind.see(out)])


def conversion(scene: Scene, part: int) -> Piece:
    """To floating point and back. A quarter of any value is in range."""
    integer, real = scene.pick(INTEGERS), scene.pick(FLOATS)
    source, middle = scene.local("whole"), scene.local("real")
    return Piece([integer.variable(scene, source),
                  f"{real.name} {middle} = {source};", real.see(middle),
                  f"ESCAPE(&{middle});"],
                 [integer.see(f"({integer.name})({middle} / 4)")])


def checked_arithmetic(scene: Scene, part: int) -> Piece:
    kinds = [scene.pick(INTEGERS)] * 3
    if scene.chance(0.4):
        kinds = [scene.pick(INTEGERS) for _ in kinds]
    left, right, out = (scene.local("o") for _ in kinds)
    return Piece([
        kinds[0].variable(scene, left), kinds[1].variable(scene, right),
        f"{kinds[2].name} {out};",
        f"SEE(__builtin_{scene.pick(['add', 'sub', 'mul'])}_overflow({left}, "
        f"{right} >> h % {8 * kinds[1].size}, &{out}));"], [kinds[2].see(out)])


def wide_arithmetic(scene: Scene, part: int) -> Piece:
    left, right = scene.local("q"), scene.local("q")
    divisor = scene.pick([f"(({right} >> (h % 63 + 1)) | 1)", "10", "4096"])
    form = scene.pick([
        f"{left} * {right}", f"{left} {scene.pick('/%')} {divisor}",
        f"(long long){left} {scene.pick('/%')} (long long){divisor}",
        f"{left} << h % 64", f"(long long){left} >> h % 64",
        f"{left} << h % 64 | {left} >> -h % 64",
        f"(long long)(int){left} * (int){right}",
        f"(long long){left} < (long long){right} ? {left} : -{right}",
        f"__builtin_bswap64({left})",
        *(f"__builtin_{name}ll({left} >> h % 64 | 256)"
          for name in ("clz", "ctz", "popcount", "parity", "ffs", "clrsb"))])
    return Piece([ULLONG.variable(scene, left), ULLONG.variable(scene, right),
                  ULLONG.see(f"({form})")])


def atomic_operation(scene: Scene, part: int) -> Piece:
    """On one element of an array, whose neighbours must not change."""
    scene.features.add("atomics")
    kind = scene.pick(INTEGERS)
    cells, old = scene.local("atoms"), scene.local("old")
    cell = f"&{cells}[h % 4]"
    order = f"__ATOMIC_{scene.pick(['RELAXED', 'ACQ_REL', 'SEQ_CST'])}"
    value = kind.initialiser(scene)
    operation = scene.pick(["add", "sub", "and", "or", "xor", "nand"])
    form = scene.pick([
        f"__atomic_fetch_{operation}({cell}, {value}, {order})",
        f"__atomic_{operation}_fetch({cell}, {value}, {order})",
        f"__atomic_exchange_n({cell}, {value}, {order})",
        f"__atomic_compare_exchange_n({cell}, &{old}, {value}, 0, {order}, "
        "__ATOMIC_RELAXED)"])
    values = ", ".join(kind.initialiser(scene) for _ in range(4))
    return Piece([f"{kind.name} {cells}[] = {{{values}}};",
                  f"{kind.name} {old} = {cells}[h & 2];", kind.see(form)],
                 [kind.see(old), f"SEE(inspect({cells}, sizeof {cells}));"])


def table_jump(scene: Scene, part: int) -> Piece:
    """A switch, whose table differs under -fPIC."""
    cases = [f"case {number}: h = h {scene.pick('^+*')} {scene.constant()};"
             + scene.pick(["", " break;"])
             for number in range(scene.between(4, 7))]
    return Piece([*block(f"switch ({scene.word()} % 8)", cases), "SEE(h);"])
