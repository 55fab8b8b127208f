# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The ways to compile that are under test, and the flavours of each."""
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..failure import Failure
from ..process import run


def mllvm(*options: str) -> tuple[str, ...]:
    return tuple(word for option in options for word in ("-mllvm", option))


FLAVOURS = {
    "stock": (),
    "control": ("-mperm", *mllvm("-perm-lowering=moves")),
    "perm": ("-mperm",),
    "gcc": (),
}
#: Makes our driver link the control's libraries.
TUNED_LIBRARIES = ("-mleon3-tune",)
#: The options of LLVM that no pass of the optimiser can depend on.
BACK_END_OPTION = re.compile(
    r"-(regalloc|join-liveintervals|perm-(regalloc|keep-cheaper|fill-slots))=")

#: The studies. Each answers one question about the default configuration.
SHARE, LEVEL, PROFILE, WIDTH = "share", "level", "profile", "width"
#: The most registers that a permi may name. The last is the default.
WIDTHS = (2, 3, 4, 5)
#: Starts the name of each configuration that measures a share.
WITHOUT = "without-"
#: In --configs, this stands for them all.
SHARES = "shares"


def optimiser_flags(flags: Sequence[str]) -> list[str]:
    """Those that may change the bitcode: all but a few known ones."""
    kept: list[str] = []
    for flag in flags:
        if kept[-1:] == ["-mllvm"] and BACK_END_OPTION.match(flag):
            kept.pop()
        else:
            kept.append(flag)
    return kept


@dataclass(frozen=True)
class Configuration:
    name: str
    description: str
    #: Options that stock LLVM knows. Every flavour but GCC gets them.
    llvm_flags: tuple[str, ...] = ()
    #: Options of ours, for the control and -mperm.
    perm_flags: tuple[str, ...] = ()
    #: In place of -O2, for every flavour.
    level: tuple[str, ...] = ()
    #: Whether our flavours get a profile of the program's training run.
    trained: bool = False
    #: Whether it also runs under timer interrupts, to provoke reversals.
    interrupted: bool = False
    #: Whether its compile time is measured. LLVM's other allocators are not
    #: ours, and the default's time bounds that of its parts.
    timed: bool = False
    #: Whether it takes too long to compile once more just for the stopwatch.
    slow: bool = False
    #: Whether it comes from a user's file. Then it is compiled in one go.
    user: bool = False
    #: Whether it runs in every placement even if it is not the first.
    placed: bool = False
    #: The shared libraries that its flags load.
    plugins: tuple[Path, ...] = ()
    #: The study that it is part of, and the only flavours that this needs.
    study: str = ""
    study_flavours: tuple[str, ...] = ("perm",)
    #: In the study of widths, the configuration whose permis it restricts.
    base: str = ""
    width: int = 0

    def flags(self, flavour: str,
              extra: tuple[str, ...] = ()) -> tuple[str, ...]:
        if flavour == "gcc":
            return self.level
        if flavour == "stock":
            return self.level + self.llvm_flags
        # The last -perm-lowering counts, and the control must keep its own.
        switch, *lowering = FLAVOURS[flavour]
        return (*self.level, *self.llvm_flags, switch, *self.perm_flags, *extra,
                *lowering)

    def at_width(self, width: int) -> "Configuration":
        return replace(
            self, name=f"{self.name}-width-{width}",
            description=f"{self.name}, with permis of at most {width} "
            "registers, and none in the libraries",
            perm_flags=(*self.perm_flags, *[f"-mperm-width={width}"]
                        * (width != WIDTHS[-1])),
            interrupted=False, timed=False, placed=False, study=WIDTH,
            base=self.name, width=width)


def paper(name: str, description: str, coalescer: str = "llvm",
          slots: str = "none", alone: bool = False,
          llvm_flags: tuple[str, ...] = (), timed: bool = False,
          ) -> Configuration:
    """The original work's experiment, without our LEON3 back end.

    A coalescer that is `alone` never falls back to LLVM's assignment.
    """
    return Configuration(
        name, description, llvm_flags,
        ("-mno-leon3-tune", *mllvm(
            f"-perm-regalloc={coalescer}", f"-perm-fill-slots={slots}",
            *["-perm-keep-cheaper=false"] * alone)),
        timed=timed or alone, slow=coalescer == "ilp",
        interrupted=coalescer == "naive")


def without(part: str, description: str, option: str) -> Configuration:
    return Configuration(WITHOUT + part, description,
                         perm_flags=mllvm(option), study=SHARE)


CONFIGURATIONS = {configuration.name: configuration for configuration in [
    Configuration("default", "what -mperm does unasked", interrupted=True,
                  timed=True),
    paper("untuned", "refine, filling delay slots with any instruction",
          "refine", "any"),
    paper("refine+slots", "refine, filling delay slots with shuffle code only",
          "refine", "shuffle"),
    paper("refine", "LLVM's assignment, refined", "refine"),
    paper("greedy", "LLVM's default allocator", timed=True),
    paper("pbqp", "LLVM's PBQP allocator", llvm_flags=mllvm("-regalloc=pbqp")),
    paper("basic", "LLVM's basic allocator",
          llvm_flags=mllvm("-regalloc=basic")),
    paper("uncoalesced", "LLVM's basic allocator without coalescing",
          llvm_flags=mllvm("-regalloc=basic", "-join-liveintervals=false")),
    paper("ilp", "SSA assignment by integer programming", "ilp", alone=True),
    paper("recolor", "SSA assignment by recolouring", "recolor", alone=True),
    paper("biased", "SSA assignment guided by preferences", "biased",
          alone=True),
    paper("naive", "SSA assignment to any free register", "naive", alone=True),
    Configuration("O3", "every compiler at -O3", level=("-O3",), placed=True,
                  study=LEVEL, study_flavours=("gcc", "perm")),
    Configuration("Os", "every compiler at -Os", level=("-Os",), study=LEVEL,
                  study_flavours=("gcc", "perm")),
    Configuration("profile", "the default, with a training run's profile",
                  trained=True, placed=True, study=PROFILE),
    without("assignment", "registers assigned afresh", "-perm-regalloc=llvm"),
    without("slots", "more delay slots filled", "-perm-fill-slots=none"),
]}


def shares(clang: Path) -> dict[str, Configuration]:
    """One for each part of the tuning that this compiler can leave out."""
    text = run([clang, "-mllvm", "--help", "-c", "-x", "c", os.devnull,
                "-o", os.devnull]).text
    listing = re.search(r"--leon3-without=.*\n((?: +=.*\n)+)", text)
    if not listing:
        raise Failure(f"{clang} has no option -leon3-without")
    found = [without(part, description, f"-leon3-without={part}")
             for part, description
             in re.findall(r"=(\S+) +- +(.*)", listing[1])]
    return {each.name: each for each in found}
