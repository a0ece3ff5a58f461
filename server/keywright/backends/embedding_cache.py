"""Remembering embeddings by their text, on disk and within a fixed size."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import numpy as np

from keywright.backends.encoder import Encoder, Vectors

SLOTS = 100_000
"""About 90 MB when full."""

_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS embeddings (age INTEGER PRIMARY KEY, digest BLOB UNIQUE, vector BLOB);
"""
_DIGESTS_PER_QUERY = 500


class VectorStore:
    """Keeps the latest vectors, as many as it has slots, by the digests of their texts.

    It holds no text. A failure only costs time: a corrupt file is started again, and an unwritable one is ignored.
    """

    def __init__(self, path: Path, slots: int = SLOTS) -> None:
        self._path = path
        self._slots = slots
        self._connection: sqlite3.Connection | None = None
        self._turn = threading.Lock()

    def get(self, digests: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        wanted = iter(digests)
        with self._tolerating_faults():
            while batch := list(islice(wanted, _DIGESTS_PER_QUERY)):
                query = f"SELECT digest, vector FROM embeddings WHERE digest IN ({','.join('?' * len(batch))})"
                found.update(self._connect().execute(query, batch))
        return found

    def put(self, vectors: dict[bytes, bytes]) -> None:
        with self._tolerating_faults(), self._connect() as connection:
            connection.executemany("INSERT OR IGNORE INTO embeddings (digest, vector) VALUES (?, ?)", vectors.items())
            connection.execute(
                "DELETE FROM embeddings WHERE age <= (SELECT max(age) FROM embeddings) - ?", [self._slots]
            )

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
            self._connection.executescript(_SCHEMA)
        return self._connection

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        with self._turn:
            try:
                yield
            except (OSError, sqlite3.DatabaseError) as error:
                if self._connection:
                    self._connection.close()
                self._connection = None
                # Locked, read-only and full are operational errors; the rest mean that the file is corrupt.
                if not isinstance(error, OSError | sqlite3.OperationalError):
                    with suppress(OSError):
                        self._path.unlink()


class CachedEncoder:
    def __init__(self, encoder: Encoder, store: VectorStore) -> None:
        self._encoder = encoder
        self._store = store

    @property
    def identity(self) -> str:
        return self._encoder.identity

    def encode(self, texts: Sequence[str], max_tokens: int) -> Vectors:
        identity = self.identity
        prefix = f"{identity} {max_tokens} "
        digests = [hashlib.blake2b((prefix + text).encode(), digest_size=16).digest() for text in texts]
        known = self._store.get(digests)
        missing = {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}
        if missing:
            # Fresh vectors are rounded like stored ones, so that no result depends on the cache.
            vectors = self._encoder.encode(list(missing.values()), max_tokens).astype(np.float16)
            fresh = {digest: vector.tobytes() for digest, vector in zip(missing, vectors, strict=True)}
            if self.identity == identity:  # Otherwise a GPU failed meanwhile, and these vectors are the CPU's.
                self._store.put(fresh)
            known |= fresh
        return np.array([np.frombuffer(known[digest], np.float16) for digest in digests], dtype=np.float32)
