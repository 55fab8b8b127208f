"""The ways in which our compiler is run, always under its checkers."""
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass

from .case import Workspace, complaint
from .rig import STOCK, Rig, StageFault

# "default" passes no -perm-regalloc, and TUNED is that without permis.
TUNED = "tuned"
ASSIGNERS = ("default", "llvm", "naive", "biased", "recolor", "ilp", TUNED)
VERIFIER = ("-mllvm", "-verify-machineinstrs")
RECORDS = "shuffles.jsonl"


@dataclass(frozen=True)
class Variant:
    """With no assigner, it is our compiler without -mperm."""

    assigner: str | None = None
    lowering: str = "optimal"
    slots: str = "any"

    def __str__(self) -> str:
        return f"clang {self.switch if self.assigner else 'without -mperm'}"

    @property
    def switch(self) -> str:
        return "-mleon3-tune" if self.assigner == TUNED else "-mperm"

    def flags(self) -> list[str]:
        if not self.assigner:
            return ["-mllvm", "-perm-verify"]
        options = ["verify", f"lowering={self.lowering}",
                   f"fill-slots={self.slots}"]
        if self.assigner not in ("default", TUNED):
            # Or else a poor assignment would be dropped, and never run.
            options += [f"regalloc={self.assigner}", "keep-cheaper=false"]
        return [self.switch, *(word for option in options
                               for word in ("-mllvm", f"-perm-{option}"))]

    @property
    def flavour(self) -> str:
        if not self.assigner:
            return "plain"
        has_permis = self.lowering != "moves" and self.assigner != TUNED
        return "perm" if has_permis else "control"


PLAIN = Variant()


def draw_variant(choices: random.Random, assigner: str) -> Variant:
    return Variant(assigner,
                   choices.choice(["optimal"] * 4 + ["heuristic", "moves"]),
                   choices.choice(["any"] * 8 + ["shuffle", "none"]))


def count_code(space: Workspace) -> None:
    records = space.folder / RECORDS
    lines = records.read_bytes().splitlines() if records.exists() else []
    functions = [json.loads(line) for line in lines]
    space.counts.update({
        "functions": len(functions),
        "functions assigned afresh": sum(
            record["regalloc_outcome"] in ("assigned", "optimal")
            for record in functions),
        "permis compiled": sum(record["permi5"] + record["permi23"]
                               for record in functions)})
    space.counts["with a permi of their own"] = min(
        1, space.counts["permis compiled"])


def stock_fails_verifier(rig: Rig, space: Workspace, flags: Sequence[str],
                         source: str) -> bool:
    try:
        rig.compile_by(STOCK, space, [*flags, *VERIFIER], source, "stock.o")
    except StageFault as fault:
        return "machine code errors" in str(fault)
    return False


def compile_variant(rig: Rig, space: Workspace, variant: Variant,
                    flags: Sequence[str], source: str, output: str) -> str:
    """Returns `output`, and counts what -mperm has put into it."""
    command = [str(rig.tools.clang), *flags, *variant.flags(),
               *([f"-mperm-stats={RECORDS}"] if variant.assigner else []),
               "-fno-crash-diagnostics", "-c", source, "-o", output]
    (space.folder / RECORDS).unlink(missing_ok=True)
    finished = space.run([*command, *VERIFIER])
    if "Bad machine code" in finished.stderr:
        # Some of LLVM's own SPARC code is right, yet fails its verifier.
        excused = stock_fails_verifier(rig, space, flags, source)
        space.counts["objects without LLVM's machine verifier"] += excused
        (space.folder / RECORDS).unlink(missing_ok=True)
        finished = space.run(command if excused else [*command, *VERIFIER])
    if finished.status:
        raise StageFault("compile", str(variant), complaint(finished))
    count_code(space)
    return output
