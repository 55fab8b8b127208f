# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Tests and benchmarks of the shuffle pass on machine IR."""
import argparse
from pathlib import Path

from .. import ROOT
from ..cli import add_version

#: Processor seconds for one run of a tool.
CPU_LIMIT = 600


def command_line(description: str | None,
                 example: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description,
                                     epilog=f"example: {example}")
    add_version(parser)
    parser.add_argument(
        "--build", type=Path, default=ROOT / "build", metavar="DIR",
        help="the build folder (default: build)")
    return parser
