# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Times QEMU and both engines on the same plain binaries.

QEMU has no host to give arguments and files, so Standalone.c builds them into
the program, and repeats it so that QEMU's start and its translation count for
little.
"""
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..evaluate.build import Builder
from ..evaluate.document import Table
from ..evaluate.measure import Record
from ..evaluate.program import Program
from ..failure import Failure
from ..process import Command, execute, run
from ..tools import QEMU, require_program

PROGRAMS = ["lua", "duktape", "bzip2", "spmv"]
HARNESS = Path(__file__).with_name("Standalone.c")
WRAPPED = ("main", "_exit", "_open", "_close", "_read", "_write", "_isatty")
#: Processor seconds for one run.
CPU_LIMIT = 3600
INSTRUCTIONS = 300_000_000


def c_string(data: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in data) + '"'


def settings(program: Program, rounds: int) -> str:
    """The definitions that Standalone.c needs."""
    named = {program.manifest.stdin, *program.manifest.args}
    files = [path for path in program.input.iterdir() if path.name in named]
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
    objects = builder.target_objects(program, "stock", [])
    (folder / "settings.c").write_text(settings(program, rounds))
    run([builder.tools.clang, "-O2", *(each.path for each in objects), HARNESS,
         "settings.c", *(f"-Wl,--wrap={name}" for name in WRAPPED), "-lm",
         "-o", "program"], folder)
    return folder / "program"


def time_once(name: str, command: Command, expected: bytes) -> float:
    finished = execute(command, cpu_limit=CPU_LIMIT)
    if finished.stdout != expected:
        raise Failure(f"{name} printed {finished.stdout!r}, not {expected!r}"
                      + finished.quoted_stderr())
    return finished.cpu_seconds


def time_program(builder: Builder, program: Program, instructions: int,
                 repeats: int, folder: Path) -> Record:
    simulator, report = builder.tools.simulator, folder / "stats.json"

    def counts() -> dict[str, int]:
        return dict(json.loads(report.read_text()))

    binary = link(builder, program, 1, folder)
    once = execute([simulator, "--fast", "--stats-json", report, binary],
                   cpu_limit=CPU_LIMIT)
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
    return {"program": program.name, "instructions": done["instructions"],
            "cycles": done["cycles"], "qemu_seconds": qemu,
            "fast_seconds": fast, "pipeline_seconds": pipeline}


def benchmark(builder: Builder, programs: Sequence[Program], instructions: int,
              repeats: int) -> list[Record]:
    require_program(QEMU[0])
    with tempfile.TemporaryDirectory() as folder:
        return [time_program(builder, program, instructions, repeats,
                             Path(folder)) for program in programs]


def table(records: Sequence[Record]) -> Table:
    def row(record: Record) -> list[str]:
        qemu, fast, pipeline = (record[f"{machine}_seconds"]
                                for machine in ("qemu", "fast", "pipeline"))
        return [record["program"], f"{record['instructions'] / 1e6:.0f}",
                *(f"{seconds:.2f}" for seconds in (qemu, fast, pipeline)),
                f"{fast / qemu:.2f}", f"{pipeline / fast:.1f}",
                f"{record['cycles'] / pipeline / 1e6:.0f}"]

    return Table(["program", "M instructions", "QEMU, s", "fast engine, s",
                  "pipeline, s", "fast engine / QEMU", "pipeline / fast engine",
                  "pipeline, MHz"], list(map(row, records)))
