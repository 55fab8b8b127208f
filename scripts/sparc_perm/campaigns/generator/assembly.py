"""Pieces of inline assembly, as GCC's manual defines it for SPARC."""
from collections.abc import Sequence

from .datatypes import (CHAR, DOUBLE, FLOAT, INT, SHORT, UCHAR, ULLONG, USHORT,
                        UNSIGNED)
from .scene import Piece, Scene, block

ALLOCATABLE = ("g1", "g2", "g3", "g4", "o7",
               *(f"{bank}{number}" for bank in "oi" for number in range(6)),
               *(f"l{number}" for number in range(7)))
# For each constraint on a constant: an instruction for it, and its extremes.
CONSTANTS = {
    "I": ("add %0, %1, %0", (-4096, -1, 0, 4095)),
    "J": ("or %0, %1, %0", (0,)),
    "K": ("sethi %%hi(%1), %0", (0x400, 0x40000, 0x7ffffc00)),
    "L": ("xor %0, %1, %0", (-1024, 1023)),
    "M": ("sub %0, %1, %0", (-512, 511)),
    "O": ("add %0, %1 - 1, %0", (4096,)),
    "P": ("xor %0, %1, %0", (-1,)),
    "n": ("set %1, %0", (5, -5, 4096, 0x12345678)),
    "i": ("add %0, %%lo(%1), %0", (7, 0x12345678)),
    "rI": ("add %0, %1, %0", (4095, 4096, -4096, -4097)),
    "rJ": ("sub %r1, %0, %0", (0, 9)),
}


def asm(scene: Scene, lines: Sequence[str], outputs: Sequence[str],
        inputs: Sequence[str] = (), clobbers: Sequence[str] = ()) -> str:
    """The statement has no effect but its outputs, so it may be movable."""
    scene.features.add("inline assembly")
    text = "\\n\\t".join(lines)
    names = ", ".join(f'"{name}"' for name in clobbers)
    return (f'asm{scene.pick(["", "", " volatile"])}("{text}" : '
            f'{", ".join(outputs)} : {", ".join(inputs)} : {names});')


def free_registers(scene: Scene) -> list[str]:
    return [name for name in ALLOCATABLE if name not in scene.reserved.fixed]


def condition_codes(scene: Scene, part: int) -> Piece:
    """Sets the flags where the compiler would like to keep its own."""
    scene.features.add("assembly that clobbers the flags")
    value, left, right = (scene.local(stem) for stem in ("c", "left", "right"))
    kind = scene.pick([INT, UNSIGNED, ULLONG, FLOAT, DOUBLE])
    lines = [UNSIGNED.variable(scene, value), kind.variable(scene, left),
             kind.variable(scene, right)]
    if kind in (FLOAT, DOUBLE):
        statement = asm(scene, ["fcmps %1, %1", "nop", "add %0, 1, %0"],
                        [f'"+r"({value})'], ['"f"(1.0f)'], ["fcc0"])
    else:
        statement = asm(scene, scene.pick([
            ["addcc %0, %1, %0", "addx %0, 0, %0"],
            ["subcc %0, %1, %%g0", "subx %0, 7, %0"]]),
            [f'"+r"({value})'], [f'"r"{scene.word()}'],
            [scene.pick(["cc", "cc", "cc", "icc"])])
    test = f"{left} {scene.pick(['<', '<=', '==', '>'])} {right}"
    count = scene.local("n")
    lines += scene.pick([
        [statement, f"SEE({test} ? {value} : {value} * 2);"],
        [f"if ({test}) h++;", statement, f"if ({test}) Bytes[0]++;",
         f"SEE(({test}) + {value});"],
        [f"unsigned {count} = h % 4 + 1;",
         f"do {{ {statement} Bytes[0]++; }} while (--{count});",
         f"SEE({value});"],
        [statement, f"SEE(fold(JOIN(h, {value}) + JOIN({value}, h)));"]])
    return Piece(lines)


