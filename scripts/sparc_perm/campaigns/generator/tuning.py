# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Scenes in the shapes that the LEON3 tuning rewrites, and near misses."""
from collections.abc import Sequence

from .scene import Scene, block

ELEMENTS = ("unsigned", "unsigned", "unsigned", "int", "short",
            "unsigned short", "signed char", "unsigned char")
LENGTH = 160


def mix(scene: Scene, terms: Sequence[str]) -> str:
    """An unsigned expression in which each term and its place count."""
    text = f"(unsigned){terms[0]}"
    for term in terms[1:]:
        text = f"({text} * 3 {scene.pick('+-^')} {term})"
    return text


def filled_array(scene: Scene, element: str) -> tuple[str, list[str]]:
    """A global array, and the statements that fill it."""
    name = scene.symbol("array")
    scene.declarations.append(f"extern {element} {name}[{LENGTH}];")
    scene.parts[0].append(f"{element} {name}[{LENGTH}];")
    return name, [f"for (int i = 0; i < {LENGTH}; ++i)",
                  f"  {name}[i] = (h = h * 1664525 + 1013904223) >> 9;"]


def see_array(name: str) -> list[str]:
    return [f"for (int i = 0; i < {LENGTH}; ++i) h = h * 31 + {name}[i];",
            "SEE(h);"]


def declare(scene: Scene, stem: str, parameters: str) -> tuple[str, str]:
    """The name and the head of a function that stays opaque to its callers."""
    name = scene.symbol(stem)
    head = f"WEAK unsigned {name}({parameters})"
    scene.declarations.append(f"{head};")
    return name, head


def window(scene: Scene) -> None:
    """Loads at nearby offsets, and stores that may or may not meet them."""
    scene.features.add("sliding windows")
    element = scene.pick(ELEMENTS)
    (first, fill), (second, more) = (filled_array(scene, element) for _ in "ab")
    step = scene.pick([1, 1, 1, -1, 2, -2])
    restrict = scene.pick(["", "restrict"])
    name, head = declare(
        scene, "slide", f"{element} *v, {element} *{restrict} w, int n")

    def near(array: str) -> str:
        offset = scene.between(-4, 4) * scene.pick([step, step, 1])
        return f"{array}[i * {step} + {offset}]"

    def loads() -> str:
        return mix(scene, [near("v") for _ in range(scene.between(2, 7))])

    body = [f"h += {loads()};"]
    for _ in range(scene.pick([0, 1, 1, 1, 2])):
        store = f"{near(scene.pick('vvw'))} = {loads()};"
        body.append(scene.pick(["", "", "", "if (h & 4) "]) + store)
    body += scene.pick([[]] * 6 + [["if ((h & 31) == 1) break;"]])
    scene.random.shuffle(body)
    scene.define(scene.between(0, 1), head,
                 [*block("for (int i = 0; i < n; ++i)", body), "return h;"])
    other = second if restrict else scene.pick([first, first, second])
    calls = [f"SEE({name}({first} + 80, {other} + {scene.between(76, 84)},"
             f" {rounds}));" for rounds in (0, 1, 2, scene.between(3, 30))]
    scene.define_entry(0, [*fill, *more, *calls, *see_array(first),
                           *see_array(second)])


def strides(scene: Scene) -> None:
    """Walks along the rows, columns and diagonals of a matrix."""
    scene.features.add("strided arrays")
    element = scene.pick(ELEMENTS)
    array, fill = filled_array(scene, element)
    width = scene.between(7, 12)
    name, head = declare(scene, "walk", f"{element} (*m)[{width}], int n")

    def cell() -> str:
        row, column = (scene.pick(["i", "j", "j", "j + 1", "n - j", "2"])
                       for _ in "rc")
        return f"m[{row}][{column}]"

    body = [f"{scene.pick(['h +=', cell() + ' ='])} "
            f"{mix(scene, [cell() for _ in range(scene.between(1, 3))])};"
            for _ in range(scene.between(1, 3))]
    scene.define(scene.between(0, 1), head, [
        "for (int i = 0; i < n; ++i)",
        *block("for (int j = 0; j < n; ++j)", body), "return h;"])
    scene.define_entry(0, [
        *fill,
        *(f"SEE({name}((void *){array}, {size}));" for size in (0, 1, 6)),
        *see_array(array)])


