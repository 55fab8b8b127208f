# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compiles and links a program, for the host and for the model.

The front end and the optimiser are the distribution's clang, run once for each
file. It also makes the stock objects. Only the back end and the link depend on
our compiler, so a change to that repeats only those.
"""
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..cache import Cache, digest_of, file_digest, folder_digest
from ..process import run
from ..tools import TARGET, Tools
from .program import Program

#: One way of the instruction cache: a longer gap reaches no other line.
GAP_LIMIT = 4096


@dataclass
class Object:
    """A cache entry with the output of one compilation."""
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / "output"

    @property
    def statistics(self) -> Path:
        return self.folder / "statistics.jsonl"

    @property
    def cpu_seconds(self) -> float:
        return float((self.folder / "cpu-seconds").read_text())


def prerequisites(rule: str) -> list[str]:
    """The files after the colon of a make rule."""
    words = re.findall(r"(?:\\[ #]|\S)+", rule.replace("\\\n", " "))
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$")
            for word in words[1:]]


class Builder:
    def __init__(self, tools: Tools, cache: Cache, direct: bool) -> None:
        self.tools = tools
        self.cache = cache
        self.direct = direct
        self.sysroot_digest = folder_digest(tools.sysroot)

    def compile(self, compiler: Path, arguments: Sequence[str | Path],
                key: object, cwd: Path | None = None) -> Object:
        def produce(entry: Path) -> None:
            result = Object(entry)
            record = [f"-mperm-stats={result.statistics}"]
            finished = run([compiler, *arguments, "-o", result.path,
                            *record * ("-mperm" in arguments)], cwd)
            result.statistics.touch()
            (entry / "cpu-seconds").write_text(str(finished.cpu_seconds))

        return Object(self.cache.entry(
            "compiled", [file_digest(compiler), key], produce))

    def portable(self, program: Program, arguments: Sequence[str]) -> list[str]:
        """Where the library and the generated files lie changes no code."""
        return [word.replace(str(self.tools.sysroot), "{sysroot}")
                .replace(str(program.input.parent), "{prepared}")
                for word in arguments]

    def compile_source(self, program: Program, source: str, compiler: Path,
                       flags: Sequence[str]) -> Object:
        """Compiles C, keyed on the content of every file that it includes."""
        folder = program.manifest.folder
        arguments = [*program.flags, *flags, source]

        def contents(files: list[str]) -> list[str]:
            return [file_digest(folder / file) for file in files]

        # The list of files holds until one of the files on it changes.
        with self.cache._locked("includes", [compiler, folder,
                                             arguments]) as note:
            files, digests = (json.loads(note.read_text()) if note.exists()
                              else ([], None))
            if contents(files) != digests:
                files = prerequisites(run(
                    [compiler, *arguments, "-M", "-MT", "target"],
                    folder).text)
                partial = note.with_suffix(".partial")
                partial.write_text(json.dumps([files, contents(files)]))
                partial.replace(note)
        return self.compile(
            compiler, ["-c", *arguments],
            [self.portable(program, arguments), contents(files)], folder)

    def host_object(self, program: Program, source: str) -> Object:
        """Unoptimised, so that the reference shares no optimiser's fault."""
        return self.compile_source(program, source, self.tools.stock, ["-O0"])

    def bitcode(self, program: Program, source: str) -> Object:
        return self.compile_source(program, source, self.tools.stock, [
            *TARGET, "-nostdlibinc", "-idirafter",
            str(self.tools.sysroot / "include"), "-emit-llvm"])

    def back_end_flags(self, program: Program,
                       flags: Sequence[str]) -> list[str]:
        return [*TARGET, *program.flags, *flags, "-Qunused-arguments",
                "-Xclang", "-disable-llvm-passes", "-c", "-x", "ir"]

    def target_object(self, program: Program, source: str,
                      flags: Sequence[str]) -> Object:
        if self.direct:
            return self.compile_source(program, source, self.tools.clang, flags)
        compiler = self.tools.clang if "-mperm" in flags else self.tools.stock
        bitcode = self.bitcode(program, source).path
        arguments = self.back_end_flags(program, flags)
        return self.compile(
            compiler, [*arguments, bitcode],
            [self.portable(program, arguments), file_digest(bitcode)])

    def gap(self, size: int) -> Object:
        """Code that never runs, to move the objects that are linked later."""
        text = f'.section .text.padding,"axR",@progbits\n.skip {size}\n'
        source = self.cache.entry("padding", text, lambda entry: (
            entry / "padding.s").write_text(text)) / "padding.s"
        return self.compile(self.tools.stock, [*TARGET, "-c", source], text)

    def spread(self, objects: Sequence[Object], placement: int) -> list[Object]:
        """Puts a gap before each object, the same in every flavour."""
        spread = []
        for index, each in enumerate(objects):
            size = 4 * int(digest_of(placement, index), 16) % GAP_LIMIT
            spread += [self.gap(size), each]
        return spread

    def link(self, compiler: Path, objects: Sequence[Object],
             flags: Sequence[str]) -> Path:
        paths = [each.path for each in objects]

        def produce(entry: Path) -> None:
            run([compiler, *flags, "-Qunused-arguments", *paths, "-lm", "-o",
                 entry / "program"])

        ours = compiler == self.tools.clang
        return self.cache.entry("linked", [
            file_digest(compiler), ours and self.sysroot_digest,
            flags, list(map(file_digest, paths))], produce) / "program"
