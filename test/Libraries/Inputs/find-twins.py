# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""usage: find-twins.py LIST FOLDER...

Fails if a name in the namespace perm has two definitions. LIST names one
archive a line, and their symbols show the functions and variables. A type may
leave no symbol, so types and inline definitions are taken from the sources in
each FOLDER. There clang-format starts a namespace's members in column one.
"""
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

OPENS = re.compile(r"(?:inline )?namespace ([\w:]*) ?\{$")
CLOSES = re.compile(r"\} // namespace")
DEFINES = re.compile(
    r"(?:template <.*> )?(?:struct|class|union|enum(?: class)?) "
    r"(?:\[\[\w+\]\] |alignas\(\w+\) )?([\w:]*\w)(?: final)?(?: :| \{|$)"
    r"|using (\w+) =|(?:inline )?constexpr [^(=]*?(\w+)(?:\[\w*\])? [={]")
INLINE = re.compile(r"(?:inline|constexpr) [^(=]*?([\w:]+\(.*\))")


def symbols(archive: Path) -> Iterator[str]:
    """Those that only one object may define."""
    table = subprocess.run(
        ["llvm-nm", "--defined-only", "--extern-only", "--demangle", archive],
        check=True, stdout=subprocess.PIPE, text=True).stdout
    yield from re.findall(r"^\w+ [BDRT] (.*\bperm::.*)$", table, re.MULTILINE)


def definitions(source: Path) -> Iterator[str]:
    scopes: list[str] = []
    for line in source.read_text(encoding="utf-8").splitlines():
        if opened := OPENS.match(line):
            scopes.append(opened[1])
        elif CLOSES.match(line):
            scopes.pop()
        elif scopes and all(scopes) and (
                found := DEFINES.match(line) or INLINE.match(line)):
            name = "::".join([*scopes, *filter(None, found.groups())])
            if name.startswith("perm::"):
                yield name


def main(listing: str, *folders: str) -> None:
    places: dict[str, set[Path]] = defaultdict(set)
    for line in Path(listing).read_text(encoding="utf-8").splitlines():
        for name in symbols(Path(line)):
            places[name].add(Path(line))
    for folder in folders:
        for source in Path(folder).rglob("*"):
            if source.suffix in (".h", ".cpp"):
                for name in definitions(source):
                    places[name].add(source)

    twins = sorted(name for name, files in places.items() if len(files) > 1)
    for name in twins:
        print(name, "is defined in",
              " and ".join(map(str, sorted(places[name]))))
    print(f"{len(places)} names, {len(twins)} with two definitions")
    sys.exit(bool(twins))


if __name__ == "__main__":
    main(*sys.argv[1:])