def state_machine(scene: Scene) -> None:
    scene.features.add("state machines")
    array, fill = filled_array(scene, scene.pick(["signed char", "short"]))
    name, head = declare(scene, "scan", "unsigned state")
    states = range(scene.between(3, 8))

    def transition() -> str:
        one, other = scene.pick(states), scene.pick(states)
        test = f"c {scene.pick(['<', '>=', '&'])} {scene.between(-9, 60)}"
        return scene.pick([
            f"state = {one};", f"state = {test} ? {one} : {other};",
            f"if ({test}) state = {one}, h += c;", f"state = {test} ? 1 : 0;",
            f"if ({test}) {{ state = {one}; continue; }} state = {other};",
            f"if ({test}) state = {one}; else if (c & 2) state = {other};",
            f"state = {one}; if (c == {other}) return h;",
            scene.pick([f"state = {one};", "state = c & 3;"])])

    cases = [f"case {state}: h = h * 5 + {scene.constant()}; {transition()}"
             + scene.pick([" break;"] * 7 + [""]) for state in states]
    goes_on = scene.pick(["", "", f" && state != {scene.pick(states)}"])
    scene.define(scene.between(0, 1), head, [
        scene.pick(["", "state = 0;", "state = 0;"]),
        f"int last = 1, i = 0; __typeof__(*{array}) c = {array}[0];",
        *block(f"for (; i < {LENGTH - 1}{goes_on};"
               f" last = c, c = {array}[++i])",
               [scene.pick(["", "", "if (c == 44) break;", "h ^= last;"]),
                *block("switch (state)", cases)]),
        "return h + state * 7 + last + i;"])
    scene.define_entry(0, [*fill, *(f"SEE({name}({state}));"
                                    for state in (0, 1, 9))])


def early_return(scene: Scene) -> None:
    """Tests and loops ahead of the first call, and recursion after it."""
    scene.features.add("early returns")
    name, head = declare(
        scene, "descend",
        "unsigned depth, unsigned a, unsigned b, unsigned long long c")

    def value() -> str:
        return scene.pick(["a", "b", "h", "a + b", "b >> (a & 31)", "7",
                           "fold(c >> (a & 63))", "fold(c << (b & 63))",
                           "fold((long long)c >> (h & 63))"])

    def test() -> str:
        return f"({value()} & {scene.pick([1, 6, 24])})"

    ahead = [scene.pick([
        f"if (!{test()}) return {value()};", f"a += {value()};",
        f"if ({test()} && !{test()}) goto out;", "while (b & 1) b >>= 1, ++a;",
        f"if ({test()}) b = {value()};"]) for _ in range(scene.between(0, 3))]
    ahead.insert(scene.between(0, len(ahead)),
                 f"if (!depth) return {value()};")

    def again() -> str:
        return f"{name}(depth / 2, {value()}, {value()}, c * 5 + a)"

    scene.define(scene.between(0, 1), head, [
        *ahead, f"a ^= {again()};",
        scene.pick([f"if ({test()}) return {again()};", f"b += {again()};"]),
        "out:", f"return a * 3 + {value()};"])
    scene.define_entry(0, [
        f"SEE({name}({depth}, {scene.word()}, {scene.word()},"
        " JOIN(h, ~h * 9)));"
        for depth in (0, 1, 5, 6, 40, 300)])


def struct_arguments(scene: Scene) -> None:
    """A callee that changes its copies, and a caller that may read on."""
    scene.features.add("struct arguments")
    kind, seen = scene.symbol("record"), scene.symbol("seen")
    length = scene.between(1, 7)
    scene.declarations += [
        f"typedef struct {{ {scene.pick(ELEMENTS)} v[{length}]; }} {kind};",
        f"extern {kind} *{seen};"]
    scene.parts[0].append(f"{kind} *{seen};")
    name, head = declare(scene, "change", f"{kind} x, {kind} y, {kind} *z")
    scene.define(scene.between(0, 1), head, [
        "x.v[0] ^= 5; y.v[0] ^= 9; ESCAPE(&x); ESCAPE(&y);",
        f"return {mix(scene, ['x.v[0]', 'y.v[0]', '(z ? z->v[0] : 1)'])}"
        f" + ({seen} ? {seen}->v[0] : 2) + y.v[{length - 1}];"])

    def visit() -> list[str]:
        call = (f"SEE({name}({scene.pick('ab')}, {scene.pick('ab')}, "
                f"{scene.pick(['0', '0', '&a'])}));")
        return block("", [
            f"{kind} a = {{{{h}}}}, b = {{{{{scene.word()}}}}};",
            f"{seen} = {scene.pick(['0', '0', '&a'])};",
            *scene.pick([[call], [call], [call, "SEE(a.v[0]);"],
                         [f"for (int n = h % 3; n >= 0; --n) {call}"]])])

    scene.define_entry(scene.between(0, 1), [*visit(), *visit(), *visit()])
