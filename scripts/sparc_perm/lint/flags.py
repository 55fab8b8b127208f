"""Works out how each C or C++ file is compiled."""
import json
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from ..failure import Failure
from ..process import run
from ..tools import llvm_program
from .files import Kind, first_line, kind_of

PLUGIN_SOURCE = Path(__file__).resolve().with_name("OwnCodeOnly.cpp")

# The folders of test/ that hold host programs. lit compiles the others' code
# for LEON3.
HOST_TESTS = ("bench", "fuzz", "unit")


@dataclass(frozen=True)
class Flags:
    language: str  # "c" or "c++"
    arguments: tuple[str, ...]
    directory: Path
    guest: bool = False


class LeftOut(Exception):
    """This build folder lacks what the file needs; the text says what."""


def plugin_flags() -> tuple[str, ...]:
    include = run([llvm_program("llvm-config"), "--includedir"]).text.strip()
    return ("-std=c++17", "-fno-exceptions", "-isystem", include)


def _parse_entry(entry: dict[str, str]) -> Flags:
    """Keeps what affects parsing, less any precompiled header."""
    words = iter(shlex.split(entry["command"])[1:])
    kept: list[str] = []
    for word in words:
        if word in ("-o", "-c", "-MF", "-MT", "-Xclang"):
            next(words)
        elif word == "-include":
            header = next(words)
            if "cmake_pch" not in header:
                kept += [word, header]
        elif not re.match(r"-MD|-Winvalid-pch|-fpch-", word):
            kept.append(word)
    language = "c" if entry["file"].endswith(".c") else "c++"
    return Flags(language, tuple(kept), Path(entry["directory"]))


class Build:
    """A configured build folder."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.folder = folder
        database = folder / "compile_commands.json"
        if not database.is_file():
            raise Failure(f"{database} is missing: clang-tidy needs a "
                          "build (run scripts/test, or give --build)")
        self.entries: dict[Path, Flags] = {}
        for entry in json.loads(database.read_text()):
            source = Path(entry["directory"], entry["file"]).resolve()
            self.entries.setdefault(source, _parse_entry(entry))
        cache = (folder / "CMakeCache.txt").read_text()
        self.partial = re.search(
            r"^PERM_(TOOLCHAIN|TESTS):\w+=(OFF|0|NO|FALSE)$", cache,
            re.M | re.I)

    def flags_for(self, path: Path) -> Flags:
        if path in self.entries:
            return self.entries[path]
        if path == PLUGIN_SOURCE:
            return Flags("c++", plugin_flags(), self.folder)
        header = kind_of(path) is Kind.HEADER
        language = self._language(path)
        near = [source for source, flags in self.entries.items()
                if flags.language == language
                and not source.is_relative_to(self.folder)]
        siblings = [source for source in near if source.parent == path.parent]
        if header and siblings:
            return self.entries[max(siblings, key=lambda source:
                                    f'{path.name}"' in source.read_text())]
        if language == "c" or self._is_guest_cxx(path):
            return self._guest(path, language)
        if self.partial:
            raise LeftOut(f"not compiled with -DPERM_{self.partial[1]}=OFF")
        if not near:
            raise Failure(f"{path}: the build compiles nothing like it")
        return self.entries[max(
            near, key=lambda source: len(os.path.commonpath([source, path])))]

    @staticmethod
    def _language(path: Path) -> str:
        if path.suffix != ".h":
            return "c" if path.suffix == ".c" else "c++"
        mode = re.search(r"-\*- (C|C\+\+) -\*-", first_line(path))
        if mode:
            return mode[1].lower()
        return "c" if any(path.parent.glob("*.c")) else "c++"

    def _is_guest_cxx(self, path: Path) -> bool:
        top, *rest = path.relative_to(self.root).parts
        return (top == "examples" or rest[-3:-1] == ["tiles", "guest"]
                or (top == "test" and rest[0] not in HOST_TESTS)
                or (top == "sparc-perm-target" and rest[0] == "runtime"))

    def _guest(self, path: Path, language: str) -> Flags:
        """LEON3 code. The nearest compile_flags.txt adds one flag a line."""
        sysroot = self.folder / "lib/sparc-perm/include"
        if not sysroot.is_dir():
            if self.partial:
                raise LeftOut(f"guest code, and {sysroot} is not built")
            raise Failure(f"{sysroot} is missing: build first")
        cxx = ["-isystem", str(sysroot / "c++/v1"), "-D_GNU_SOURCE",
               "-std=gnu++20"] if language == "c++" else []
        arguments = ["--target=sparc-unknown-elf", "-mcpu=leon3", "-Wall", *cxx,
                     "-nostdlibinc", "-isystem", str(sysroot),
                     "-I", str(self.root / "lib")]
        for folder in path.parents:
            extra = folder / "compile_flags.txt"
            if folder.is_relative_to(self.root) and extra.is_file():
                arguments += [
                    line.replace("%{build}", str(self.folder))
                    for line in extra.read_text().splitlines() if line]
                return Flags(language, tuple(arguments), folder, guest=True)
        return Flags(language, tuple(arguments), path.parent, guest=True)
