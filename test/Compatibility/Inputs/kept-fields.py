# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""usage: kept-fields.py OLD NEW [FIELD...]

Checks that the JSON or JSON Lines file NEW has every field of OLD, with a value
of the same kind. Each FIELD must also have the same values, in the same order.
A FIELD is a name at any depth, or a whole path such as .file.
"""
import json
import sys
from collections import defaultdict
from pathlib import Path

Fields = dict[str, list[object]]


def collect(value: object, path: str, fields: Fields) -> None:
    """The items of a list share one path."""
    if isinstance(value, dict):
        for key, member in value.items():
            collect(member, f"{path}.{key}", fields)
    elif isinstance(value, list):
        for item in value:
            collect(item, f"{path}[]", fields)
    else:
        fields[path].append(value)


def read(name: str) -> Fields:
    text = Path(name).read_text(encoding="utf-8")
    fields: Fields = defaultdict(list)
    for document in text.splitlines() if name.endswith(".jsonl") else [text]:
        collect(json.loads(document), "", fields)
    return fields


def kinds(values: list[object]) -> set[type]:
    return {float if type(value) is int else type(value) for value in values}


def main(old_name: str, new_name: str, *pinned: str) -> None:
    new = read(new_name)
    for path, values in read(old_name).items():
        if path not in new:
            sys.exit(f"{path} is gone")
        is_pinned = path in pinned or path.rpartition(".")[2] in pinned
        if kinds(values) != kinds(new[path]) or (
                is_pinned and values != new[path]):
            sys.exit(f"{path} was {', '.join(map(str, values))} "
                     f"and is {', '.join(map(str, new[path]))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
