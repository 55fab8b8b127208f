"""What a leaf function of SPARC assembly returns, as a term of SMT-LIB.

The arguments are a0 to a5, and memory is the function `byte`. Every other
register and flag starts as an unknown, so code that reads one is refuted.
"""
import re

REGISTERS = [f"{bank}{n}" for bank in "go" for n in range(8)]
DECLARATIONS = "".join(
    [f"(declare-const a{n} (_ BitVec 32))" for n in range(6)]
    + [f"(declare-const old_{name} (_ BitVec 32))" for name in REGISTERS]
    + [f"(declare-const old_{flag} Bool)" for flag in "NZVC"]
    + ["(declare-const symbol (_ BitVec 32))",
       "(declare-fun byte ((_ BitVec 32)) (_ BitVec 8))"])

OPERATIONS = {
    "and": "(bvand {} {})", "andn": "(bvand {} (bvnot {}))",
    "or": "(bvor {} {})", "orn": "(bvor {} (bvnot {}))",
    "xor": "(bvxor {} {})", "xnor": "(bvnot (bvxor {} {}))",
    "sll": "(bvshl {} (bvand {} #x0000001f))",
    "srl": "(bvlshr {} (bvand {} #x0000001f))",
    "sra": "(bvashr {} (bvand {} #x0000001f))",
}
CONDITIONS = {
    "a": "true", "e": "{Z}", "l": "(xor {N} {V})", "cs": "{C}", "neg": "{N}",
    "le": "(or {Z} (xor {N} {V}))", "leu": "(or {C} {Z})", "vs": "{V}",
}
CONDITIONS |= {
    name: f"(not {CONDITIONS[opposite]})" for name, opposite in
    dict(ne="e", ge="l", cc="cs", pos="neg", g="le", gu="leu", vc="vs").items()}
ALIASES = {
    "cmp": "subcc {0}, {1}, %g0", "tst": "orcc {0}, %g0, %g0",
    "mov": "or %g0, {0}, {1}", "nop": "or %g0, %g0, %g0",
}


def word(value, bits=32):
    return f"(_ bv{value % 2 ** bits} {bits})"


def load(address, size, signed):
    parts = [f"(byte (bvadd {address} {word(n)}))" for n in range(size)]
    whole = parts[0] if size == 1 else f"(concat {' '.join(parts)})"
    kind = "sign" if signed else "zero"
    return f"((_ {kind}_extend {32 - 8 * size}) {whole})"


def value(state, operand):
    if operand == "%g0":
        return word(0)
    if part := re.fullmatch(r"%(hi|lo)\(symbol([+-]\d+)?\)", operand):
        whole = f"(bvadd symbol {word(int(part[2] or 0))})"
        return (f"(bvlshr {whole} {word(10)})" if part[1] == "hi"
                else f"(bvand {whole} {word(1023)})")
    return state[operand[1:]] if operand[0] == "%" else word(int(operand))


def add_or_subtract(name, left, right, carry):
    """The result, the carry and the overflow, from sums of 34 bits."""
    def wide(kind):
        terms = [f"((_ {kind}_extend 2) {term})" for term in (left, right)]
        step = f"(ite {carry} {word(1, 34)} {word(0, 34)})"
        return f"(bv{name} (bv{name} {terms[0]} {terms[1]}) {step})"
    result = f"((_ extract 31 0) {wide('zero')})"
    return (result, f"(distinct {wide('zero')} ((_ zero_extend 2) {result}))",
            f"(distinct {wide('sign')} ((_ sign_extend 2) {result}))")


def execute(state, line):
    name, *operands = re.split(r",? +", line)
    if name in ALIASES:
        return execute(state, ALIASES[name].format(*operands))
    new = dict(state)
    if name == "sethi":
        result = f"(bvshl {value(state, operands[0])} {word(10)})"
    elif access := re.fullmatch("ld([su])([bh])", name):
        terms = [value(state, term) for term in
                 operands[0][1:-1].split("+", 1)]
        result = load(f"(bvadd {word(0)} {' '.join(terms)})",
                      1 + (access[2] == "h"), access[1] == "s")
    else:
        left, right = (value(state, operand) for operand in operands[:2])
        plain = name.removesuffix("cc")
        if plain in OPERATIONS:
            result = OPERATIONS[plain].format(left, right)
            carry = overflow = "false"
        else:
            kind = re.fullmatch("(add|sub)(x?)", plain)
            result, carry, overflow = add_or_subtract(
                kind[1], left, right, state["C"] if kind[2] else "false")
        if plain != name:
            new |= dict(N=f"(bvslt {result} {word(0)})", C=carry, V=overflow,
                        Z=f"(= {result} {word(0)})")
    register = operands[-1][1:]
    assert register in REGISTERS, line
    return new | {register: result}


def follow(lines, at, state):
    line = lines[at]
    if line.endswith(":"):
        return follow(lines, at + 1, state)
    if line == "retl":
        return execute(state, lines[at + 1])["o0"]
    branch = re.fullmatch(r"b(\w+)(,a)? (\.L\w+)", line)
    if not branch:
        return follow(lines, at + 1, execute(state, line))
    slot = execute(state, lines[at + 1])
    target = lines.index(branch[3] + ":")
    if branch[1] == "a":
        return follow(lines, target, state if branch[2] else slot)
    return (f"(ite {CONDITIONS[branch[1]].format(**state)} "
            f"{follow(lines, target, slot)} "
            f"{follow(lines, at + 2, state if branch[2] else slot)})")


def result_of(text):
    lines = [" ".join(line.split()) for line in text.splitlines()]
    state = {name: f"old_{name}" for name in [*REGISTERS, *"NZVC"]}
    state |= {f"o{n}": f"a{n}" for n in range(6)}
    return follow([line for line in lines if line], 0, state)
