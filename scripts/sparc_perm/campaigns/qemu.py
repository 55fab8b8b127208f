"""Whole -mperm programs on QEMU, where permi traps, and on both engines."""
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import csmith, differential, torture
from .case import BYTES, Case, Failure, SetupError, Workspace
from .differential import SOURCE, NoReference, Program, Variant
from .options import Options, spread
from .tools import GUEST, QEMU, SUCCESS, Tools, qemu_seconds

DUKTAPE = Path("/usr/share/duktape")
ENGINES: dict[str, list[str]] = {"architectural": ["--fast"], "pipeline": []}

Prepare = Callable[[Workspace], Program]


def emulate(space: Workspace, program: str, limit: int) -> str:
    return space.require("QEMU", [*QEMU, program], qemu_seconds(limit)).stdout


def compare_engines(tools: Tools, space: Workspace, program: str, printed: str,
                    limit: int) -> None:
    """Both engines must print what QEMU has printed."""
    for engine, options in ENGINES.items():
        run = tools.simulate(
            space, [*options, "--max-instructions", str(limit)], program)
        space.require_output(f"the {engine} engine", "QEMU", printed)
        if not run.succeeded:
            raise Failure(f"the {engine} engine: {run.complaint}")
    # As the model counts them in the same file.
    space.counts["permis executed"] += run.counts["permis executed"]


def prepare_duktape(tools: Tools, space: Workspace) -> Program:
    if not (DUKTAPE / "duktape.c").exists():
        raise SetupError(f"{DUKTAPE} is missing (Debian: duktape-dev)")
    shutil.copyfile(GUEST / "Duktape.c", space.folder / SOURCE)
    try:
        return differential.reference(
            tools, space, ["-O2", "-w", f"-I{DUKTAPE}"], 100_000_000)
    except NoReference as why:
        raise Failure(f"without -mperm: {why}") from None


def check(tools: Tools, prepare: Prepare, assigner: str,
          space: Workspace) -> None:
    program = prepare(space)
    space.counts.clear()
    differential.compile_variant(tools, space, program, Variant(assigner))
    tools.link_with_status(space, "perm")
    printed = emulate(space, "perm", program.limit)
    space.require_output("-mperm on QEMU", "stock clang",
                         program.stdout + SUCCESS)
    compare_engines(tools, space, "perm", printed, program.limit)


def cases(tools: Tools, options: Options) -> list[Case]:
    csmith.require_csmith()
    size = options.size(full=600, quick=12)
    # QEMU has no host to keep files.
    tests = [test for test in torture.tests(tools)
             if "tmpnam" not in test.read_text(BYTES)]
    tests = spread(tests, size // 2)
    programs: dict[str, Prepare] = {
        f"csmith-{index}": partial(csmith.prepare, tools, index)
        for index in range(size - len(tests))}
    programs |= {test.stem: partial(torture.prepare, tools, test, "-O2")
                 for test in tests}
    work = [(name, prepare, options.assigner(index))
            for index, (name, prepare) in enumerate(programs.items())]
    if not (options.quick or options.count):
        work.append(("duktape", partial(prepare_duktape, tools),
                     options.assigner(0)))
    return [Case("qemu", f"{name}-{assigner}",
                 partial(check, tools, prepare, assigner))
            for name, prepare, assigner in work]
