"""Answers kept between runs, in SQLite: safe under concurrent runs and `kill -9`, and bounded in size."""

import sqlite3
import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import xxhash

R = TypeVar("R", bound=Hashable)

MAX_BYTES = 2**31
KEYS_PER_QUERY = 900
SCHEMA = "CREATE TABLE IF NOT EXISTS answers (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL, checksum BLOB NOT NULL)"
BYTES_USED = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
DROP_OLDEST_QUARTER = "DELETE FROM answers WHERE rowid <= (SELECT (3 * min(rowid) + max(rowid)) / 4 FROM answers)"


class ScoreCache:
    def __init__(self, folder: Path, max_bytes: int = MAX_BYTES) -> None:
        self._path = folder / "answers.sqlite"
        self._max_bytes = max_bytes
        self._usable = True

    def get(self, namespace: str, requests: Sequence[R], answer: Any) -> dict[R, Any]:
        """The stored answers, decoded as the type `answer`. Requests without a sound one are left out."""
        found: dict[R, Any] = {}
        decoder = msgspec.msgpack.Decoder(answer)

        def read(database: sqlite3.Connection) -> None:
            for start in range(0, len(requests), KEYS_PER_QUERY):
                wanted = {_key(namespace, request): request for request in requests[start : start + KEYS_PER_QUERY]}
                query = f"SELECT key, value, checksum FROM answers WHERE key IN ({','.join('?' * len(wanted))})"
                for key, value, checksum in database.execute(query, list(wanted)):
                    # SQLite does not notice a changed byte inside a value.
                    if key in wanted and isinstance(value, bytes) and checksum == xxhash.xxh3_64_digest(key + value):
                        found[wanted[key]] = decoder.decode(value)

        self._transact(read)
        return found

    def put(self, namespace: str, answers: Mapping[R, Any]) -> None:
        def write(database: sqlite3.Connection) -> None:
            entries = ((_key(namespace, request), msgspec.msgpack.encode(given)) for request, given in answers.items())
            rows = ((key, value, xxhash.xxh3_64_digest(key + value)) for key, value in entries)
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
            # SQLite reuses freed pages, so the file stops growing.
            while database.execute(BYTES_USED).fetchone()[0] > self._max_bytes:
                if not database.execute(DROP_OLDEST_QUARTER).rowcount:
                    break

        self._transact(write)

    def _transact(self, work: Callable[[sqlite3.Connection], None]) -> None:
        if not self._usable:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                # The journal still makes a killed process harmless; after a power cut, checksums take over.
                database.execute("PRAGMA synchronous = OFF")
                database.execute(SCHEMA)
                work(database)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._usable = False
            warnings.warn(f"running without the score cache, because {self._path} is unusable: {error}", stacklevel=1)


def _key(namespace: str, request: Hashable) -> bytes:
    return xxhash.xxh3_128_digest(msgspec.msgpack.encode((namespace, request)))
