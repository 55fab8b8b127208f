"""The compilers and machines under test, and the steps that use them."""
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .case import Command, Failure, Finished, SetupError, Workspace
from .store import Store, digest

GUEST = Path(__file__).resolve().parent / "guest"
TARGET = ("--target=sparc-unknown-elf", "-mcpu=leon3")
QEMU = ("qemu-system-sparc", "-M", "leon3_generic", "-display", "none",
        "-monitor", "none", "-serial", "stdio", "-nic", "none", "-no-reboot",
        "-kernel")
# What guest/Status.c prints last if the program succeeds.
SUCCESS = "\nexit 0\n"


def require_program(name: str, package: str) -> Path:
    found = shutil.which(name)
    if not found:
        raise SetupError(f"{name} is missing (Debian: {package})")
    return Path(found)


def sources(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*"))
            if path.is_file() and path.suffix != ".pyc"]


def qemu_seconds(instructions: int) -> int:
    """Ample, even with permis to emulate. QEMU cannot count instructions."""
    return 10 + instructions // 1_000_000


@dataclass(frozen=True)
class Run:
    """How a guest ended: `outcome` is perm-sim's, such as "exit" or "limit"."""

    outcome: str
    status: int
    stdout: str
    complaint: str
    counts: dict[str, int]

    @property
    def succeeded(self) -> bool:
        return self.outcome == "exit" and self.status == 0


class Tools:
    def __init__(self, build: Path, state: Path) -> None:
        self.build = build
        self.state = state
        self.clang = build / "bin" / "clang"
        self.simulator = build / "bin" / "perm-sim"
        self.sysroot = build / "lib" / "sparc-perm"
        for path in (self.clang, self.simulator, self.sysroot / "leon3.ld"):
            if not path.exists():
                raise SetupError(f"{path} is missing: scripts/setup builds it")
        stock = require_program("clang-19", "clang-19")
        self.stock = [str(stock), *TARGET, "-fno-crash-diagnostics",
                      "-nostdlibinc", "-isystem", str(self.sysroot / "include")]
        require_program(QEMU[0], "qemu-system-sparc")
        self.linker = require_program("sparc64-linux-gnu-ld",
                                      "binutils-sparc64-linux-gnu")
        state.mkdir(parents=True, exist_ok=True)
        self.store = Store(state)

        # What stock clang makes of a file depends on these alone.
        self.stock_digest = digest(
            stock, *sorted((self.sysroot / "include").rglob("*.h")))
        self.simulator_digest = digest(self.simulator)
        self.library_digests = {
            flavour: digest(self.sysroot / "leon3.ld",
                            *sorted(self.sysroot.glob(f"{flavour}/*")))
            for flavour in ("plain", "perm", "control")}
        own = sources(GUEST.parent)
        # A verdict stands for as long as none of these changes.
        self.digest = digest(self.clang, self.stock_digest,
                             self.simulator_digest, self.library_digests, *own)

    def compile_once(self, space: Workspace, flags: Command, source: Path,
                     output: str) -> Finished:
        """Runs stock clang, unless it has made this output before."""
        command = [*self.stock, *flags, "-c", source, "-o", output]
        key = digest("stock", self.stock_digest, list(map(str, flags)),
                     space.folder / source)
        if known := self.store.get_bytes(key):
            (space.folder / output).write_bytes(known)
            space.note(command)
            return Finished(0, "", "")
        finished = space.run(command)
        if finished.status == 0:
            self.store.put_bytes(key, (space.folder / output).read_bytes())
        return finished

    def guest_object(self, space: Workspace, name: str) -> str:
        output = f"{name}.o"
        finished = self.compile_once(space, ["-O2", "-Wa,--noexecstack"],
                                     GUEST / name, output)
        if finished.status:
            raise Failure(f"{name}: {finished.complaint()}")
        return output

    def link(self, space: Workspace, flavour: str, inputs: Command,
             program: str) -> None:
        """Links as the driver does, so that a reference needs no compiler."""
        libraries = self.sysroot / flavour
        space.require("link", [
            self.linker, "-m", "elf32_sparc", "--gc-sections",
            "-T", self.sysroot / "leon3.ld", libraries / "crt0.o", *inputs,
            "-L", libraries, "--start-group", "-lc", "-lm", "-lleon3",
            "-lclang_rt.builtins", "--end-group", "-o", program])

    def link_with_status(self, space: Workspace, flavour: str) -> None:
        """Links <flavour>.o for QEMU, which has no exit status to give."""
        self.link(space, flavour, [f"{flavour}.o", "--wrap=_exit",
                                   self.guest_object(space, "Status.c")],
                  flavour)

    def simulate(self, space: Workspace, options: Sequence[str],
                 program: str) -> Run:
        report = space.folder / "stats.json"
        report.unlink(missing_ok=True)
        finished = space.run([self.simulator, *options, "--dir", ".",
                              "--stats-json", report.name, f"./{program}"])
        if not report.exists():
            raise Failure(f"perm-sim: {finished.complaint()}")
        stats = json.loads(report.read_text())
        return Run(stats["outcome"], finished.status, finished.stdout,
                   finished.complaint(),
                   {"instructions": stats["instructions"],
                    "permis executed": stats["permi5"] + stats["permi23"],
                    "interrupts": stats["interrupts"],
                    "permis undone": stats["reverted"]})
