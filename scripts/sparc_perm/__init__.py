# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The code behind the launchers in scripts/.

Each command has a module or a subpackage. They share these:

    tools    finds the compilers, the model and other programs
    process  runs one
    cache    keeps finished work
    jobs     runs many tasks at once
    cluster  runs them on other machines
    failure  says what went wrong
    machine  describes the host
    cli      holds what all command lines have in common
"""
from pathlib import Path

#: The checkout.
ROOT = Path(__file__).resolve().parents[2]
