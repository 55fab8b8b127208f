"""libFuzzer on the parsers, the loader and the engines, by scripts/fuzz."""
import re
import subprocess
import threading
from functools import partial

from .. import ROOT
from .case import Case, Failure, Workspace
from .options import Options, spread
from .store import digest
from .tools import Tools, sources

SCRIPT = ROOT / "scripts" / "fuzz"
# The targets share a build folder.
ONE_AT_A_TIME = threading.Lock()


def targets() -> list[str]:
    usage = subprocess.check_output([SCRIPT, "--help"], text=True)
    return str(re.findall(r"^Targets: ([\w -]+)", usage, re.M)[0]).split()


def check(tools: Tools, target: str, space: Workspace) -> None:
    with ONE_AT_A_TIME:
        finished = space.run(
            ["env", f"PERM_BUILD_DIR={tools.build}", SCRIPT, target])
    inputs = re.search(r"no crash in (\d+) inputs", finished.stdout)
    if finished.status or not inputs:
        verdict = finished.stdout.partition("\n")[0]
        raise Failure(verdict or finished.complaint())
    space.counts[f"inputs of {target}"] = int(inputs[1])


def cases(tools: Tools, options: Options) -> list[Case]:
    """None is quick, since the sanitizers need a build of their own."""
    inputs = digest(*(path for folder in ("lib", "fpga-model", "test/fuzz")
                      for path in sources(ROOT / folder)))
    every = [Case("fuzz", target, partial(check, tools, target), inputs)
             for target in targets()]
    return spread(every, options.size(full=len(every), quick=0))
