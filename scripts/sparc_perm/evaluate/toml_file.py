# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Reads and checks the TOML files that users write."""
import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..failure import Failure

VERSION = 1
MOST_BYTES = 1 << 20


def read(path: Path, noun: str) -> dict[str, Any]:
    """The file's table, less its version. `noun` says what the file is."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Failure(f"{path}: {noun} may have at most 1 MiB")
    try:
        table = tomllib.loads("\n".join(
            line.decode("utf-8-sig") for line in data.splitlines()))
    except UnicodeDecodeError:
        raise Failure(f"{path}: {noun} must be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise Failure(f"{path}: {error}") from None
    if table.pop("version", None) != VERSION:
        raise Failure(f"{path}: expected the line 'version = {VERSION}'")
    return table


def _problem_with(key: str, value: Any,
                  types: Mapping[str, object]) -> str | None:
    if key not in types:
        near = difflib.get_close_matches(key.lower(), types, n=1)
        return f"unknown key '{key}'" + (
            f"; did you mean '{near[0]}'?" if near else "")
    if types[key] is int:
        return None if type(value) is int else f"'{key}' must be an integer"
    if types[key] == list[dict[str, Any]]:
        return None if isinstance(value, list) and all(
            isinstance(item, dict) for item in value) else (
            f"each '{key}' must start with the line [[{key}]]")
    if types[key] is str and not isinstance(value, str):
        return f"'{key}' must be a string"
    if types[key] == list[str] and not (
            isinstance(value, list)
            and all(isinstance(item, str) and item for item in value)):
        return f"'{key}' must be a list of strings, none of them empty"
    if "\0" in "".join(value):
        return f"'{key}' holds a NUL, which no name or argument can"
    return None


def check(place: object, table: Mapping[str, Any],
          types: Mapping[str, object]) -> None:
    """Refuses a key that is not in `types`, or a value of another type."""
    for key, value in table.items():
        if problem := _problem_with(key, value, types):
            raise Failure(f"{place}: {problem}")
