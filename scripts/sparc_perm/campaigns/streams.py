"""Random instruction streams on QEMU and on both engines.

A stream is a list of short blocks. guest/Streams.c runs each from several
random states and prints all that it changed. A plain stream has every kind of
user instruction, and traps. A permi stream puts permis on any registers among
branches and their delay slots; on QEMU the runtime emulates them.
"""
import random
from collections.abc import Callable
from functools import partial

from .case import Case, Fault, Workspace
from .options import Options
from .qemu import compare_engines, emulate
from .rig import Rig

BLOCKS = 200
STEPS = 8
INSTRUCTION_LIMIT = 50_000_000
REGISTERS = [f"%{bank}{number}" for bank in "goli" for number in range(8)]
CONDITIONS = "a n ne e g le ge l gu leu cc cs pos neg vc vs".split()
FLOAT_CONDITIONS = "a n u g ug l ul lg ne e ue ge uge le ule o".split()
ARITHMETIC = [name + flags for flags in ("", "cc") for name in
              "add addx sub subx and andn or orn xor xnor "
              "umul smul udiv sdiv".split()]
ARITHMETIC += "taddcc tsubcc taddcctv tsubcctv mulscc".split()
LOADS = {"ldub": 1, "ldsb": 1, "lduh": 2, "ldsh": 2, "ld": 4, "ldd": 8,
         "ldstub": 1, "swap": 4}
STORES = {"stb": 1, "sth": 2, "st": 4, "std": 8}
# The operands of each, single or double.
FLOAT = {"fadds": "sss", "fsubs": "sss", "fmuls": "sss", "fdivs": "sss",
         "faddd": "ddd", "fsubd": "ddd", "fmuld": "ddd", "fdivd": "ddd",
         "fsmuld": "ssd", "fsqrts": "ss", "fsqrtd": "dd", "fmovs": "ss",
         "fnegs": "ss", "fabss": "ss", "fitos": "ss", "fitod": "sd",
         "fstoi": "ss", "fdtoi": "ds", "fstod": "sd", "fdtos": "ds",
         "fcmps": "ss", "fcmpd": "dd", "fcmpes": "ss", "fcmped": "dd"}


