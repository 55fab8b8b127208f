"""Compiles by a judge, links, and runs, each at most once for its inputs."""
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..cache import Cache, digest_of, file_digest, folder_digest
from ..process import Command
from ..tools import QEMU, Tools, program_digest, require_program
from .case import CPU_SECONDS, BYTES, Fault, Workspace, complaint

GUEST = Path(__file__).resolve().parent / "guest"
GCC, STOCK = "GCC", "stock clang"
# The flags by which the driver chooses each flavour of the libraries.
FLAVOURS = {"plain": (), "perm": ("-mperm",),
            "control": ("-mperm", "-mllvm", "-perm-lowering=moves")}
# What guest/Status.c prints last if the program succeeds.
SUCCESS = "\nexit 0\n"


class StageFault(Fault):
    """A program does not get past `stage`: compile, link, run or limit."""

    def __init__(self, stage: str, who: str, why: str) -> None:
        super().__init__(f"{who}: {stage}: {why}")
        self.stage = stage


@dataclass(frozen=True)
class Run:
    """A run on the model that ended with status 0."""

    stdout: str
    counts: dict[str, int]

    @property
    def instructions(self) -> int:
        return self.counts["instructions"]

    @property
    def limit(self) -> int:
        """More instructions than any other assignment or lowering executes."""
        return 4 * self.instructions + 1_000_000


class Rig:
    """The tools under test, the judges, and what is kept of their work."""

    def __init__(self, tools: Tools, state: Path) -> None:
        self.tools = tools
        self.state = state
        self.cache = Cache(state)
        self._machine = digest_of(program_digest(tools.clang),
                                  program_digest(tools.simulator),
                                  folder_digest(tools.sysroot))
        self._headers = folder_digest(tools.sysroot / "include")
        self._judges: dict[str, Command] = {
            GCC: [tools.gcc, *tools.gcc_flags],
            STOCK: [tools.stock, *tools.stock_flags, "-fno-crash-diagnostics"]}
        require_program(QEMU[0])
        #: A verdict stands for as long as this stays the same.
        self.digest = digest_of(
            self._machine, file_digest(tools.gcc), file_digest(tools.stock),
            self._judges, folder_digest(GUEST.parent))

    def compile_by(self, judge: str, space: Workspace, flags: Sequence[str],
                   source: str, output: str) -> str:
        """Returns `output`. The object outlives changes to our compiler."""
        compiler, *target = self._judges[judge]
        command = [compiler, *target, *flags, "-c", source, "-o", output]
        files = [space.folder / source, *sorted(space.folder.glob("*.h"))]
        key = [file_digest(Path(compiler)), self._headers, target, flags,
               [file_digest(path) for path in files]]

        def produce(entry: Path) -> None:
            finished = space.run(command)
            if finished.status:
                raise StageFault("compile", judge, complaint(finished))
            shutil.copyfile(space.folder / output, entry / "object")

        (space.folder / output).unlink(missing_ok=True)
        entry = self.cache.entry("objects", key, produce)
        if not (space.folder / output).exists():
            shutil.copyfile(entry / "object", space.folder / output)
            space.note(command)
        return output

    def guest_object(self, space: Workspace, name: str, judge: str = STOCK,
                     level: str = "-O2") -> str:
        """Compiles a file of guest/."""
        shutil.copyfile(GUEST / name, space.folder / name)
        return self.compile_by(judge, space, [level, "-Wa,--noexecstack"], name,
                               f"{name}.o")

    def _link_command(self, flavour: str, inputs: Sequence[str],
                      program: str) -> Command:
        return [self.tools.clang, *FLAVOURS[flavour], *inputs, "-lm",
                "-o", program]

    def link(self, space: Workspace, who: str, flavour: str,
             inputs: Sequence[str], program: str) -> None:
        finished = space.run(self._link_command(flavour, inputs, program))
        if finished.status:
            raise StageFault("link", who, complaint(finished))

    def link_for_qemu(self, space: Workspace, who: str, flavour: str,
                      inputs: Sequence[str], program: str) -> None:
        """QEMU has no exit status to give, so the program prints SUCCESS."""
        status = self.guest_object(space, "Status.c")
        self.link(space, who, flavour, [*inputs, status, "-Wl,--wrap=_exit"],
                  program)

    def _model_command(self, options: Sequence[str], program: str) -> Command:
        return [self.tools.simulator, *options, "--dir", ".",
                "--stats-json", "stats.json", f"./{program}"]

    def simulate(self, space: Workspace, who: str, options: Sequence[str],
                 program: str, seconds: int = CPU_SECONDS) -> Run:
        report = space.folder / "stats.json"
        report.unlink(missing_ok=True)
        finished = space.run(self._model_command(options, program), seconds)
        if not report.exists():
            raise Fault(f"perm-sim: {complaint(finished)}")
        stats = json.loads(report.read_text())
        if finished.status or stats["outcome"] != "exit":
            raise StageFault("limit" if stats["outcome"] == "limit" else "run",
                             who, complaint(finished))
        return Run(finished.stdout.decode(BYTES),
                   {"instructions": stats["instructions"],
                    "permis executed": stats["permi5"] + stats["permi23"],
                    "interrupts": stats["interrupts"],
                    "permis undone": stats["reverted"]})

    def link_and_run(self, space: Workspace, who: str, flavour: str,
                     objects: Sequence[str], options: Sequence[str],
                     program: str) -> Run:
        """Variants often agree byte for byte, and then one run serves all."""
        key = [self._machine, flavour, options,
               [file_digest(space.folder / name) for name in objects]]
        if known := self.cache.get("runs", key):
            space.note(self._link_command(flavour, objects, program))
            space.note(self._model_command(options, program), known["stdout"])
            return Run(**known)
        self.link(space, who, flavour, objects, program)
        run = self.simulate(space, who, options, program)
        self.cache.put("runs", key, vars(run))
        return run


def fast(limit: int) -> list[str]:
    """perm-sim's options for the fast engine alone."""
    return ["--fast", "--max-instructions", str(limit)]


def qemu_seconds(instructions: int) -> int:
    """Ample, even with permis to emulate. QEMU cannot count instructions."""
    return 10 + instructions // 1_000_000
