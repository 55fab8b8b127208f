# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Reads workload.toml, the description of one program and its input."""
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from .. import ROOT
from ..failure import Failure
from . import toml_file

FILE_NAME = "workload.toml"
SUITE = ROOT / "test" / "workloads"
HELD_OUT = ROOT / "examples" / "workloads"
HELD_OUT_GROUP = "held-out"


def printable(text: str) -> str:
    """Spells out those bytes of a file's name that are not UTF-8."""
    return os.fsencode(text).decode(errors="backslashreplace")


@dataclass
class Manifest:
    path: Path
    sources: list[str]
    description: str = ""
    group: str = "user"
    package: str = ""
    prepare: list[str] = field(default_factory=list)
    exclude: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    c_flags: list[str] = field(default_factory=list)
    cxx_flags: list[str] = field(default_factory=list)
    args: list[str] = field(default_factory=list)
    stdin: str = ""
    outputs: list[str] = field(default_factory=list)
    status: int = 0
    #: For a profile, in place of `args` and `stdin`.
    train_args: list[str] | None = None
    train_stdin: str | None = None

    @property
    def can_train(self) -> bool:
        return self.train_args is not None or self.train_stdin is not None

    def training(self) -> "Manifest":
        """The same program on its training input."""
        return replace(
            self, outputs=[],
            args=self.args if self.train_args is None else self.train_args,
            stdin=self.stdin if self.train_stdin is None else self.train_stdin)

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def name(self) -> str:
        if self.path.name == FILE_NAME:
            return printable(self.folder.name)
        return printable(self.path.stem)


KEY_TYPES: dict[str, object] = {
    key.name: key.type for key in fields(Manifest) if key.name != "path"
} | {"train_args": list[str], "train_stdin": str}


def load(path: Path) -> Manifest:
    table = toml_file.read(path, "a manifest")
    toml_file.check(path, table, KEY_TYPES)
    if table.get("status", 0) not in range(256):
        raise Failure(f"{path}: 'status' must be from 0 to 255")
    if not table.get("sources"):
        raise Failure(f"{path}: 'sources' must name at least one file")
    found = Manifest(path.resolve(), **table)
    if found.can_train and found.training() == replace(found, outputs=[]):
        raise Failure(f"{path}: the training input must differ from the one "
                      "that is measured")
    return found


def suite() -> list[Manifest]:
    manifests = map(load, SUITE.glob(f"*/{FILE_NAME}"))
    # The report's headline is about the first group.
    return sorted(manifests, key=lambda found: (found.group == "c++",
                                                found.group, found.name))


def held_out() -> list[Manifest]:
    """The programs that took no part in the compiler's design."""
    return [replace(load(path), group=HELD_OUT_GROUP)
            for path in sorted(HELD_OUT.glob("*.toml"))]


def find(word: str) -> list[Manifest]:
    """A word is a program or group of ours, a manifest, or its folder."""
    path = Path(word, FILE_NAME) if Path(word).is_dir() else Path(word)
    known = suite() + ([] if path.is_file() else held_out())
    if matches := [one for one in known if word in (one.name, one.group)]:
        return matches
    if not path.is_file():
        raise Failure(f"there is no manifest {path}, and the suite has only "
                      + ", ".join(one.name for one in known))
    return [load(path)]


def select(words: Sequence[str]) -> list[Manifest]:
    chosen: dict[str, Manifest] = {}
    for word in words:
        for manifest in find(word):
            other = chosen.setdefault(manifest.name, manifest)
            if other.path != manifest.path:
                raise Failure(f"{other.path} and {manifest.path} are both "
                              f"named '{manifest.name}'")
    return list(chosen.values())
