# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Turns a manifest into source files and an input folder."""
import glob
import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from .. import ROOT
from ..failure import Failure
from ..cache import Cache
from ..process import run
from .manifest import Manifest

#: The host would otherwise fuse a*b+c where it can, and char may be unsigned.
COMMON_FLAGS = ["-ffp-contract=off", "-fsigned-char", "-fno-ident", "-w"]
#: The compilers' defaults may differ, and libc++'s headers need the macro.
CXX_FLAGS = ["-std=gnu++17", "-D_GNU_SOURCE"]
CXX_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++", ".C")


def language_of(source: str) -> str:
    """As the compilers' option -x names it."""
    return "c++" if source.endswith(CXX_SUFFIXES) else "c"


@dataclass(eq=False)
class Program:
    manifest: Manifest
    #: Absolute, or relative to the manifest's folder; in link order.
    sources: list[str]
    flags: list[str]
    input: Path
    package_version: str
    #: Those that follow `flags` for the sources of one language.
    language_flags: dict[str, list[str]]

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def has_cxx(self) -> bool:
        return "c++" in map(language_of, self.sources)

    def flags_for(self, source: str) -> list[str]:
        return self.flags + self.language_flags[language_of(source)]


def substitute(text: str, places: dict[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: places.get(match[1], match[0]),
                  text)


def unpack(cache: Cache, package: str) -> tuple[Path, str]:
    """Returns the folder and the version of a Debian source package."""
    folder = cache.path("package", package)
    run([ROOT / "scripts" / "fetch-source", package, folder])
    changelog = (folder / "debian" / "changelog").read_text(errors="replace")
    return folder, changelog.split()[1].strip("()")


def generate(cache: Cache, manifest: Manifest,
             places: dict[str, Path]) -> Path:
    """Returns a folder with input/ and build/, after the `prepare` lines."""
    given = manifest.folder / "input"

    def produce(entry: Path) -> None:
        own = {name: entry / name for name in ("input", "build")}
        for folder in own.values():
            folder.mkdir()
        if given.is_dir():
            shutil.copytree(given, own["input"], dirs_exist_ok=True)
        words = {name: shlex.quote(str(path))
                 for name, path in (places | own).items()}
        for line in manifest.prepare:
            run(["bash", "-eo", "pipefail", "-c", substitute(line, words)],
                cwd=manifest.folder)

    # A shell line can read anything.
    return cache.by_content("prepared", manifest.path, produce)


def expand(manifest: Manifest, patterns: list[str],
           places: dict[str, Path]) -> list[str]:
    escaped = {name: glob.escape(str(path)) for name, path in places.items()}
    files: list[str] = []
    for pattern in patterns:
        matches = glob.glob(substitute(pattern, escaped), recursive=True,
                            root_dir=manifest.folder)
        if not matches:
            raise Failure(f"{manifest.path}: '{pattern}' matches no file")
        files += sorted(os.path.normpath(match) for match in matches)
    # A compiler would take these for an option or for a file of options.
    return [f"./{file}" if file.startswith(("-", "@")) else file
            for file in dict.fromkeys(files)]


def _option(flag: str) -> str:
    """What a flag sets, whatever it sets it to."""
    return flag.partition("=")[0].replace("-fno-", "-f")


def prepare(cache: Cache, manifest: Manifest) -> Program:
    places: dict[str, Path] = {}
    version = ""
    if manifest.package:
        places["package"], version = unpack(cache, manifest.package)
    generated = generate(cache, manifest, places)
    places |= {name: generated / name for name in ("input", "build")}
    for key in ("stdin", "train_stdin"):
        name = getattr(manifest, key)
        if name and not (places["input"] / name).is_file():
            raise Failure(f"{manifest.path}: {key} names '{name}', which is "
                          "not in input/")

    excluded = expand(manifest, manifest.exclude, places)
    sources = [source for source in expand(manifest, manifest.sources, places)
               if source not in excluded]
    if not sources:
        raise Failure(f"{manifest.path}: every source is excluded")
    for source in sources:
        if not source.endswith((".c", *CXX_SUFFIXES)):
            raise Failure(f"{manifest.path}: {source} is not a C or C++ file")

    words = {name: str(path) for name, path in places.items()}
    # __FILE__ must not bring the cache's place into the program's data.
    maps = [f"-ffile-prefix-map={path}={name}" for name, path in words.items()]
    flags, c_flags, cxx_flags = (
        [substitute(flag, words) for flag in given]
        for given in (manifest.flags, manifest.c_flags, manifest.cxx_flags))
    # What the manifest says in `flags` overrides our choices for C++.
    ours = [flag for flag in CXX_FLAGS if not any(
        _option(flag) == _option(given) for given in flags)]
    return Program(manifest, sources, ["-O2", *COMMON_FLAGS, *maps, *flags],
                   places["input"], version,
                   {"c": c_flags, "c++": ours + cxx_flags})
