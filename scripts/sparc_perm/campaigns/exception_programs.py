"""Writes C++ programs that throw through frames of many kinds.

A function calls only later ones. Its variables are permuted between calls, so
that handlers and destructors meet them in other registers than they began in.
"""
import random
from dataclasses import dataclass

FUNCTIONS = 7
ROUNDS = 8
THROWN = ("Word", "Wide", "Base", "Derived", "Record")
#: Each gives the frame a shape, and a variable `m` that lives in it.
FRAMES = {
    "": "",
    "alloca": "volatile Word &m = *(Word *)alloca(8 + v0 % 64);",
    "a large frame": "volatile Word r[1500]; volatile Word &m = r[v0 % 1500];",
    "an over-aligned frame": "alignas(128) volatile Word m;",
    "an over-aligned frame and alloca":
        "alignas(64) volatile Word m; *(volatile char *)alloca(v0 % 9 + 1) = 0;"
}


@dataclass(frozen=True)
class Signature:
    result: str
    parameters: tuple[str, ...]

    def declare(self, index: int) -> str:
        parameters = ", ".join(f"{kind} p{number}" for number, kind
                               in enumerate(self.parameters))
        return f"{self.result} f{index}({parameters})"


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(f"exceptions {seed}")
        self.features: set[str] = set()
        self.places = 0
        self.variables: list[str] = []
        self.signatures: list[Signature] = []
        for _ in range(FUNCTIONS):
            self.signatures.append(self.draw_signature())

    def draw_signature(self) -> Signature:
        choose = self.random.choice
        if self.signatures and self.random.random() < 0.3:
            return self.signatures[-1]
        return Signature(
            choose(["Word", "Word", "Wide", "double", "Record"]),
            tuple(choose(["Word"] * 6 + ["Wide", "double", "Record"])
                  for _ in range(self.random.randint(1, 9))))

    def place(self) -> int:
        self.places += 1
        return self.places

    def variable(self) -> str:
        return self.random.choice(self.variables)

    def value(self, kind: str = "Word") -> str:
        if kind == "Wide":
            return f"Wide({self.variable()}) * {self.variable()}"
        return f"{kind}({self.variable()})"

    def call(self, callee: int) -> str:
        arguments = ", ".join(map(self.value,
                                  self.signatures[callee].parameters))
        name = f"f{callee}"
        if self.random.random() < 0.2:
            self.features.add("indirect calls")
            name = f"q{callee}"
        return f"{name}({arguments})"

    def throw(self) -> str:
        return (f"if ({self.variable()} % {self.random.randint(2, 9)} == 0) "
                f"throw {self.value(self.random.choice(THROWN))};")

    def permutation(self) -> str:
        cycle = self.random.sample(
            self.variables, self.random.randint(2, min(6, len(self.variables))))
        moves = "".join(f" {to} = {source};"
                        for to, source in zip(cycle, [*cycle[1:], "t"]))
        return f"{{ Word t = {cycle[0]};{moves} }}"

    def handler(self, kind: str, function: int, depth: int) -> str:
        caught = "1" if kind == "..." else "Word(e)"
        ending = self.random.choice(["", "", "", self.throw(), "throw;"])
        if ending:
            self.features.add("throws from handlers")
        return (f" catch ({kind}{' &e' * (kind != '...')}) {{\n"
                f"note({self.place()}, stackPointer() == s{depth});\n"
                f"{self.variable()} += {caught};\n"
                f"{self.block(function, depth + 2)}{ending}\n}}")

    def statement(self, function: int, depth: int) -> str:
        kinds = ["permute", "permute", "mix", "throw", "guard"]
        kinds += ["call"] * 4 * (function + 1 < FUNCTIONS)
        kinds += ["try"] * 4 * (depth < 2) + ["loop"] * 2 * (depth < 2)
        match self.random.choice(kinds):
            case "permute":
                return self.permutation()
            case "mix":
                return (f"{self.variable()} += {self.variable()} * 77 "
                        f"^ {self.variable()} >> 3;")
            case "throw":
                return self.throw()
            case "guard":
                place = self.place()
                return f"Guard<Word> g{place}{{{place}, {self.variable()}}};"
            case "call":
                callee = self.random.randrange(function + 1, FUNCTIONS)
                return (f"if (Fuel-- > 0) {self.variable()} "
                        f"^= Word({self.call(callee)});")
            case "loop":
                return (f"for (Word i = {self.variable()} % 3 + 1; i; --i) {{\n"
                        f"{self.block(function, depth + 1)}"
                        f"{self.permutation()}\n}}")
        # Base would hide Derived if it came first.
        handled = [kind for kind in (*reversed(THROWN), "...")
                   if self.random.random() < 0.35] or ["..."]
        return (f"{{ void *s{depth} = stackPointer();\n"
                f"try {{\n{self.block(function, depth + 1)}}}"
                + "".join(self.handler(kind, function, depth)
                          for kind in handled) + "}")

    def block(self, function: int, depth: int) -> str:
        size = self.random.randint(*[(3, 5), (2, 4), (1, 2), (0, 1)][depth])
        return "".join(self.statement(function, depth) + "\n"
                       for _ in range(size))

    def function(self, index: int) -> str:
        own = self.signatures[index]
        self.variables = [f"v{number}" for number
                          in range(self.random.randint(3, 12))]
        lines = [self.random.choice(["[[gnu::noinline]] "] * 4 + [""])
                 + own.declare(index) + " {"]
        if self.random.random() < 0.4:
            self.features.add("early returns")
            lines.append(f"if (Word(p0) % 4 == 0) return {own.result}(7);")
        lines += [f"Word {name} = Word(p{number % len(own.parameters)})"
                  f" + {number * 7};"
                  for number, name in enumerate(self.variables)]
        frame = self.random.choice([*FRAMES, "", "", "", ""])
        body = "{\n" + self.block(index, 0) + "}"
        if frame:
            self.features.add(frame)
            body = (f"{FRAMES[frame]}\nm = v1;\n"
                    f"Guard<volatile Word> g{{{self.place()}, m}};\n{body}")
        lines += [body, f"v0 = v0 * 31 + ({' ^ '.join(self.variables[1:])});"]
        if self.signatures[index + 1:index + 2] == [own] and not frame:
            self.features.add("calls in tail position")
            lines.append(f"if (Fuel-- > 0) return {self.call(index + 1)};")
        if own.result == "Record":
            self.features.add("struct results")
        return "\n".join([*lines, f"return {own.result}(v0);", "}\n"])

    def main(self) -> str:
        self.variables = ["a", "b"]
        return f"""int main() {{
Word a = {self.random.getrandbits(31)}, b = 1;
for (Word r = 0; r != {ROUNDS}; ++r) {{
a = a * 69069 + 1, b += a >> 9, Fuel = 8;
try {{ note(0, Word(r % 2 ? Word({self.call(0)}) : Word({self.call(1)}))); }}
catch (...) {{ puts("reaches main"); }}
}}
}}
"""


def generate(seed: int) -> tuple[str, set[str]]:
    """The program, and what it has."""
    writer = Writer(seed)
    parts = ['#include "Exceptions.h"']
    for index, signature in enumerate(writer.signatures):
        parts.append(f"{signature.declare(index)};\n"
                     f"auto *volatile q{index} = f{index};")
    parts += [*map(writer.function, range(FUNCTIONS)), writer.main()]
    return "\n".join(parts), writer.features
