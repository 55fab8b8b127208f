# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Takes a profile of a program on its training input, for -fprofile-use."""
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..cache import file_digest
from ..failure import Failure
from ..process import run
from ..tools import llvm_program
from .build import Builder
from .measure import run_on_model
from .program import Program


def profile_of(builder: Builder, program: Program, flavour: str,
               flags: Sequence[str], limit: int) -> Path:
    counting = [*flags, "-fprofile-generate"]
    binary = builder.link(
        program, builder.target_objects(program, flavour, counting), counting)
    entry = run_on_model(
        builder, replace(program, manifest=program.manifest.training()),
        binary, ["--fast"], limit)
    raw = sorted((entry / "files").glob("default_*.profraw"))
    if not raw:
        raise Failure(f"the training run of {binary} wrote no profile: the "
                      "program must return from main or call exit")
    return builder.cache.entry(
        "profile", list(map(file_digest, raw)), lambda new: run([
            llvm_program("llvm-profdata"), "merge", *raw,
            "-o", new / "profile"])) / "profile"