def memory_operands(scene: Scene, part: int) -> Piece:
    """Several at once, which may each need a register for their address."""
    scene.features.add("assembly with memory operands")
    array, total = scene.local("cells"), scene.local("total")
    length = scene.pick([16, 1030, 3000, 3000, 20_000])
    storage = scene.pick(["", "", "", "static ", "ALIGNED(64) "])
    places = scene.some(sorted({0, 1, 2, length // 2, length - 2, length - 1}),
                        2, 6)
    cells = [f"{array}[{place}]" for place in places]
    if scene.chance(0.3):
        cells[0] = f"{array}[Seed % 2 * 2 + 3]"
    lines = [f"{storage}unsigned {array}[{length}];"]
    lines += [f"{cell} = {scene.word()};" for cell in cells]
    written = scene.between(0, len(cells) - 1)
    text = ["mov 0, %0"]
    for number in range(2, len(cells) + 2):
        text += [f"ld %{number}, %1", "sll %0, 1, %0", "add %0, %1, %0"]
    text += [f"st %0, %{number}" for number in range(2, written + 2)]
    scratch = scene.local("scratch")
    lines += [f"unsigned {total}, {scratch};", asm(
        scene, text, [f'"=&r"({total})', f'"=&r"({scratch})',
                      *(f'"+m"({cell})' for cell in cells[:written])],
        [f'"m"({cell})' for cell in cells[written:]])]
    return Piece([*lines, f"SEE({total});"],
                 [f"SEE({cell});" for cell in cells[:written]])


def register_pairs(scene: Scene, part: int) -> Piece:
    scene.features.add("assembly with register pairs")
    kind = scene.pick([ULLONG, ULLONG, ULLONG, DOUBLE])
    left, right, out = (scene.local("pair") for _ in range(3))
    lines = [kind.variable(scene, left), kind.variable(scene, right)]
    free = free_registers(scene)
    even = [name for name in ("g2", "o0", "o2", "o4", "l0", "l4", "i2", "i4")
            if name in free and f"{name[0]}{int(name[1]) + 1}" in free]
    # On a double, these leave the exponent alone.
    add = ["addcc %L1, %L2, %L0", "addx %H1, 0, %H0"]
    form = scene.pick(["fresh", "tied", "updated", "named"])
    if form == "named":
        return Piece([*lines, *block("", [
            f'register {kind.name} {out} asm("{scene.pick(even)}");',
            asm(scene, ["ldd %1, %0"], [f'"=r"({out})'], [f'"m"({left})']),
            f"{right} = {out};"])], [kind.see(right)])
    lines.append(f"{kind.name} {out} = {left};")
    if form == "updated":
        lines.append(asm(scene, ["addcc %L0, %L1, %L0", "addx %H0, 0, %H0"],
                         [f'"+r"({out})'], [f'"r"({right})'], ["cc"]))
    else:
        lines.append(asm(
            scene, add, [f'"=&r"({out})'],
            [f'"{"0" if form == "tied" else "r"}"({left})', f'"r"({right})'],
            ["cc"]))
    return Piece(lines, [kind.see(out), kind.see(left)])


def constant_operand(scene: Scene, part: int) -> Piece:
    name, letters = scene.local("k"), scene.pick(list(CONSTANTS))
    text, values = CONSTANTS[letters]
    return Piece([UNSIGNED.variable(scene, name),
                  asm(scene, [text], [f'"+r"({name})'],
                      [f'"{letters}"({scene.pick(values)})']),
                  f"SEE({name});"])


def typed_operands(scene: Scene, part: int) -> Piece:
    """Values in registers of their own class, and of the other."""
    kind, letter, text = scene.pick([
        (FLOAT, "f", "fadds %1, %2, %0"), (FLOAT, "e", "fsubs %1, %2, %0"),
        (DOUBLE, "f", "faddd %1, %2, %0"), (DOUBLE, "e", "fmuld %1, %2, %0"),
        (FLOAT, "r", "and %1, %2, %0"), (INT, "f", "fnegs %2, %0"),
        (ULLONG, "e", ""), (UNSIGNED, "r", "umul %1, %2, %0; rd %%y, %0"),
        *((narrow, "r", "add %1, %2, %0")
          for narrow in (CHAR, UCHAR, SHORT, USHORT))])
    left, right, out = (scene.local("t") for _ in range(3))
    first = scene.pick([letter, "0"]) if text else "0"
    return Piece([kind.variable(scene, left), kind.variable(scene, right),
                  f"{kind.name} {out};",
                  asm(scene, [text], [f'"={letter}"({out})'],
                      [f'"{first}"({left})', f'"{letter}"({right})'])],
                 [kind.see(out)])


def named_registers(scene: Scene, part: int) -> Piece:
    """Operands in given registers, as for a system call."""
    registers = scene.some([name for name in free_registers(scene)
                            if name != "o7"], 2, 5)
    names = [scene.local("r") for _ in registers]
    result = scene.local("result")
    text = [f"sub %%{registers[0]}, %%{other}, %%{registers[0]}"
            for other in registers[1:]]
    return Piece([f"unsigned {result};", *block("", [
        *(f'register unsigned {name} asm("{register}") = {scene.word()};'
          for name, register in zip(names, registers)),
        asm(scene, text, [f'"+r"({names[0]})'],
            [f'"r"({name})' for name in names[1:]]),
        f"{result} = {names[0]};"])], [f"SEE({result});"])


def clobbered_registers(scene: Scene, part: int) -> Piece:
    free = free_registers(scene)
    integers = scene.some(free, 1, scene.pick([2, len(free) - 5]))
    floats = scene.some([f"f{number}" for number in range(32)], 0,
                        scene.pick([0, 3, 28]))
    name = scene.local("survivor")
    text = [*(f"mov -1, %%{register}" for register in integers),
            *(f"fnegs %%{register}, %%{register}" for register in floats),
            "add %0, 1, %0"]
    return Piece([UNSIGNED.variable(scene, name),
                  asm(scene, text, [f'"+r"({name})'], [], integers + floats)],
                 [f"SEE({name});"])


def jump(scene: Scene, part: int) -> Piece:
    scene.features.add("asm goto")
    value, odd, big, done = (scene.local(stem)
                             for stem in ("g", "odd", "big", "done"))
    text = (f"btst 1, %0; bne %l[{odd}]; nop; "
            f"btst 2, %0; bne %l[{big}]; nop")
    operands = f': "r"({value})'
    if scene.chance(0.4):
        text, operands = f"add %0, 3, %0; {text}", f'"+r"({value}) :'
    return Piece([
        UNSIGNED.variable(scene, value),
        f'asm goto("{text}" : {operands} : "cc" : {odd}, {big});',
        f"h += 5; goto {done};", f"{odd}: h ^= {value};",
        f"{big}: h -= {scene.constant()};", f"{done}: SEE(h);"],
        [f"SEE({value});"])
