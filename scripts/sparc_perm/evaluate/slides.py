# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The figures of Manuel Mohr's slides, to which ours are compared.

"Aspects of Code Generation and Data Transfer Techniques for Modern Parallel
Architectures", Karlsruhe Institute of Technology, 4 July 2018.
"""

COALESCERS = ("ilp", "recolor", "biased", "naive")
#: Of their LEON3 system on an FPGA, without the permutation hardware.
SYSTEM_LUTS = 15024

#: Percent fewer executed instructions with permi than without, by coalescer.
REDUCTIONS = {
    "164.gzip": (0.7, 1.0, 1.9, 16.4),
    "175.vpr": (0.3, 0.3, 1.0, 3.4),
    "176.gcc": (0.4, 0.5, 2.7, 11.4),
    "181.mcf": (1.9, 1.9, 2.8, 7.8),
    "186.crafty": (1.0, 0.8, 3.9, 15.2),
    "197.parser": (0.9, 1.0, 2.7, 12.6),
    "253.perlbmk": (0.6, 0.1, 1.8, 9.9),
    "254.gap": (0.3, 0.9, 2.0, 7.1),
    "255.vortex": (0.5, 0.8, 5.1, 15.1),
    "256.bzip2": (0.3, 0.6, 3.1, 11.3),
    "300.twolf": (0.3, 0.3, 0.8, 1.9),
}

#: What differs: the subject, the slides' set-up, and ours.
DIFFERENCES = [
    ("Compiler", "libFirm, whose allocator works in SSA form",
     "LLVM 19, whose allocator has coalesced and spilled before the SSA "
     "assignment starts"),
    ("Programs", "11 integer programs of SPEC CPU2000",
     "other programs, on inputs of tens of millions of instructions"),
    ("Baseline", "the same allocator without permi",
     "that, as the control, and stock LLVM as well"),
    ("Instructions", "counted by a modified emulator",
     "counted by perm-sim; an annulled delay slot does not count"),
    ("Time", "measured on an FPGA prototype at 80 MHz",
     "cycles of a model of the LEON3 pipeline, not checked against hardware"),
    ("System", "Linux", "bare metal with newlib"),
    ("C library", "not stated", "stated for each figure"),
]


def ratios(coalescer: str) -> list[float]:
    column = COALESCERS.index(coalescer)
    return [1 - row[column] / 100 for row in REDUCTIONS.values()]