class Generator:
    """Each method gives one instruction, or a few that belong together."""

    def __init__(self, seed: int, permis: bool) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.permis = permis
        # In a plain stream, %g7 is the scratch memory and %g6 is 8.
        self.writable = [name for name in REGISTERS
                         if permis or name not in ("%g6", "%g7")]
        self.few = self.writable

    def register(self) -> str:
        """Mostly one of a few, so that instructions depend on each other."""
        return self.pick(self.pick([self.few, self.few, self.writable]))

    def operand(self) -> str:
        if self.random.random() < 0.7:
            return self.register()
        return str(self.pick([0, 1, -1, 4095, -4096,
                              self.random.randrange(-4096, 4096)]))

    def float_register(self, width: str) -> str:
        span = self.pick([6, 32])
        return f"%f{self.random.randrange(0, span, 2 if width == 'd' else 1)}"

    def address(self, step: int) -> str:
        if self.random.random() < 0.1:
            return "[%g7 + %g6]"
        return f"[%g7 + {self.random.randrange(0, 25, step)}]"

    def arithmetic(self) -> str:
        name = self.pick(ARITHMETIC)
        text = f"{name} {self.register()}, {self.operand()}, {self.register()}"
        # QEMU 7.2 gives these wrong flags after a logical operation, product or
        # quotient, unless a branch comes between.
        if name in ("addxcc", "subxcc"):
            return f"be 3f; nop; 3: {text}"
        return text

    def shift(self) -> str:
        count = self.pick([self.register(), str(self.random.randrange(32))])
        return (f"{self.pick(['sll', 'srl', 'sra'])} {self.register()}, "
                f"{count}, {self.register()}")

    def other(self) -> str:
        return self.pick([
            f"sethi {self.random.randrange(1 << 22)}, {self.register()}",
            f"rd %y, {self.register()}",
            f"wr {self.register()}, {self.operand()}, %y; nop; nop; nop",
            f"t{self.pick(CONDITIONS)} {self.random.randrange(16, 64)}",
            f"casa [%g7] 11, {self.register()}, {self.register()}",
            "stbar"])

    def window(self) -> str:
        return (f"{self.pick(['save', 'restore'])} {self.register()}, "
                f"{self.operand()}, {self.register()}")

    def memory(self) -> str:
        name = self.pick([*LOADS, *STORES])
        size = (LOADS | STORES)[name]
        register = self.register()
        if size == 8:
            register = REGISTERS[REGISTERS.index(register) & ~1]
        address = self.address(size if self.random.random() < 0.95 else 1)
        if size >= 4 and name != "swap" and self.random.random() < 0.3:
            register = self.float_register("d" if size == 8 else "s")
            # QEMU 7.2 lets a floating-point double be word-aligned.
            address = self.address(size)
        if name in LOADS:
            return f"{name} {address}, {register}"
        return f"{name} {register}, {address}"

    def floating(self) -> str:
        name = self.pick(list(FLOAT))
        widths = FLOAT[name]
        operands = [self.float_register(width) for width in widths]
        text = f"{name} {', '.join(operands)}"
        if name.startswith("fcmp"):
            return f"{text}; nop"
        if name in ("fmovs", "fnegs", "fabss", "fitos", "fitod"):
            return text
        # QEMU 7.2 has other NaNs than GRLIB's FPU. It converts a negative one
        # to another integer, and its fstod reports a signalling one late. So
        # the source of these must be a number, or the instruction is annulled.
        if name in ("fstoi", "fdtoi", "fstod"):
            return (f"fcmp{widths[0]} {operands[0]}, {operands[0]}; nop; "
                    f"fbo,a 2f; {text}; 2:")
        # A result that is a NaN is replaced, once its flags are in memory.
        result = operands[-1]
        return (f"{text}; st %fsr, [%g7 + 28]; fcmp{widths[-1]} {result}, "
                f"{result}; nop; fbu,a 2f; "
                f"{'ldd' if widths[-1] == 'd' else 'ld'} [%g7], {result}; 2:")

    def permi(self) -> str:
        name, size = self.pick([("permi5", 2), ("permi5", 3), ("permi5", 4),
                                ("permi5", 5), ("permi23", 4), ("permi23", 5)])
        return f"{name} {', '.join(self.random.sample(REGISTERS[1:], size))}"

    def straight(self) -> str:
        kinds: list[Callable[[], str]] = [self.arithmetic] * 4 + [self.shift]
        if self.permis:
            kinds += [self.permi] * 10
        else:
            kinds += [self.memory] * 3 + [self.floating] * 4
            kinds += [self.other, self.other, self.window]
        return self.pick(kinds)()

    def transfer(self) -> str:
        """A jump, its delay slot, and an instruction that it may skip."""
        annul = self.pick(["", ",a"])
        target = self.pick(self.writable[1:])
        jump = self.pick(
            [f"b{self.pick(CONDITIONS)}{annul} 1f"] * 4
            + [f"fb{self.pick(FLOAT_CONDITIONS)}{annul} 1f", "call 1f",
               f"set 1f, {target}; jmpl {target}, {self.register()}"])
        slot = self.straight()
        while ";" in slot:
            slot = self.straight()
        return f"{jump}; {slot}; {self.straight()}\n1:"

    def block(self) -> list[str]:
        self.few = self.random.sample(self.writable, 4)
        return [self.transfer() if self.random.random() < 0.2
                else self.straight() for _ in range(STEPS)]


def stream(seed: int, permis: bool) -> str:
    generator = Generator(seed, permis)
    lines = [".text"]
    for number in range(BLOCKS):
        lines += [f"block{number}:", *("\t" + s for s in generator.block()),
                  "\tta 0x7f"]
    lines += [".data", ".balign 4", ".global Stream", "Stream:",
              f".word {seed}, {int(permis)}, {BLOCKS}",
              *(f".word block{number}" for number in range(BLOCKS))]
    return "\n".join(lines) + "\n"


def check(rig: Rig, seed: int, permis: bool, space: Workspace) -> None:
    (space.folder / "stream.s").write_text(stream(seed, permis))
    # LLVM knows casa only on the later LEONs.
    space.require("assemble", [rig.tools.clang, "-mperm", "-mcpu=gr740",
                               "-c", "-Wa,--noexecstack", "stream.s"])
    harness = [rig.guest_object(space, name)
               for name in ("Streams.c", "RunBlock.S")]
    rig.link(space, "the stream", "plain", [*harness, "stream.o"], "stream")
    printed = emulate(space, "stream", INSTRUCTION_LIMIT)
    compare_engines(rig, space, "stream", printed, INSTRUCTION_LIMIT)
    *runs, last = printed.split("\n")
    if last != "end":
        raise Fault("the stream stopped early on every machine")
    kind = "permi" if permis else "plain"
    space.counts[f"runs of a {kind} block"] = len(runs)


def cases(rig: Rig, options: Options) -> list[Case]:
    return [Case("streams", f"{seed}-{'permi' if permis else 'plain'}",
                 partial(check, rig, seed, permis))
            for seed in range(options.size(full=100, quick=4))
            for permis in [seed % 4 == 3]]
