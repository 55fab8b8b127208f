"""Random machine code before and after the pass, as by scripts/random-mir."""
from functools import partial
from pathlib import Path

from .. import ROOT, mir
from ..cache import digest_of, folder_digest
from ..mir.campaign import check_seed
from ..tools import program_digest
from .case import Case, Workspace
from .options import Options
from .rig import Rig

SEEDS_PER_CASE = 5
FUNCTIONS_PER_SEED = 100


def check(rig: Rig, seeds: range, space: Workspace) -> None:
    for seed in seeds:
        # For the reproducer.
        space.note([ROOT / "scripts" / "random-mir", "--build", rig.tools.build,
                    "--first-seed", str(seed), "--seeds", "1", "--functions",
                    str(FUNCTIONS_PER_SEED), "--failures", "."])
        counts = check_seed(rig.tools, seed, FUNCTIONS_PER_SEED, None,
                            space.folder)
        space.counts["functions"] += counts["functions"]


def cases(rig: Rig, options: Options) -> list[Case]:
    inputs = digest_of(program_digest(rig.tools.llc),
                       folder_digest(Path(mir.__file__).parent))
    size = 1 if options.quick else SEEDS_PER_CASE
    return [Case("mir", f"{seeds[0]}-to-{seeds[-1]}",
                 partial(check, rig, seeds), inputs)
            for index in range(options.size(full=40, quick=1))
            for seeds in [range(1 + index * size, 1 + (index + 1) * size)]]
