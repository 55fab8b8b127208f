"""Compiles program.c with stock clang and with -mperm, and compares the runs.

Stock clang optimises the program once, and both back ends start from that
bitcode. It and the plain run owe nothing to our back end, so they are kept and
outlive changes to it.
"""
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .case import Failure, Workspace
from .store import digest
from .tools import QEMU, SUCCESS, Tools, qemu_seconds

SOURCE = "program.c"
BITCODE = "program.bc"
BACK_END = ("-Xclang", "-disable-llvm-passes", "-Qunused-arguments", "-c",
            BITCODE)
# "default" passes no -perm-regalloc.
ASSIGNERS = ("default", "llvm", "naive", "biased", "recolor", "ilp")
VERIFIER = ("-mllvm", "-verify-machineinstrs")
# A longer program runs on the architectural engine alone.
LOCKSTEP_LIMIT = 3_000_000


class NoReference(Exception):
    """The program fails without -mperm, at the step `stage`."""

    def __init__(self, stage: str, complaint: str) -> None:
        super().__init__(f"{stage}: {complaint}")
        self.stage = stage


@dataclass(frozen=True)
class Program:
    """The flags of the workspace's program, and its run without -mperm."""

    flags: Sequence[str]
    stdout: str
    instructions: int

    @property
    def limit(self) -> int:
        """More instructions than any right translation executes."""
        return 4 * self.instructions + 1_000_000


@dataclass(frozen=True)
class Variant:
    assigner: str
    lowering: str = "optimal"
    slots: str = "any"

    def flags(self) -> list[str]:
        options = ["verify", f"lowering={self.lowering}",
                   f"fill-slots={self.slots}"]
        if self.assigner != "default":
            # Or else a poor assignment would be dropped, and never run.
            options += [f"regalloc={self.assigner}", "keep-cheaper=false"]
        return ["-mperm", *(word for option in options
                            for word in ("-mllvm", f"-perm-{option}"))]

    @property
    def flavour(self) -> str:
        return "control" if self.lowering == "moves" else "perm"


def run_plain(tools: Tools, space: Workspace, flags: Sequence[str],
              limit: int) -> Program:
    compiled = space.run([*tools.stock, *flags, *BACK_END, "-o", "plain.o"])
    if compiled.status:
        raise NoReference("compile", compiled.complaint())
    try:
        tools.link(space, "plain", ["plain.o"], "plain")
    except Failure as failure:
        raise NoReference("link", str(failure)) from None
    run = tools.simulate(space, ["--fast", "--max-instructions", str(limit)],
                         "plain")
    if run.succeeded:
        return Program(flags, run.stdout, run.counts["instructions"])
    if run.outcome == "limit":
        raise NoReference("limit", run.complaint)
    # The model is not to blame only if the program fails elsewhere too.
    tools.link_with_status(space, "plain")
    emulated = space.run([*QEMU, "plain"],
                         qemu_seconds(run.counts["instructions"]))
    if emulated.stdout.endswith(SUCCESS):
        raise Failure(f"without -mperm it runs on QEMU only: {run.complaint}")
    raise NoReference("run", run.complaint)


def reference(tools: Tools, space: Workspace, flags: Sequence[str],
              limit: int) -> Program:
    """Writes the bitcode, and finds out what the program does."""
    compiled = tools.compile_once(space, [*flags, "-emit-llvm"], Path(SOURCE),
                                  BITCODE)
    if compiled.status:
        raise NoReference("compile", compiled.complaint())
    key = digest("reference", space.folder / BITCODE, list(flags), limit)
    if known := tools.store.get(key):
        return Program(**known)
    program = run_plain(tools, space, flags, limit)
    tools.store.put(key, vars(program))
    return program


def count_code(space: Workspace, records: Path) -> None:
    lines = records.read_bytes().splitlines() if records.exists() else []
    functions = [json.loads(line) for line in lines]
    permis = sum(record["permi5"] + record["permi23"] for record in functions)
    space.counts.update({
        "functions": len(functions),
        "functions assigned afresh": sum(
            record["regalloc_outcome"] in ("assigned", "optimal")
            for record in functions),
        "permis compiled": permis,
        "with a permi of their own": int(permis > 0)})


def compile_variant(tools: Tools, space: Workspace, program: Program,
                    variant: Variant) -> None:
    """Writes <flavour>.o, and counts what is in it."""
    records = space.folder / "shuffles.jsonl"
    command = [str(tools.clang), *program.flags, *variant.flags(),
               "-fno-crash-diagnostics", f"-mperm-stats={records.name}",
               *BACK_END, "-o", f"{variant.flavour}.o"]
    finished = space.run([*command, *VERIFIER])
    if "Bad machine code" in finished.stderr:
        # Some of stock LLVM's own SPARC code does not pass its verifier.
        stock = space.run([*tools.stock, *program.flags, *BACK_END, *VERIFIER,
                           "-o", "plain.o"])
        excused = "Bad machine code" in stock.stderr
        space.counts["without LLVM's machine verifier"] += excused
        records.unlink(missing_ok=True)
        finished = space.run(command if excused else [*command, *VERIFIER])
    if finished.status:
        raise Failure(f"clang -mperm: {finished.complaint()}")
    count_code(space, records)


def compare(tools: Tools, space: Workspace, program: Program,
            variant: Variant) -> None:
    compile_variant(tools, space, program, variant)
    flavour = variant.flavour
    lockstep = program.instructions <= LOCKSTEP_LIMIT
    period = 37 + int(digest(space.folder / SOURCE), 16) % 200
    options = ["--check" if lockstep else "--fast", "--interrupt-every",
               str(period), "--max-instructions", str(program.limit)]
    # Variants often agree byte for byte, and then one run serves them all.
    key = digest("run", space.folder / f"{flavour}.o", options, program.stdout,
                 tools.library_digests[flavour], tools.simulator_digest)
    counts = tools.store.get(key)
    if not counts:
        tools.link(space, flavour, [f"{flavour}.o"], flavour)
        run = tools.simulate(space, options, flavour)
        if not run.succeeded:
            raise Failure(f"with -mperm: {run.complaint}")
        space.require_output("-mperm", "stock clang", program.stdout)
        counts = run.counts
        tools.store.put(key, counts)
    space.counts.update(counts)
    space.counts["too long for lockstep"] += not lockstep
