# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""A store of finished work, keyed on everything that the work read.

An entry is a folder or a JSON value. It appears by one rename, so an
interrupted run leaves no half of one, and work that fails leaves none. Threads
and processes can share a cache.
"""
import fcntl
import functools
import hashlib
import json
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

#: Part of every key. Raise it when the files of an entry change their meaning.
VERSION = 1


def digest_of(*parts: object) -> str:
    """Hashes values. A path stands for its name: see file_digest()."""
    text = json.dumps([VERSION, parts], default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@functools.cache
def _content_digest(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_digest(path: Path) -> str:
    """Hashes a file's content, which is read again only after a change."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    return _content_digest(path, status.st_ino, status.st_size,
                           status.st_ctime_ns)


def _paths_below(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    place = folder.resolve() if folder.is_dir() else None
    if place and place not in above and folder.name != "__pycache__":
        yield folder
        for path in sorted(folder.iterdir()):
            yield from _paths_below(path, above | {place})
    elif folder.is_file():
        yield folder


def files_below(folder: Path) -> Iterator[Path]:
    """In a fixed order, through symbolic links, without Python's caches."""
    return filter(Path.is_file, _paths_below(folder, frozenset()))


def folder_digest(folder: Path) -> str:
    """Hashes the names and contents of all files and folders below one."""
    return digest_of([
        (path.relative_to(folder), path.is_file() and file_digest(path))
        for path in _paths_below(folder, frozenset())])


def write_whole(path: Path, content: str | bytes) -> None:
    """Replaces a file in one step, or leaves it as it was."""
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content if isinstance(content, bytes)
                            else content.encode(errors="backslashreplace"))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class Cache:
    """`kind` names a subfolder, and `key` is anything that JSON can hold."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()

    def path(self, kind: str, key: object) -> Path:
        (self.folder / kind).mkdir(parents=True, exist_ok=True)
        return self.folder / kind / digest_of(key)

    @contextmanager
    def locked(self, kind: str, key: object) -> Iterator[Path]:
        path = self.path(kind, key)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield path

    def entry(self, kind: str, key: object,
              produce: Callable[[Path], object]) -> Path:
        """The key's folder. If there is none, `produce` fills one."""
        with self.locked(kind, key) as entry:
            if not entry.is_dir():
                partial = entry.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                produce(partial)
                partial.rename(entry)
        return entry

    def by_content(self, kind: str, key: object,
                   produce: Callable[[Path], object]) -> Path:
        """Always runs `produce`, for work whose inputs cannot be known.

        The result is stored under its content, so that later steps are redone
        only if it differs. `key` picks the folder in which the work is done.
        """
        with self.locked(kind, key) as place:
            scratch = place.with_suffix(".partial")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            produce(scratch)
            entry = self.entry(kind, folder_digest(scratch), scratch.replace)
            shutil.rmtree(scratch, ignore_errors=True)
        return entry

    def get(self, kind: str, key: object) -> Any:
        """The value that was put there, or None."""
        path = self.path(kind, key).with_suffix(".json")
        return json.loads(path.read_text()) if path.exists() else None

    def put(self, kind: str, key: object, value: object) -> None:
        write_whole(self.path(kind, key).with_suffix(".json"),
                    json.dumps(value))

    def value(self, kind: str, key: object,
              compute: Callable[[], object]) -> Any:
        """The key's value. If there is none, `compute` gives one."""
        with self.locked(kind, key):
            if self.get(kind, key) is None:
                self.put(kind, key, compute())
            return self.get(kind, key)
