"""Lines of assembly: each mnemonic with each form and boundary of its operands.

Many are wrong on purpose. `x` is undefined, `1:` is a local label, and the
names in LATER get their values only at the end of the file.
"""
from collections.abc import Iterator
from itertools import product

LATER = {"L3": 3, "L32": 32, "L4095": 4095, "L4096": 4096, "L8192": 8192,
         "LNEG": -4096, "LBIG": 0x12345678}

INTEGER = """add addcc addx addxcc sub subcc subx subxcc and andcc andn andncc
    or orcc orn orncc xor xorcc xnor xnorcc taddcc taddcctv tsubcc tsubcctv
    mulscc umul umulcc smul smulcc udiv udivcc sdiv sdivcc save restore umac
    smac""".split()
SHIFTS = "sll srl sra".split()
LOADS = "ld ldd ldsb ldsh ldub lduh ldstub swap".split()
STORES = "st std stb sth stsb stsh stub stuh".split()
CONDITIONS = """a n ne nz e eq z g gt le ge l lt gu leu cc geu cs lu pos neg vc
    vs""".split() + [""]
TRAPS = ["t" + c for c in CONDITIONS]
BRANCHES = (
    ["b" + c for c in CONDITIONS] + ["fb", "cb"]
    + ["fb" + c for c in """a n u g ug l ul lg ne nz e z ue ge uge le ule
       o""".split()]
    + ["cb" + c for c in """a n 0 1 2 3 01 02 03 12 13 23 012 013 023
       123""".split()])
FLOAT = ([f"f{op}{size}" for size in "sdqx"
          for op in "add sub mul div sqrt cmp cmpe".split()]
         + [f"f{a}to{b}" for a, b in product("isdq", repeat=2) if a != b]
         + "fmovs fnegs fabss fsmuld fdmulq fdmulx".split())
OTHERS = """sethi nop unimp call jmpl rett rd wr pwr stbar flush iflush casa
    cpop1 cpop2 cmp jmp tst ret retl set not neg inc inccc dec deccc btst bset
    bclr btog clr clrb clrh mov spill spilld""".split()
V9 = """ldx ldxa ldsw ldswa lduw ldq stx stxa stw stq sllx srlx srax mulx sdivx
    udivx addc subc popc cas casx casxa membar flushw done retry saved restored
    sir rdpr wrpr return prefetch setx signx brz brgez movrz movne movug fmovd
    fmovq fnegd fabsd fmovsne fmovrsz fmovrqz fxtos fxtod fxtoq fstox fdtox
    fqtox fzero fpadd16""".split()

SHAPES = """|%o2|4|x|%o2, %l4|4, %l4|%o2, 4|%o2, x|%o2, %i6, %l4|%o2, 4, %l4
    |4, %o2, %l4|%o2 + %i6|%o2 + 4|%o2 + 4, %l4|[%o2]|[%o2], %l4|%l4, [%o2]
    |[%o2 + %i6], %l4|[%o2] 11, %l4|%l4, [%o2] 11|[%o2] 11, %i6, %l4
    |[%o2], %i6, %l4|[%o2], %f4|%f4, [%o2]|[%o2] 11, %f4|%f4|%f4, %f8
    |%f4, %f8, %f12|%icc, 4|%xcc, x|%fcc1, x|%icc, %o2, %l4|%xcc, 4, %l4
    |%fcc0, %f4, %f8|%o2, %f4, %f8|%y, %l4|%o2, %psr|%o2, 4, %psr""".split("|")

SIMM13 = """0|1|-1|4095|4096|8191|8192|-4096|-4097|-8193|0xfffff000|0xffffefff
    |0x100000000|~0xf00|~0xfffff000|'a'|010|0b101|(1 << 4) - 3 * 2|x|x + 8|x - .
    |%lo(x)|%lo(x - 4)|%lo(0x12345678)|%lo(0x3ff) + 4|%lo(LBIG)|%hi(0x12345)
    |%hi(x)|L4095|L4096|L8192|LNEG""".split("|")
EXPRESSIONS = """1 + 2 * 3;1 | 2 + 3;6 & 3 ^ 1;7 / 2;-7 / 2;7 % 4;1 << 3 + 1
    ;-8 >> 52;1 < 2;2 <= 1;1 == 1;1 <> 1;1 && 2;0 || 0;-(-3);+3;~~3;- 3;0X1F
    ;'\\n';1f - .;(1f - .) / 4;"x";L3 * 2;x - x;1 +;(1;1 2;1.5;%lo;%lo(;%foo(x)
    ;3 /* a */ + 4""".split(";")
