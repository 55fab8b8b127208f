"""Whole -mperm programs on QEMU, where permi traps, and on both engines."""
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..failure import SetupError
from ..tools import QEMU
from . import csmith, differential, suite, torture
from .case import BYTES, Case, Fault, Workspace
from .differential import SOURCE, Program, Reference
from .options import Options, spread
from .rig import GUEST, SUCCESS, Rig, qemu_seconds
from .variants import TUNED, Variant

DUKTAPE = Path("/usr/share/duktape")
ENGINES: dict[str, list[str]] = {"fast": ["--fast"], "pipeline": []}

Prepare = Callable[[Workspace], tuple[Program, Reference]]


def emulate(space: Workspace, program: str, limit: int) -> str:
    return space.require("QEMU", [*QEMU, program], qemu_seconds(limit))


def compare_engines(rig: Rig, space: Workspace, program: str, printed: str,
                    limit: int) -> None:
    """Both engines must print what QEMU has printed."""
    for engine, options in ENGINES.items():
        who = f"the {engine} engine"
        run = rig.simulate(space, who, [*options, "--max-instructions",
                                        str(limit)], program)
        space.require_output(who, "QEMU", printed)
    # As the model counts them in the same file.
    space.counts["permis executed"] += run.counts["permis executed"]


def prepare_duktape(rig: Rig, space: Workspace) -> tuple[Program, Reference]:
    if not (DUKTAPE / "duktape.c").exists():
        raise SetupError(f"{DUKTAPE} is missing (Debian: duktape-dev)")
    shutil.copyfile(GUEST / "Duktape.c", space.folder / SOURCE)
    program = Program(["-O2", "-w", f"-I{DUKTAPE}"], [], 100_000_000)
    return program, differential.reference(rig, space, program)


def prepare_torture(rig: Rig, test: suite.Test,
                    space: Workspace) -> tuple[Program, Reference]:
    program = suite.prepare(rig, space, test, "-O2")
    expected, _ = torture.establish(rig, space, test, "-O2", program)
    return program, expected


def check(rig: Rig, prepare: Prepare, assigner: str, space: Workspace) -> None:
    program, expected = prepare(space)
    limit = differential.run_plain(rig, space, program).limit
    space.counts.clear()
    variant = Variant(assigner)
    rig.link_for_qemu(space, str(variant), variant.flavour,
                      differential.build(rig, space, program, variant), "perm")
    printed = emulate(space, "perm", limit)
    space.require_output(f"{variant.switch} on QEMU", expected.judge,
                         expected.stdout + SUCCESS)
    compare_engines(rig, space, "perm", printed, limit)
    if assigner == TUNED and space.counts["permis executed"]:
        raise Fault("code for a stock LEON3 has trapped on a permi")


def cases(rig: Rig, options: Options) -> list[Case]:
    inputs = csmith.require_csmith()
    size = options.size(full=600, quick=6)
    # QEMU has no host to keep files.
    tests = [test for test in suite.tests(rig)
             if "tmpnam" not in test.path.read_text(BYTES)]
    tests = spread(tests, size // 2)
    programs: dict[str, Prepare] = {
        f"csmith-{index}": partial(csmith.prepare, rig, index)
        for index in range(size - len(tests))}
    programs |= {test.name: partial(prepare_torture, rig, test)
                 for test in tests}
    work = [(name, prepare, options.assigner(index))
            for index, (name, prepare) in enumerate(programs.items())]
    if not (options.quick or options.count):
        work.append(("duktape", partial(prepare_duktape, rig),
                     options.assigner(0)))
    return [Case("qemu", f"{name}-{assigner}",
                 partial(check, rig, prepare, assigner), inputs)
            for name, prepare, assigner in work]
