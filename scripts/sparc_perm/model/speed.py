# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Times QEMU and both engines on the same plain binaries.

QEMU has no host to give arguments and files, so Standalone.c builds them into
the program, and repeats it so that QEMU's start and its translation count for
little.
"""
import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..tools import QEMU
from ..failure import Failure
from ..evaluate.build import Builder
from ..process import Command, execute, run
from ..evaluate.program import Program

from . import print_header, print_row

HARNESS = Path(__file__).with_name("Standalone.c")
WRAPPED = ("main", "_exit", "_open", "_close", "_read", "_write", "_isatty")
#: Processor time for one run.
LIMIT = ("prlimit", "--cpu=3600")


def c_string(data: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in data) + '"'


def settings(program: Program, rounds: int) -> str:
    """The definitions that Standalone.c needs."""
    files = [path for path in program.input.rglob("*") if path.is_file()]
    if len(files) > 1:
        raise Failure(f"{program.name} has {len(files)} input files, and only "
                      "one can be built in")
    data = b"".join(path.read_bytes() for path in files)
    words = [c_string(word.encode())
             for word in [program.name, *program.manifest.args]]
    return (f"char *StandaloneArgv[] = {{{', '.join(words)}, 0}};\n"
            f"const int StandaloneArgc = {len(words)};\n"
            f"const char StandaloneInput[] = {c_string(data)};\n"
            f"const unsigned StandaloneInputSize = {len(data)};\n"
            f"const unsigned StandaloneRounds = {rounds};\n")


def link(builder: Builder, program: Program, rounds: int, folder: Path) -> Path:
    objects = [builder.target_object(program, source, [])
               for source in program.sources]
    (folder / "settings.c").write_text(settings(program, rounds))
    run([builder.tools.clang, "-O2", *(each.path for each in objects), HARNESS,
         "settings.c", *(f"-Wl,--wrap={name}" for name in WRAPPED), "-lm",
         "-o", "program"], folder)
    return folder / "program"


def time_once(name: str, command: Command, expected: bytes) -> float:
    finished = execute([*LIMIT, *command])
    if finished.stdout != expected:
        raise Failure(f"{name} printed {finished.stdout!r}, not {expected!r}"
                      + finished.quoted_stderr())
    return finished.cpu_seconds


def time_program(builder: Builder, program: Program, instructions: int,
                 repeats: int, folder: Path) -> None:
    simulator, report = builder.tools.simulator, folder / "stats.json"

    def counts() -> dict[str, int]:
        return dict(json.loads(report.read_text()))

    binary = link(builder, program, 1, folder)
    once = execute(
        [*LIMIT, simulator, "--fast", "--stats-json", report, binary])
    if once.status != program.manifest.status:
        raise Failure(f"{program.name} ended with status {once.status} when "
                      "built to stand alone" + once.quoted_stderr())
    rounds = max(1, round(instructions / counts()["instructions"]))
    binary = link(builder, program, rounds, folder)

    machines: dict[str, Command] = {
        "QEMU": [*QEMU, binary],
        "--fast": [simulator, "--fast", binary],
        "the pipeline": [simulator, "--stats-json", report, binary]}
    # The machines take turns, so that all meet the same load.
    times = [[time_once(f"{program.name} on {name}", command,
                        once.stdout * rounds)
              for name, command in machines.items()] for _ in range(repeats)]
    qemu, fast, pipeline = (min(column) for column in zip(*times))
    done = counts()
    print_row([program.name, f"{done['instructions'] / 1e6:.0f}",
               *(f"{seconds:.2f}" for seconds in (qemu, fast, pipeline)),
               f"{fast / qemu:.2f}", f"{pipeline / fast:.1f}",
               f"{done['cycles'] / pipeline / 1e6:.0f}"])


def benchmark(builder: Builder, programs: Sequence[Program], instructions: int,
              repeats: int) -> None:
    if not shutil.which(QEMU[0]):
        raise Failure(f"{QEMU[0]} is missing (Debian: qemu-system-sparc)")
    print_header("program", "M instructions", "QEMU, s", "`--fast`, s",
                 "pipeline, s", "`--fast` / QEMU", "pipeline / `--fast`",
                 "pipeline, MHz")
    for program in programs:
        with tempfile.TemporaryDirectory() as folder:
            time_program(builder, program, instructions, repeats, Path(folder))