REGISTERS = ([f"%{bank}{n}" for bank in "goli" for n in range(9)]
             + [f"%{r}{n}" for r in ("r", "") for n in (0, 9, 30, 31, 32, 100)]
             + "%sp %fp %O1 o1 %f1 %y".split())
STATE = ([f"%asr{n}" for n in range(33)]
         + """%y %psr %wim %tbr %fsr %ccr %asi %tick %pc %fprs %pcr %softint
         %pil %icc""".split())


def fill(template: str, *choices: list[str]) -> Iterator[str]:
    for choice in product(*choices):
        yield template.format(*(word.strip() for word in choice)).strip()


def integer() -> Iterator[str]:
    yield from fill("{} %o2, {}, %l4", INTEGER, SIMM13)
    yield from fill("{} {}, %l4", "mov inc inccc dec deccc btst bset bclr "
                    "btog".split(), SIMM13)
    yield from fill("cmp %o2, {}", SIMM13)
    yield from fill("add {}, %o2, %l4", SIMM13)
    yield from fill("mov {}, %l4; 1:", EXPRESSIONS)
    yield from fill("{} %o2, {}, %l4", SHIFTS,
                    "0 31 32 -1 L3 L32 %lo(3) 1+2".split())
    for template in ("or {}, %o2, %l4", "or %o2, {}, %l4", "or %o2, 1, {}",
                     "ldd [%o2], {}", "std {}, [%o2]", "ldda [%o2] 1, {}"):
        yield from fill(template, REGISTERS)
    imm22 = """0 0x3fffff 0x400000 -1 x L4096 LBIG LNEG %hi(x) %hi(x+4) %hi(-1)
        %hi(LBIG) %lo(x) %hi(0x400)+1""".split()
    yield from fill("sethi {}, %l4", imm22)
    yield from fill("unimp {}", imm22)
    yield from fill("set {}, %l4", """0 1 4095 4096 4097 -4096 -4097 0x12345400
        0x7fffffff 0x80000000 0xfffff000 0xffffffff 0x100000000 -0x80000000
        -0x80000001 ~0xf00 x x+4 L3 LBIG %hi(x)""".split())
    yield from ("ADD %o0, %o1, %o2", "nop ! a", "nop /* a */", "nop; nop",
                "# a")


def addresses() -> list[str]:
    offsets = """0 4095 4096 8192 -4096 -4097 ~3 x %lo(x) L4095 L8192
        2*4+1""".split()
    return [*fill("%o2 + {}", offsets), *fill("{} + %o2", offsets), "0", "4092",
            "-8", "%o2", "%o2 - 4096", "%o2 - 4097", "%o2 - 4 + 8", "%o2 + %i6",
            "%g0 + %o2", "%o2 - %i6", "%o2 + %f0", "4 + %o2 + 4",
            "%o2 + %lo(4) + 4", "%lo(4) + 4 + %o2"]


def memory() -> Iterator[str]:
    places = addresses() + ["x", "%lo(x)", "8192"]
    yield from fill("{} [{}], %l4", LOADS, places)
    yield from fill("{} %l4, [{}]", STORES, places)
    yield from fill("{} [{}]", ["clr", "clrb", "clrh"], places)
    yield from fill("{} {}", ["jmp", "call", "rett", "flush"], addresses())
    yield from fill("jmpl {}, %l4", places)
    spaces = [*fill("[%o2] {}", "0 255 256 -1 (1+2) x L3 %asi #ASI_P".split()),
              "[%o2 + %i6] 1", "[%o2 + 4] 1"]
    yield from fill("{}a {}, %l4", LOADS, spaces)
    yield from fill("{}a %l4, {}", STORES, spaces)
    yield from fill("casa {}, %i6, %l4", spaces)
    units = """%f0 %f1 %f30 %f31 %f32 %c0 %c1 %c30 %c31 %c32 %fsr %fq %csr
        %cq""".split()
    near = ["%o2 + %i6", "%o2 - 4"]
    yield from fill("{} [{}], {}", ["ld", "ldd"], near, units)
    yield from fill("{} {}, [{}]", ["st", "std"], units, near)


