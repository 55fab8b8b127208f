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
import os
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


def files_below(folder: Path) -> Iterator[Path]:
    """In a fixed order, through symbolic links, without Python's caches."""
    seen = set()
    for place, folders, names in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(place))
        folders[:] = sorted(
            name for name in folders if name != "__pycache__"
            and os.path.realpath(Path(place, name)) not in seen)
        yield from filter(Path.is_file,
                          (Path(place, name) for name in sorted(names)))


def folder_digest(folder: Path) -> str:
    """Hashes the names and contents of all files below a folder."""
    return digest_of([(path.relative_to(folder), file_digest(path))
                      for path in files_below(folder)])


def write_whole(path: Path, text: str) -> None:
    """Replaces a file in one step, or leaves it as it was."""
    partial = path.with_name(f"{uuid.uuid4().hex}.partial")
    try:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace")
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
