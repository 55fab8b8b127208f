# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Works out what a compilation or a link reads, for the cache's keys.

A list of the headers that a file included last time would not do. A new header
can shadow one on that list, or change what `__has_include` answers. So the
preprocessor runs in each evaluation, and its output is part of the key.
"""
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..cache import file_digest
from ..process import run

#: Fixes `__DATE__` and `__TIME__`, which would make every build differ.
ENVIRONMENT = {"SOURCE_DATE_EPOCH": "0"}


def without_llvm_options(words: Sequence[str]) -> list[str]:
    """The preprocessor does not see those that follow -mllvm."""
    if "-Xclang" in words:
        return list(words)
    return [word for before, word in zip(["", *words], words)
            if "-mllvm" not in (before, word)]


def preprocess(compiler: Path, arguments: Sequence[str], folder: Path) -> str:
    return run([compiler, *arguments, "-E"], folder, env=ENVIRONMENT).text


def assembler_reads_files(preprocessed: str) -> bool:
    """Whether inline assembly may read files that no key knows of."""
    return bool(re.search(r'\.(incbin|include)(\s|\\t)*(\\"|"$|"\s)',
                          preprocessed, re.IGNORECASE | re.MULTILINE))


def driver_words(compiler: Path, arguments: Sequence[str],
                 folder: Path) -> list[str]:
    """The driver's version, and the commands that it would run.

    They show what response files, configuration files and the environment add,
    and name the assembler, the linker, plug-ins and profiles.
    """
    plan = run([compiler, "-###", "-pipe", *arguments, "-o", os.devnull],
               folder).stderr
    return [re.sub(r"\\(.)", r"\1", quoted) or bare for quoted, bare
            in re.findall(r'"((?:\\.|[^"\\\n])*)"|(\S+)', plan)]


def named_files(words: Sequence[str], folder: Path) -> list[str]:
    """Digests of the files that a command's words name, `-l` included."""
    names = [name for word in words for name in (
        word, word.partition("=")[2], *re.split("[=,@]", word))]
    searched = [word[2:] for word in words if word.startswith("-L")]
    names += [f"{place}/lib{word[2:]}.a" for word in words
              if word.startswith("-l") for place in searched]
    return [file_digest(folder / name) for name in dict.fromkeys(names)
            if os.path.isfile(folder / name)]
