"""What survives a run: results and costly steps, keyed by their inputs."""
import hashlib
import json
import sqlite3
import threading
import zlib
from pathlib import Path
from typing import Any

from .case import SetupError

VERSION = 1


def digest(*parts: object) -> str:
    """Hashes the contents of paths, and the text of anything else."""
    total = hashlib.sha256()
    for part in parts:
        data = (part.read_bytes() if isinstance(part, Path)
                else repr(part).encode())
        total.update(hashlib.sha256(data).digest())
    return total.hexdigest()


class Store:
    """A persistent map to bytes or JSON. Each write is whole or absent."""

    def __init__(self, folder: Path) -> None:
        self._lock = threading.Lock()
        path = folder / f"store-v{VERSION}.sqlite"
        try:
            self._database = sqlite3.connect(
                path, timeout=60, isolation_level=None, check_same_thread=False)
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE"
                " TABLE IF NOT EXISTS store (key TEXT PRIMARY KEY, value)")
        except sqlite3.Error as error:
            raise SetupError(f"{path}: {error}") from None

    def get_bytes(self, key: str) -> bytes | None:
        with self._lock:
            row = self._database.execute(
                "SELECT value FROM store WHERE key = ?", (key,)).fetchone()
        return zlib.decompress(row[0]) if row else None

    def put_bytes(self, key: str, value: bytes) -> None:
        packed = zlib.compress(value, level=1)
        with self._lock:
            self._database.execute("REPLACE INTO store VALUES (?, ?)",
                                   (key, packed))

    def get(self, key: str) -> Any:
        return json.loads(self.get_bytes(key) or "null")

    def put(self, key: str, value: object) -> None:
        self.put_bytes(key, json.dumps(value).encode())
