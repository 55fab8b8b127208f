"""Where we differ from GNU as on purpose. docs/assembler.md explains these."""
from typing import NamedTuple


class Difference(NamedTuple):
    """We refuse a line that matches, or take it as GNU as takes `instead`."""
    reason: str
    pattern: str
    instead: str | None = None


REGISTER = r"%[goli]\d"
NOT_22_BITS = r"^(?!set|unimp|t[a-z]{0,3} |\.)"

DIFFERENCES = [
    Difference("a 13-bit immediate that would change its sign",
               NOT_22_BITS
               + r".*((?<![-\w])(?<!- )(L?4096|8191)|4097|0xffffefff)"),
    Difference("an immediate beyond 32 bits", r"0x100000000"),
    Difference("a shift count beyond 31", r"^s(ll|rl|ra) .*, (L?32|-1),"),
    Difference("a trap number beyond 8 bits",
               r"^t[a-z]{0,3} .*(256|-1|L4096)$"),
    Difference("a branch that does not reach",
               r"^(?!call).*(\+0x800000|0x800004);"),
    Difference("a misaligned target", r"(\.\+6|x\+2);|^call (4095|2\*4\+1)$"),
    Difference("a modifier that does not fit its field",
               r"^(?!sethi|unimp).*%hi\(x\)|^[fc]?b\S* %lo\(x\);"),
    Difference("an odd register pair",
               r"^(ldda? .*, |stda? )%([golic]?\d*[13579]|r9|r31|O1)\b"),
    Difference("a division with its operands exchanged", r"^[us]div(cc)? 4,"),
    Difference("V9's %asi", r"^casa .*%asi"),
    Difference("a missing target", r"^([fc]?b\w*|t[a-z]{0,3}|call|jmp|rett)$"),
    Difference("a difference of undefined symbols", r"x - x"),
    Difference("a call with a modifier is a jmpl",
               r"^call (%lo\(x\));", r"jmpl \1, %o7;"),
    Difference("a trap's one register is rs2",
               rf"^(t(?!st)[a-z]{{0,3}}) ({REGISTER})$", r"\1 %g0 + \2"),
    Difference("btst has its registers in the manual's order",
               rf"^btst ({REGISTER}), ({REGISTER})$", r"andcc \2, \1, %g0"),
    Difference("flush alone flushes %g0", r"^i?flush$", "flush %g0"),
    Difference("a register's name may be in capitals", r"%O1", "%o1"),
    Difference("spill is any store", r"^spill(d? %f)", r"st\1"),
    Difference("cpop takes one register", r"^(cpop. \[%o2)\]", r"\1 + %g0]"),
    Difference("unaligned halves may be relative",
               r"^\.(uahalf|2byte) x -", ".half x -"),
    Difference("unaligned words may be relative",
               r"^\.(uaword|4byte) x -", ".word x -"),
    Difference("unaligned double words may be relative",
               r"^\.(uaxword|8byte) x -", ".xword x -"),
]
