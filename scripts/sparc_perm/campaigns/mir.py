"""Random machine code before and after the pass, by scripts/random-mir."""
import re
from functools import partial

from .. import ROOT
from .case import Case, Workspace
from .options import Options
from .store import digest
from .tools import Tools, sources

SEEDS_PER_CASE = 5


def check(tools: Tools, first: int, seeds: int, space: Workspace) -> None:
    finished = space.require("random-mir", [
        ROOT / "scripts" / "random-mir", "--build", tools.build, "-j1",
        "--first-seed", str(first), "--seeds", str(seeds), "--failures", "."])
    space.counts["functions"] = sum(
        map(int, re.findall(r"(\d+) functions passed", finished.stdout)))


def cases(tools: Tools, options: Options) -> list[Case]:
    inputs = digest(tools.build / "bin" / "llc",
                    *sources(ROOT / "scripts" / "sparc_perm" / "mir"))
    seeds = 1 if options.quick else SEEDS_PER_CASE
    return [Case("mir", f"{first}-to-{first + seeds - 1}",
                 partial(check, tools, first, seeds), inputs)
            for index in range(options.size(full=40, quick=1))
            for first in [1 + index * seeds]]
