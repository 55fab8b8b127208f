"""Small functions that reach each pattern, in LLVM IR and in SMT-LIB."""
import itertools
from dataclasses import dataclass

from symbolic import load, word

PREDICATES = "eq ne ult ule ugt uge slt sle sgt sge".split()
WORDS = [0, 1, -1, 4095, -4096, 0x12345678, 2 ** 31 - 1, -2 ** 31]
DOUBLEWORDS = [0, 1, -1, 2 ** 32 - 1, 2 ** 32, 2 ** 63 - 1, -2 ** 63]


@dataclass
class Value:
    ir: str
    term: str
    bits: int = 32

    def __str__(self):
        return f"i{self.bits} {self.ir}"


def constant(number, bits=32):
    return Value(str(number), word(number, bits), bits)


A, B, C, D, E, F = (Value(f"%a{n}", f"a{n}") for n in range(6))
ZERO = constant(0)


class Function:
    """Each method appends instructions, and returns their result."""

    def __init__(self):
        self.lines = []

    def emit(self, text, term, bits):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return Value(name, term, bits)

    def op(self, name, x, y):
        return self.emit(f"{name} {x}, {y.ir}",
                         f"(bv{name} {x.term} {y.term})", x.bits)

    def compare(self, predicate, x, y):
        test = {"eq": "=", "ne": "distinct"}.get(predicate, "bv" + predicate)
        return self.emit(f"icmp {predicate} {x}, {y.ir}",
                         f"(ite ({test} {x.term} {y.term}) #b1 #b0)", 1)

    def extend(self, kind, x, bits=32):
        name = {"zext": "zero", "sext": "sign"}[kind]
        return self.emit(f"{kind} {x} to i{bits}",
                         f"((_ {name}_extend {bits - x.bits}) {x.term})", bits)

    def cut(self, x, bits):
        return self.emit(f"trunc {x} to i{bits}",
                         f"((_ extract {bits - 1} 0) {x.term})", bits)

    def load(self, address, bits):
        pointer = self.emit(f"inttoptr {address} to ptr", "", 32)
        term = load(address.term, bits // 8, False)
        return self.emit(f"load i{bits}, ptr {pointer.ir}",
                         f"((_ extract {bits - 1} 0) {term})", bits)

    def join(self, high, low):
        top = self.op("shl", self.extend("zext", high, 64), constant(32, 64))
        return self.op("or", top, self.extend("zext", low, 64))

    def select(self, test, x, y):
        return self.emit(f"select {test}, {x}, {y}",
                         f"(ite (= {test.term} #b1) {x.term} {y.term})",
                         x.bits)

    def branch(self, test, x, y):
        n = len(self.lines)
        self.lines += [f"br {test}, label %x{n}, label %y{n}",
                       f"x{n}:", f"br label %z{n}",
                       f"y{n}:", f"br label %z{n}", f"z{n}:"]
        return self.emit(f"phi i{x.bits} [{x.ir}, %x{n}], [{y.ir}, %y{n}]",
                         f"(ite (= {test.term} #b1) {x.term} {y.term})",
                         x.bits)


def chained(f, test):
    first = f.select(test, E, F)
    second = f.select(test, f.op("add", F, constant(4)), first)
    return f.op("sub", second, first)


#: What a function can do with the outcome of a comparison.
USES = [
    lambda f, t: f.extend("zext", t),
    lambda f, t: f.extend("sext", t),
    lambda f, t: f.op("add", E, f.extend("zext", t)),
    lambda f, t: f.op("sub", E, f.extend("zext", t)),
    lambda f, t: f.op("and", f.extend("zext", t), E),
    lambda f, t: f.select(t, E, ZERO),
    lambda f, t: f.select(t, ZERO, E),
    lambda f, t: f.op("add", E, f.select(t, constant(5), constant(4))),
    lambda f, t: f.op("sub", E, f.select(t, constant(4), constant(5))),
    lambda f, t: f.op("and", f.select(t, constant(100), constant(7)),
                      constant(63)),
    lambda f, t: f.select(t, f.op("xor", E, F), E),
    lambda f, t: f.select(t, E, f.op("sub", E, F)),
    lambda f, t: f.op("add", f.select(t, F, ZERO), E),
    lambda f, t: f.op("sub", f.select(t, F, ZERO), E),
    lambda f, t: f.select(t, E, F),
    lambda f, t: f.branch(t, E, F),
    chained,
]


def narrow(f, predicate, right, use):
    return use(f, f.compare(predicate, A, right))


def positive(f, predicate, use):
    left, right = (f.op("lshr", x, constant(1)) for x in (A, B))
    return use(f, f.compare(predicate, left, right))


def wide(f, predicate, right, use):
    other = f.join(C, D) if right is None else constant(right, 64)
    return use(f, f.compare(predicate, f.join(A, B), other))


def flags(f, predicate, name, right, limit, keeps):
    if name == "andn":
        name, right = "and", f.op("xor", right, constant(-1))
    result = f.op(name, A, right)
    return f.branch(f.compare(predicate, result, limit),
                    result if keeps else E, F)


def difference(f, predicate):
    result = f.op("sub", A, B)
    return f.branch(f.compare(predicate, A, B), result, F)


def extension(f, first, second, bits, other):
    """A narrow value crosses a branch, and is extended once more."""
    loaded = f.extend(first, f.load(A, bits[0]))
    merged = f.branch(f.compare("eq", C, D), loaded, other)
    return f.extend(second, f.cut(merged, bits[1]))


def shift(f, name, mask):
    return f.op(name, A, f.op("and", B, constant(mask)))


def wide_shift(f, name):
    count = f.extend("zext", f.op("and", C, constant(63)), 64)
    shifted = f.op(name, f.join(A, B), count)
    # Both halves are needed, or the shift is not selected as a whole.
    low, high = (f.cut(f.op("lshr", shifted, constant(n, 64)), 32)
                 for n in (0, 32))
    return f.branch(f.compare("eq", D, ZERO), low, high)


def address(f, offset, indexed):
    place = Value(f"ptrtoint (ptr getelementptr (i8, ptr @symbol, i32 {offset})"
                  " to i32)", f"(bvadd symbol {word(offset)})")
    return f.extend("zext", f.load(f.op("add", place, A) if indexed else place,
                                   16))


SHIFTS = ["shl", "lshr", "ashr"]
KINDS = ["zext", "sext"]
FAMILIES = {
    narrow: [PREDICATES, [B, *map(constant, WORDS)], USES],
    positive: [PREDICATES, USES],
    wide: [PREDICATES, [None, *DOUBLEWORDS], [USES[n] for n in (0, 3, 5, 15)]],
    flags: [PREDICATES, "add sub and or xor andn".split(), [B, constant(5)],
            [ZERO, constant(-1)], [False, True]],
    shift: [SHIFTS, [31, 15]],
    wide_shift: [SHIFTS],
    address: [[0, 2, -6, 5000], [False, True]],
    difference: [PREDICATES],
    extension: [KINDS, KINDS, list(itertools.product([8, 16], repeat=2)),
                [B, *map(constant, [0, -1, 127, 128, 255, 256, -129, 65535])]],
}


def cases():
    """Yields each function's name, its IR, and the term for its result."""
    for family, choices in FAMILIES.items():
        for number, choice in enumerate(itertools.product(*choices)):
            f = Function()
            result = family(f, *choice)
            name = f"{family.__name__}{number}"
            parameters = ", ".join(map(str, [A, B, C, D, E, F]))
            lines = [f"define i32 @{name}({parameters}) nounwind {{", *f.lines,
                     f"ret {result}", "}\n"]
            yield name, "\n".join(lines), result.term
