"""libFuzzer on the parsers, the loader and the engines, as by scripts/fuzz."""
from functools import partial

from .. import ROOT
from ..cache import digest_of, folder_digest
from ..fuzz import build_targets, run_target, targets
from ..tools import set_up
from .case import Case, Workspace
from .options import Options, spread
from .rig import Rig


def check(rig: Rig, target: str, space: Workspace) -> None:
    folder = rig.tools.build / "fuzz"
    # For the reproducer.
    space.note(["env", f"PERM_BUILD_DIR={rig.tools.build}",
                ROOT / "scripts" / "fuzz", target])
    # The targets share a build folder.
    with rig.cache.locked("fuzz", folder):
        set_up("--with", "test", "--with", "fuzz-extra", "--no-build")
        build_targets(folder, [target])
    space.counts[f"inputs of {target}"] = run_target(folder, target).inputs


def cases(rig: Rig, options: Options) -> list[Case]:
    """None is quick, since the sanitizers need a build of their own."""
    inputs = digest_of([folder_digest(ROOT / folder)
                        for folder in ("lib", "fpga-model", "test/fuzz")])
    every = [Case("fuzz", target, partial(check, rig, target), inputs)
             for target in targets()]
    return spread(every, options.size(full=len(every), quick=0))