def control() -> Iterator[str]:
    targets = """. .+4 .-4 .+6 .+0x7ffffc .+0x800000 .-0x800000 .-0x800004 1f x
        x+8 x+2 x-. 0x40000000 LBIG %lo(x)""".split()
    yield from fill("{}{} {}; 1:", BRANCHES, ["", ",a"], ["x", ".-4", "1f"])
    yield from fill("{} {}; 1:", ["bne", "fbe,a", "cb0", "call"], targets)
    yield from fill("call {}, {}", ["x", "%o2", "%o2 + 4"], ["0", "6", "%o0"])
    yield from fill("bne{} x", [",pt", ",a,pn", ",a,a", " ,a"])
    yield from fill("{} {}", TRAPS, """0|127|128|255|256|-1|L3|L4096|x + 1
        |%o2 + 127|%o2 + 256|3 + %o2""".split("|"))


def state() -> Iterator[str]:
    yield from fill("{} {}, %l4", ["rd", "mov"], STATE)
    yield from fill("{} {}, {}", ["wr", "mov"], ["%o2", "-5"], STATE)
    yield from fill("wr %o2, {}, {}", ["%i6", "4095", "4096", "8192"], STATE)


def floating() -> Iterator[str]:
    odd = "%f0 %f1 %f2 %f28 %f31 %f32".split()
    for operands in ("{}, %f8", "%f4, {}", "{}, %f4, %f8", "%f4, {}, %f8",
                     "%f4, %f8, {}"):
        yield from fill("{} " + operands, FLOAT, odd)


def relocations() -> Iterator[str]:
    yield from fill("sethi %{}(x), %l4", """pc22 tgd_hi22 tldm_hi22 tldo_hix22
        tie_hi22 tle_hix22 gdop_hix22""".split())
    yield from fill("xor %o2, %{}(x), %l4", """pc10 tgd_lo10 tldm_lo10
        tldo_lox10 tie_lo10 tle_lox10 gdop_lox10 tgd_add r_disp32""".split())
    yield from fill("add %o2, %i6, %l4, %{}(x)",
                    "tgd_add tldm_add tldo_add tie_add lo".split())
    yield from fill("ld [%o2 + %i6], %l4, %{}(x)", ["tie_ld", "gdop", "lo"])
    yield from fill("call {}, %{}(x)", ["__tls_get_addr", "y"],
                    ["tgd_call", "tldm_call"])
    yield "set _GLOBAL_OFFSET_TABLE_ + 4, %l7"


def data() -> Iterator[str]:
    sizes = {8: ".byte", 16: ".half .short .hword .uahalf .2byte",
             32: ".word .long .int .nword .uaword .4byte",
             64: ".xword .quad .uaxword .8byte"}
    for bits, names in sizes.items():
        limits = [(1 << bits) - 1, 1 << bits, -(1 << bits - 1)]
        yield from fill("{} {}; 1:", names.split(), [
            *map(str, limits), "", "1, 2", "x", "x + 4", "x - .", "1f - .",
            "L4096", f"~{1 << bits - 1}", f"%r_disp{bits}(x)", "%lo(x)"])
    yield from fill(".word %{}(x)", ["r_plt32", "r_tls_dtpoff32", "r_disp16"])
    yield from fill("{} {}", [".single", ".float", ".double"], """1.5 0r1.5
        0f-2e+3 0d.25 -1e-3 3 0r1,0r2 inf 0r-inf 0rnan 1e400 1.5x""".split())
    yield from fill("nop; {} {}; nop; nop", [".align", ".balign"],
                    ["0", "4", "8", "3"])
    yield from (".skip 4", ".skip 4, 1", ".space 8", '.ascii "a\\n\\101"',
                '.asciz "a!b;c"', ".empty", ".proc 04", '.optim "-O2"',
                ".register %g2, #scratch", "1: 2: nop", "here: here: nop")


def lines() -> list[str]:
    mnemonics = (INTEGER + SHIFTS + LOADS + STORES + TRAPS + BRANCHES + FLOAT
                 + [name + "a" for name in LOADS + STORES] + OTHERS + V9)
    return list(dict.fromkeys([
        *fill("{} {}", mnemonics, SHAPES), *integer(), *memory(), *control(),
        *state(), *floating(), *relocations(), *data()]))
