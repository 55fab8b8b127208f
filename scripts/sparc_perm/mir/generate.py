# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Random functions of dense copies, as MIR after frame lowering.

A register has a value, or is only declared (the machine verifier lets it be
read, but it holds anything), or is neither. Only values reach the checksum in
%g6 or a return, so every right translation of a function behaves alike.
"""
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .twins import REGISTERS

PAIRS = list(zip(REGISTERS[::2], REGISTERS[1::2]))
ALWAYS_RESERVED = ["g0", "g1", "g5", "g6", "g7", "o6", "i6", "i7"]
CLOBBERED_BY_CALLS = set(REGISTERS[1:5] + REGISTERS[8:14] + ["o7"])
# Inline assembly's operand flags.
ASM_USE, ASM_DEF = 9, 10

DEBUG_INFO = """\
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!2}
  !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1,
                               emissionKind: FullDebug)
  !1 = !DIFile(filename: "random.c", directory: "/")
  !2 = !{i32 2, !"Debug Info Version", i32 3}
  !3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
  !4 = !DISubroutineType(types: !{})
"""
VARIABLES = 4


@dataclass
class State:
    valued: set[str]
    declared: set[str]

    def copy(self) -> "State":
        return State(set(self.valued), set(self.declared))


@dataclass
class Block:
    entry: State
    lines: list[str] = field(default_factory=list)
    successors: set[int] = field(default_factory=set)


class Function:
    def __init__(self, rng: random.Random, reserved: Sequence[str],
                 scope: int) -> None:
        self.rng, self.scope = rng, scope
        self.has_window = rng.random() < 0.7
        visible = REGISTERS if self.has_window else REGISTERS[:15]
        # A new window's registers hold anything, reserved or not.
        self.fixed = [r for r in ALWAYS_RESERVED + list(reserved)
                      if r in visible and (r[0] == "g" or r in ALWAYS_RESERVED)]
        self.ours = [r for r in visible
                     if r not in ALWAYS_RESERVED and r not in reserved]
        self.bank = "i" if self.has_window else "o"
        self.frame = self.bank + "6"
        # Few registers make for many conflicts, and many for large graphs.
        self.pool = rng.sample(self.ours, rng.randint(3, len(self.ours)))
        self.noise = rng.choice([0.1, 0.4, 1.0])
        self.may_permute = rng.random() < 0.3
        arguments = {r for r in self.ours if r[0] in ("g", self.bank)}
        self.state = State(arguments, set(arguments))
        self.blocks: list[Block] = []

    def emit(self, line: str) -> None:
        self.blocks[-1].lines.append(line)
        if self.rng.random() < 0.2:
            variable = self.scope + 1 + self.rng.randrange(VARIABLES)
            self.blocks[-1].lines.append(
                f"DBG_VALUE ${self.rng.choice(self.pool)}, $noreg, "
                f"!{variable}, !DIExpression(), debug-location "
                f"!DILocation(line: 1, scope: !{self.scope})")

    def write(self, registers: Sequence[str], valued: bool = True) -> None:
        self.state.declared.update(registers)
        if valued:
            self.state.valued.update(registers)
        else:
            self.state.valued.difference_update(registers)

    def forget(self, registers: Sequence[str] | set[str]) -> None:
        self.state.valued.difference_update(registers)
        self.state.declared.difference_update(registers)

    def value(self) -> str:
        """A register that has a value."""
        for among in (self.pool, self.ours):
            if valued := [r for r in among if r in self.state.valued]:
                return self.rng.choice(valued)
        return "g6"

    def use(self, *registers: str, may_kill: bool = True) -> str:
        """An operand, now and then the last use of its register."""
        name = "$" + "_".join(registers)
        if not self.state.declared.issuperset(registers):
            return name if registers[0] in self.fixed else f"undef {name}"
        if may_kill and self.rng.random() < 0.1:
            self.forget(registers)
            return f"killed {name}"
        return name

    def pair(self) -> tuple[str, str]:
        ours = [p for p in PAIRS if set(p) <= set(self.ours)]
        return self.rng.choice(
            [p for p in ours if set(p) & set(self.pool)] or ours)

    def move(self, source: str, target: str, may_kill: bool = True) -> None:
        valued = source in self.state.valued or source in self.fixed
        self.emit(f"${target} = COPY {self.use(source, may_kill=may_kill)}")
        self.write([target], valued)

    def copy(self) -> None:
        self.move(self.value(), self.rng.choice(self.pool))

    def copy_anything(self) -> None:
        self.move(self.rng.choice(self.pool), self.rng.choice(self.pool))

    def raw_mov(self) -> None:
        """Movs that no COPY expands to: of undef, onto itself, or flipped."""
        source, target = self.rng.choices(self.pool, k=2)
        valued = source in self.state.valued
        operands = self.rng.sample(["$g0", self.use(source)], 2)
        self.emit(f"${target} = ORrr {', '.join(operands)}")
        self.write([target], valued)

    def copy_reserved(self) -> None:
        if self.rng.random() < 0.6:
            self.move(self.rng.choice(self.fixed), self.rng.choice(self.pool))
        else:
            target = self.rng.choice(
                [r for r in self.fixed if "g1" <= r <= "g5"])
            self.emit(f"${target} = ORrr $g0, {self.use(self.value())}")

    def copy_pair(self) -> None:
        source, target = self.pair(), self.pair()
        for half in source:
            if half not in self.state.declared:
                self.undefine(half)
        valued = [half in self.state.valued for half in source]
        self.emit(f"${'_'.join(target)} = COPY {self.use(*source)}")
        for half, has_value in zip(target, valued):
            self.write([half], has_value)

    def rotate(self) -> None:
        ring = self.rng.sample(self.pool,
                               self.rng.randint(3, min(9, len(self.pool))))
        for target, source in zip(ring, ring[1:] + ring[:1]):
            self.move(source, target)

    def parallel_copy(self) -> None:
        """Cycles with trees on them, in an order that loses no source."""
        spare, *targets = self.rng.sample(self.pool, len(self.pool))
        sources = {target: self.rng.choice(targets) for target in targets}
        while sources:
            ready = [r for r in sources if r not in sources.values()]
            if ready:
                target = self.rng.choice(ready)
                self.move(sources.pop(target), target, may_kill=False)
            else:
                saved = next(iter(sources))
                self.move(saved, spare, may_kill=False)
                sources = {target: spare if source == saved else source
                           for target, source in sources.items()}

    def xor_swap(self) -> None:
        """A swap, or now and then only the start of one."""
        a, b = self.value(), self.value()
        if a != b:
            for _ in range(self.rng.choice([2, 3, 3, 3, 4])):
                self.emit(f"${a} = XORrr ${a}, ${b}")
                a, b = b, a

    def permi(self) -> None:
        size = self.rng.randint(2, min(5, len(self.pool)))
        names = self.rng.sample(self.pool, size)
        is_split = size >= 4 and self.rng.random() < 0.5
        valued = set(self.state.valued)
        uses = [self.use(name) for name in names]
        self.emit(f"{', '.join('$' + name for name in names)} = "
                  f"PERMI{23 if is_split else 5}_{size} {', '.join(uses)}")
        for cycle in [names[:2], names[2:]] if is_split else [names]:
            for source, target in zip(cycle, cycle[1:] + cycle[:1]):
                self.write([target], source in valued)

    def undefine(self, register: str | None = None) -> None:
        register = register or self.rng.choice(self.pool)
        self.emit(f"${register} = IMPLICIT_DEF")
        self.write([register], valued=False)

    def widen(self) -> None:
        """Writes half of a pair, and declares the other half as LLVM does."""
        pair = self.pair()
        half, other = self.rng.sample(pair, 2)
        whole = "$" + "_".join(pair)
        is_valued = other in self.state.valued
        reads = f", implicit {whole}" if other in self.state.declared else ""
        source = self.value()
        operation = self.rng.choice([f"ORrr $g0, ${source}",
                                     f"ADDri ${source}, 7"])
        self.emit(f"${half} = {operation}{reads}, implicit-def {whole}")
        self.write([half])
        self.write([other], is_valued)

    def compute(self) -> None:
        target, left, right = self.rng.choice(self.pool), *(
            self.value() for _ in range(2))
        self.emit(f"${target} = {self.rng.choice(['ADDrr', 'SUBrr', 'ORrr'])} "
                  f"${left}, {self.use(right)}")
        self.write([target])

    def observe(self, register: str | None = None) -> None:
        self.emit("$g6 = UMULri $g6, 1021, implicit-def $y")
        self.emit(f"$g6 = ADDrr $g6, {self.use(register or self.value())}")

    def observe_all(self) -> None:
        for register in self.rng.sample(self.pool, len(self.pool)):
            if register in self.state.valued:
                self.observe(register)

    def memory(self) -> None:
        pair = self.pair()
        if self.state.valued.issuperset(pair):
            self.emit(f"STDri ${self.frame}, 72, {self.use(*pair)}")
        else:
            self.emit(f"${'_'.join(pair)} = LDDri ${self.frame}, 72")
            self.write(pair)

    def inline_assembly(self) -> None:
        target = self.rng.choice(self.pool)
        self.emit(f'INLINEASM &"add $1, 5, $0", {self.rng.randrange(2)}, '
                  f"{ASM_DEF}, def ${target}, {ASM_USE}, ${self.value()}")
        self.write([target])

    def supply(self, registers: Sequence[str]) -> str:
        """Gives each a value, and returns them as implicit operands."""
        for register in self.rng.sample(registers, len(registers)):
            if register not in self.state.valued or self.rng.random() < 0.5:
                self.emit(f"${register} = COPY ${self.value()}")
                self.write([register])
        return "".join(f", implicit ${register}" for register in registers)

    def callee(self, bank: str) -> str:
        """Puts observe2 in a register that is none of its arguments."""
        loaded, target = self.rng.choice(self.pool), self.rng.choice(
            [r for r in self.ours if r not in (bank + "0", bank + "1", "o7")])
        self.emit(f"${loaded} = LDri ${self.frame}, 68")
        self.emit(f"${target} = COPY ${loaded}")
        self.write([loaded, target])
        return target

    def call(self) -> None:
        count = self.rng.randint(0, 6)
        callee = f"CALL &observe{count}"
        if self.rng.random() < 0.4:
            count, callee = 2, f"CALLrr ${self.callee('o')}, $g0"
        arguments = self.supply([f"o{n}" for n in range(count)])
        self.emit(f"{callee}, csr, implicit $o6{arguments}, implicit-def $o0")
        self.forget(CLOBBERED_BY_CALLS)
        self.write(["o0"])

    def fill(self, steps: int) -> None:
        noise = self.noise
        weights: dict[Callable[[], None], float] = {
            self.copy: 10, self.copy_anything: 1, self.raw_mov: 1,
            self.copy_reserved: 1, self.copy_pair: 2, self.rotate: 1.5,
            self.xor_swap: 0.5, self.permi: 2 * self.may_permute,
            self.undefine: 0.3, self.widen: 0.5,
            self.compute: 3 * noise, self.observe: 6 * noise,
            self.observe_all: 0.3 * noise, self.parallel_copy: 1,
            self.memory: 2 * noise, self.inline_assembly: 0.5 * noise,
            self.call: noise * self.has_window}
        for step in self.rng.choices(list(weights), list(weights.values()),
                                     k=steps):
            step()

    def enter(self) -> None:
        if self.has_window:
            self.emit("$o6 = SAVEri $o6, -96")
        for register in self.pool:
            if register not in self.state.valued and self.rng.random() < 0.8:
                self.emit(f"${register} = XORri $g6, "
                          f"{self.rng.randrange(4096)}")
                self.write([register])

    def leave(self) -> None:
        if self.rng.random() < 0.7:
            self.observe_all()
        way = self.rng.choice(["return", "return", "call", "jump"])
        count = 2 if way == "jump" else self.rng.randint(0, 6)
        target = self.callee(self.bank) if way == "jump" else None
        results = self.supply([f"{self.bank}{n}" for n in range(count)])
        lines = self.blocks[-1].lines
        if self.has_window:
            lines.append("$g0 = RESTORErr $g0, $g0")
        elif way == "call":
            lines += ["$g1 = ORrr $g0, $o7", "$o7 = ORrr $g0, $g1"]
        lines.append({"return": "RETL 8",
                      "call": f"TAIL_CALL &observe{count}, csr",
                      "jump": f"TAIL_CALLri ${target}, 0, csr"}[way] + results)

    def branch(self, count: int, incoming: list[list[State]]) -> None:
        """Falls through, and may also loop back or jump ahead."""
        block, number = self.blocks[-1], len(self.blocks) - 1
        target = self.rng.randrange(1, count)
        block.successors = {number + 1, target}
        if target <= number:
            entry = self.blocks[target].entry
            self.supply(sorted(entry.valued - self.state.valued))
            for register in sorted(entry.declared - self.state.declared):
                self.undefine(register)
            block.lines += ["$g7 = SUBCCri $g7, 1, implicit-def $icc",
                            f"BCOND %bb.{target}, 10, implicit $icc"]
        elif target > number + 1:
            block.lines += ["$g0 = ANDCCri $g6, 16, implicit-def $icc",
                            f"BCOND %bb.{target}, 9, implicit $icc"]
            incoming[target].append(self.state.copy())
        incoming[number + 1].append(self.state.copy())

    def body(self, count: int, steps: Callable[[], int]) -> str:
        """So many blocks, each with as many steps as the callback says."""
        incoming: list[list[State]] = [[] for _ in range(count)]
        incoming[0].append(self.state)
        for number, states in enumerate(incoming):
            self.state = State(set.intersection(*(s.valued for s in states)),
                               set.intersection(*(s.declared for s in states)))
            self.blocks.append(Block(self.state.copy()))
            if number == 0:
                self.enter()
            self.fill(steps())
            if number + 1 == count:
                self.leave()
            else:
                self.branch(count, incoming)
        return "".join(self.text(number, block)
                       for number, block in enumerate(self.blocks))

    def text(self, number: int, block: Block) -> str:
        live = sorted(block.entry.declared) + ["o7"] * (not self.has_window)
        lines = ["successors: " + ", ".join(
                     f"%bb.{n}" for n in sorted(block.successors)),
                 "liveins: " + ", ".join(f"${name}" for name in live),
                 *block.lines]
        return f"  bb.{number}:\n" + "".join(f"    {line}\n" for line in lines)


@dataclass
class Module:
    mir: str
    reserved: list[str]
    # The functions that come with permis.
    permuting: set[str]


def document(name: str, body: str) -> str:
    return f"---\nname: {name}\ntracksRegLiveness: true\nbody: |\n{body}...\n"


def without_debug_values(mir: str) -> str:
    return re.sub(r" *DBG_VALUE .*\n", "", mir)


def large_function(blocks: int, steps: int) -> str:
    """A file of one function, whose mix of steps is the same at any size."""
    function = Function(random.Random(1), reserved=[], scope=0)
    function.pool, function.may_permute = function.ours, False
    return without_debug_values(
        document("large", function.body(blocks, lambda: steps)))


def module(seed: int, count: int) -> Module:
    rng = random.Random(seed)
    reserved = rng.sample(["g2", "g3", "g4", "l0", "l3", "l6", "l7"],
                          rng.choice([0, 0, 1, 3]))
    ir, metadata, functions, permuting = "", DEBUG_INFO, "", set()
    for n in range(count):
        name, scope = f"f{n}", 10 + n * (VARIABLES + 1)
        ir += f"  define void @{name}() !dbg !{scope} {{ unreachable }}\n"
        nodes = ", ".join(f"!{scope + 1 + v}" for v in range(VARIABLES))
        metadata += (f'  !{scope} = distinct !DISubprogram(name: "{name}", '
                     "type: !4, spFlags: DISPFlagDefinition, unit: !0, "
                     f"retainedNodes: !{{{nodes}}})\n")
        metadata += "".join(
            f'  !{scope + 1 + v} = !DILocalVariable(name: "v{v}", '
            f"scope: !{scope}, type: !3)\n" for v in range(VARIABLES))
        function = Function(rng, reserved, scope)
        functions += document(name, function.body(
            rng.choice([1, 1, 2, 3, 5, 8]),
            lambda: rng.randint(0, rng.choice([4, 12, 40]))))
        if function.may_permute:
            permuting.add(name)
    return Module(f"--- |\n{ir}{metadata}...\n{functions}", reserved, permuting)
