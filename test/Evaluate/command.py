# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs scripts/evaluate on the build under test."""
import json
import os
import subprocess
from pathlib import Path

from sparc_perm import ROOT

BUILD = Path(os.environ.get("PERM_BUILD", ROOT / "build"))


def evaluate(output, *arguments):
    """Returns the finished process and the results."""
    finished = subprocess.run(
        [ROOT / "scripts" / "evaluate", "--build", BUILD, "--output", output,
         *arguments], capture_output=True, text=True)
    path = output / "results.json"
    return finished, json.loads(path.read_text()) if path.exists() else None


def run_of(results, program, flavour, condition="plain"):
    return next(run for run in results["runs"] if (
        run["program"], run["flavour"], run["condition"]) == (
        program, flavour, condition))
