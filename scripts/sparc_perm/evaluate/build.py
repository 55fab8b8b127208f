# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Compiles and links a program, for the host and for the model.

Builds whose flags differ only in the back end's options share the bitcode that
the optimiser makes. All others go from source to object in one go. Our driver
links every guest.
"""
import functools
import os
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..cache import Cache, digest_of, file_digest, folder_digest
from ..failure import Failure
from ..machine import processor
from ..placement import LIBRARIES, gap, linker_script
from ..process import run
from ..tools import TARGET, Tools, program_digest
from . import inputs
from .configurations import optimiser_flags
from .program import Program, language_of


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

    @property
    def was_made_here(self) -> bool:
        """Whether `cpu_seconds` is a time of this machine's processor."""
        note = self.folder / "processor"
        return note.exists() and note.read_text() == processor()


class Builder:
    """It serves one evaluation, in which it reads each source only once."""

    def __init__(self, tools: Tools, cache: Cache,
                 direct: bool = False, plugins: Sequence[Path] = ()) -> None:
        self.tools = tools
        self.cache = cache
        self.direct = direct
        self.digests = {tool: file_digest(tool) for tool in (
            tools.clang, tools.simulator, tools.stock, *plugins)}
        self.sysroot_digest = folder_digest(tools.sysroot)
        #: In the key of work whose inputs cannot all be known.
        self._this_evaluation = uuid.uuid4().hex

    def check_unchanged(self) -> None:
        """Keeps the work of two builds from being mixed in one result."""
        for tool, digest in self.digests.items():
            if file_digest(tool) != digest:
                raise Failure(f"{tool} was rebuilt during the evaluation")

    def _portable(self, program: Program, text: str) -> str:
        """Where the library and the generated files lie changes no code."""
        return (text.replace(str(self.tools.sysroot), "{sysroot}")
                .replace(str(program.input.parent), "{prepared}"))

    @functools.cache
    def command_key(self, program: Program, compiler: Path,
                    *arguments: str) -> str:
        """Stands for a compiler, its options, and the files that they name."""
        folder = program.manifest.folder
        words = [*arguments, *inputs.driver_words(
            compiler, [*arguments, os.devnull], folder)]
        return digest_of(program_digest(compiler),
                         self._portable(program, "\0".join(words)),
                         inputs.named_files(words, folder))

    def _read_source(self, program: Program, compiler: Path,
                     *arguments: str) -> tuple[str, str]:
        """Keys for what the front end reads, and what the assembler does."""
        text = inputs.preprocess(compiler, arguments, program.manifest.folder)
        return (digest_of(self._portable(program, text)),
                self._this_evaluation * inputs.assembler_reads_files(text))

    _source_keys = functools.cache(_read_source)

    def _compile(self, compiler: Path, arguments: Sequence[str | Path],
                 key: object, cwd: Path | None = None,
                 check: Callable[[], None] = lambda: None) -> Object:
        def produce(entry: Path) -> None:
            result = Object(entry)
            record = [f"-mperm-stats={result.statistics}"]
            finished = run([compiler, *arguments, "-o", result.path,
                            *record * ("-mperm" in arguments)], cwd,
                           env=inputs.ENVIRONMENT)
            self.check_unchanged()
            check()
            result.statistics.touch()
            (entry / "cpu-seconds").write_text(str(finished.cpu_seconds))
            (entry / "processor").write_text(processor())

        return Object(self.cache.entry("compiled", key, produce))

    def _compile_source(self, program: Program, source: str, compiler: Path,
                        flags: Sequence[str], *output: str) -> Object:
        arguments = inputs.without_llvm_options(
            [*program.flags_for(source), *flags, source])
        keys = self._source_keys(program, compiler, *arguments)

        def check() -> None:
            if self._read_source(program, compiler, *arguments) != keys:
                raise Failure(f"{source} or a header of it changed during the "
                              "evaluation")

        options = [*program.flags_for(source), *flags, *output, "-c"]
        command = self.command_key(program, compiler, *options, "-x",
                                   language_of(source))
        return self._compile(compiler, [*options, source], [command, keys],
                             program.manifest.folder, check)

    def _compiler(self, flavour: str) -> tuple[Path, Sequence[str]]:
        """With the flags that make it compile for the model."""
        if flavour == "gcc":
            return self.tools.gcc, self.tools.gcc_flags
        if flavour == "stock":
            return self.tools.stock, self.tools.stock_flags
        return self.tools.clang, ()

    def bitcode(self, program: Program, source: str, flavour: str,
                flags: Sequence[str]) -> Object:
        compiler, target = self._compiler(flavour)
        return self._compile_source(
            program, source, compiler, [*target, *optimiser_flags(flags)],
            "-emit-llvm")

    @staticmethod
    def back_end_flags(program: Program, source: str,
                       flags: Sequence[str]) -> list[str]:
        return [*TARGET, *program.flags_for(source), *flags,
                "-Qunused-arguments", "-Xclang", "-disable-llvm-passes", "-c",
                "-x", "ir"]

    def target_object(self, program: Program, source: str, flavour: str,
                      flags: Sequence[str], direct: bool = False) -> Object:
        """`direct` keeps it from sharing bitcode with other builds."""
        compiler, target = self._compiler(flavour)
        if direct or self.direct or optimiser_flags(flags) == list(flags):
            return self._compile_source(program, source, compiler,
                                        [*target, *flags])
        bitcode = self.bitcode(program, source, flavour, flags).path
        _, assembled = self._source_keys(
            program, compiler, *inputs.without_llvm_options(
                [*program.flags_for(source), *target, *flags, source]))
        options = self.back_end_flags(program, source, flags)
        return self._compile(
            compiler, [*options, bitcode],
            [self.command_key(program, compiler, *options),
             file_digest(bitcode), assembled], program.manifest.folder)

    def target_objects(self, program: Program, flavour: str,
                       flags: Sequence[str],
                       direct: bool = False) -> list[Object]:
        return [self.target_object(program, source, flavour, flags, direct)
                for source in program.sources]

    def _gap(self, size: int) -> Object:
        """Code that never runs, to move the objects that are linked later."""
        text = f'.section .text.padding,"axR",@progbits\n.skip {size}\n'
        source = self.cache.entry("padding", text, lambda entry: (
            entry / "padding.s").write_text(text)) / "padding.s"
        return self._compile(self.tools.stock, [*TARGET, "-c", source], text)

    def spread(self, objects: Sequence[Object], placement: int) -> list[Object]:
        """Puts a gap before each object, the same in every flavour."""
        return [part for index, each in enumerate(objects)
                for part in (self._gap(gap(placement, index)), each)]

    def scatter_libraries(self, placement: int) -> tuple[str, ...]:
        """The options of a link that moves the libraries' functions."""
        text = linker_script(self.tools.sysroot, placement, LIBRARIES)
        entry = self.cache.entry("scripts", text, lambda entry: (
            entry / "placed.ld").write_text(text))
        return "-T", str(entry / "placed.ld")

    def _link(self, program: Program, compiler: Path, objects: Sequence[Object],
              flags: Sequence[str], libraries: str = "") -> Path:
        paths = [each.path for each in objects]
        options = [*["--driver-mode=g++"] * program.has_cxx, *flags,
                   "-Qunused-arguments"]

        def produce(entry: Path) -> None:
            run([compiler, *options, *paths, "-lm", "-o", entry / "program"],
                program.manifest.folder)
            self.check_unchanged()

        return self.cache.entry("linked", [
            self.command_key(program, compiler, *options, "-lm"), libraries,
            list(map(file_digest, paths))], produce) / "program"

    def link(self, program: Program, objects: Sequence[Object],
             flags: Sequence[str]) -> Path:
        return self._link(program, self.tools.clang, objects, flags,
                          self.sysroot_digest)

    def host_binary(self, program: Program) -> Path:
        """Unoptimised, so that the reference shares no optimiser's fault."""
        stock = self.tools.stock
        return self._link(program, stock, [
            self._compile_source(program, source, stock, ["-O0"])
            for source in program.sources], [])
