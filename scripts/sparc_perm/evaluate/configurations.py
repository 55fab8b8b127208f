# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The register allocators under test, and the flavours of each."""
from dataclasses import dataclass
from pathlib import Path


def mllvm(*options: str) -> tuple[str, ...]:
    return tuple(word for option in options for word in ("-mllvm", option))


FLAVOURS = {
    "stock": (),
    "control": ("-mperm", *mllvm("-perm-lowering=moves")),
    "perm": ("-mperm",),
    "gcc": (),
}


@dataclass(frozen=True)
class Configuration:
    name: str
    description: str
    #: Options that stock LLVM knows. Every flavour but GCC gets them.
    llvm_flags: tuple[str, ...] = ()
    #: Options of ours, for the control and -mperm.
    perm_flags: tuple[str, ...] = ()
    #: Whether it also runs under timer interrupts, to provoke reversals.
    interrupted: bool = False
    #: Whether its compile time is measured. LLVM's other allocators are not
    #: ours, and the default's time bounds that of its parts.
    timed: bool = True
    #: Whether it takes too long to compile once more just for the stopwatch.
    slow: bool = False
    #: Whether it comes from a user's file. Then its flags may act before the
    #: back end, and it runs in every placement.
    user: bool = False
    #: The shared libraries that its flags load.
    plugins: tuple[Path, ...] = ()

    def flags(self, flavour: str,
              extra: tuple[str, ...] = ()) -> tuple[str, ...]:
        if flavour == "gcc":
            return ()
        if flavour == "stock":
            return self.llvm_flags
        # The last -perm-lowering counts, and the control must keep its own.
        switch, *lowering = FLAVOURS[flavour]
        return (*self.llvm_flags, switch, *self.perm_flags, *extra, *lowering)


NO_SLOTS = mllvm("-perm-fill-slots=none")
KEEP = mllvm("-perm-regalloc=llvm") + NO_SLOTS


def alone(coalescer: str) -> tuple[str, ...]:
    """The coalescer with no falling back to LLVM's assignment."""
    return NO_SLOTS + mllvm(f"-perm-regalloc={coalescer}",
                            "-perm-keep-cheaper=false")


CONFIGURATIONS = {configuration.name: configuration for configuration in [
    Configuration("default", "what -mperm does unasked", interrupted=True),
    Configuration("refine+slots",
                  "the default, filling delay slots with shuffle code only",
                  perm_flags=mllvm("-perm-fill-slots=shuffle"), timed=False),
    Configuration("refine", "the default, filling no more delay slots than "
                  "LLVM does", perm_flags=NO_SLOTS, timed=False),
    Configuration("greedy", "LLVM's default allocator", perm_flags=KEEP),
    Configuration("pbqp", "LLVM's PBQP allocator",
                  mllvm("-regalloc=pbqp"), KEEP, timed=False),
    Configuration("basic", "LLVM's basic allocator",
                  mllvm("-regalloc=basic"), KEEP, timed=False),
    Configuration("uncoalesced", "LLVM's basic allocator without coalescing",
                  mllvm("-regalloc=basic", "-join-liveintervals=false"), KEEP,
                  timed=False),
    Configuration("ilp", "SSA assignment by integer programming",
                  perm_flags=alone("ilp"), slow=True),
    Configuration("recolor", "SSA assignment by recolouring",
                  perm_flags=alone("recolor")),
    Configuration("biased", "SSA assignment guided by preferences",
                  perm_flags=alone("biased")),
    Configuration("naive", "SSA assignment to any free register",
                  perm_flags=alone("naive"), interrupted=True),
]}
