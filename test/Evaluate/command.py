# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs scripts/evaluate on the build under test."""
import json
import os
import subprocess
import sys
from pathlib import Path

from sparc_perm import ROOT

BUILD = Path(os.environ.get("PERM_BUILD", ROOT / "build"))
#: Its loop permutes five registers, and it recurses through 12 windows.
SMALL_PROGRAM = r"""
#include <stdio.h>
unsigned deep(unsigned N);
unsigned (*volatile Next)(unsigned) = deep;
unsigned deep(unsigned N) { return N ? Next(N - 1) + 1 : 0; }
unsigned turn(unsigned A, unsigned B, unsigned C, unsigned D, unsigned E);
int main(void) {
  unsigned Sum = 0;
  for (unsigned I = 0; I != 300; ++I)
    Sum = turn(Sum, I, deep(12), 4, 5);
  printf("%u\n", Sum);
}
#define APART __attribute__((noinline))
APART unsigned mix(unsigned A, unsigned B, unsigned C, unsigned D, unsigned E) {
  return A * 3 + (B ^ C) - D * E;
}
APART unsigned turn(unsigned A, unsigned B, unsigned C, unsigned D,
                    unsigned E) {
  return mix(B, C, D, E, A);
}
"""


def small_program(scratch, more=""):
    """Returns its folder. `more` ends its manifest."""
    folder = scratch / "small"
    folder.mkdir(exist_ok=True)
    (folder / "main.c").write_text(SMALL_PROGRAM)
    (folder / "workload.toml").write_text(
        f'version = 1\nsources = ["main.c"]\n{more}')
    return folder


def command(name, *arguments):
    """With this Python, which has Debian's modules."""
    return [sys.executable, ROOT / "scripts" / name, "--build", BUILD,
            *arguments]


def evaluate(output, *arguments):
    """Returns the finished process and the results."""
    finished = subprocess.run(
        command("evaluate", "--output", output, *arguments),
        capture_output=True, text=True)
    path = output / "results.json"
    return finished, json.loads(path.read_text()) if path.exists() else None


def run_of(results, program, flavour, condition="plain"):
    return next(run for run in results["runs"] if (
        run["program"], run["flavour"], run["condition"]) == (
        program, flavour, condition))
