# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Reads a user's own configurations: see docs/sweeps.md."""
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..failure import Failure
from . import toml_file
from .configurations import (CONFIGURATIONS, FLAVOURS, SHARES, WITHOUT,
                             Configuration)
from .program import substitute

KEY_TYPES = {"name": str, "description": str, "base": str, "flags": list[str],
             "llvm_flags": list[str], "plugins": list[str],
             "pass_plugins": list[str]}
PLUGIN_OPTIONS = {"plugins": "-fplugin=", "pass_plugins": "-fpass-plugin="}
MOST_NAME_LENGTH = 60


def _configuration(place: str, folder: Path, table: Mapping[str, Any],
                   known: Mapping[str, Configuration]) -> Configuration:
    toml_file.check(place, table, KEY_TYPES)
    name = table.get("name", "").strip()
    if not (0 < len(name) <= MOST_NAME_LENGTH and name.isprintable()
            and "," not in name):
        raise Failure(f"{place}: 'name' must have 1 to {MOST_NAME_LENGTH} "
                      "characters, on one line and without a comma")
    if name in (*known, *FLAVOURS, SHARES) or name.startswith(WITHOUT):
        raise Failure(f"{place}: the name '{name}' is taken")
    base = known.get(table.get("base", "default").strip())
    if not base:
        raise Failure(f"{place}: 'base' must be one of {', '.join(known)}")

    plugins = [(option, (folder / file).resolve())
               for key, option in PLUGIN_OPTIONS.items()
               for file in table.get(key, [])]
    for _, path in plugins:
        if not path.is_file():
            raise Failure(f"{place}: there is no plug-in {path}")

    def flags(key: str) -> tuple[str, ...]:
        return tuple(substitute(flag, {"folder": str(folder)})
                     for flag in table.get(key, []))

    return Configuration(
        name, table.get("description", ""),
        llvm_flags=base.llvm_flags + flags("llvm_flags"),
        perm_flags=(*base.perm_flags,
                    *(f"{option}{path}" for option, path in plugins),
                    *flags("flags")),
        level=base.level, trained=base.trained, user=True, placed=True,
        timed=not (base.slow or base.trained or base.level) and (
            base.timed or not base.user),
        plugins=(*base.plugins, *(path for _, path in plugins)))


def with_users(paths: Sequence[Path]) -> dict[str, Configuration]:
    """Our configurations, and then those of the files."""
    known = dict(CONFIGURATIONS)
    for path in paths:
        table = toml_file.read(path, "a file of configurations")
        toml_file.check(path, table, {"configuration": list[dict[str, Any]]})
        if not table.get("configuration"):
            raise Failure(f"{path}: there is no [[configuration]]")
        for number, each in enumerate(table["configuration"], 1):
            found = _configuration(f"{path}: configuration {number}",
                                   path.resolve().parent, each, known)
            known[found.name] = found
    return known
