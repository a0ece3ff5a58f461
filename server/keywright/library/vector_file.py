"""A library's vectors from one encoder, at a byte a dimension, filled in any order and searched in place."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keywright.backends.encoder import Vectors, normalise

Rows = NDArray[np.intp]
Codes = NDArray[np.int8]

_HEADER = 4
_SCALE = np.dtype("<f4")


def quantise(vectors: Vectors) -> Codes:
    peaks = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    codes: Codes = np.rint(vectors * (127 / peaks)).astype(np.int8)
    return codes


def restore(codes: Codes) -> Vectors:
    return normalise(codes.astype(np.float32))


class VectorFile:
    """The width of a vector, each row's scale, then each row's codes.

    A scale of zero marks a row that has no vector yet. A scale is written after its codes, so other processes may
    read and write meanwhile, and a kill spoils nothing.
    """

    def __init__(self, path: Path, rows: int) -> None:
        self.path = path
        self._rows = rows
        self._codes_start = _HEADER + rows * _SCALE.itemsize
        self._scales: NDArray[np.float32] = np.zeros(rows, _SCALE)
        self._codes: Codes = np.zeros((rows, 0), np.int8)

    def filled(self) -> NDArray[np.bool_]:
        if not self._codes.size:
            self._map()
        return self._scales > 0

    def read(self, rows: Rows) -> Codes:
        """Of rows that are filled."""
        return self._codes[rows]

    def write(self, rows: Sequence[int] | Rows, codes: Codes) -> None:
        width = codes.shape[1]
        scales = (1 / np.maximum(np.linalg.norm(codes.astype(np.float32), axis=1), 1)).astype(_SCALE)
        if self._width() != width:
            self._create(width)
        # Not through the memory map, where a full disk would be a crash rather than an error.
        with self.path.open("r+b") as file:
            for row, code in zip(rows, codes, strict=True):
                file.seek(self._codes_start + int(row) * width)
                file.write(code.tobytes())
            file.flush()
            os.fsync(file.fileno())
            for row, scale in zip(rows, scales, strict=True):
                file.seek(_HEADER + int(row) * _SCALE.itemsize)
                file.write(scale.tobytes())

    def nearest(self, query: Vectors, top: int, allowed: NDArray[np.bool_]) -> Rows:
        """The filled rows with the greatest cosine, best first."""
        rows = np.flatnonzero(allowed & self.filled())
        if not len(rows):
            return rows
        # Sums of these whole numbers are exact in floats, in whatever order. einsum widens the codes as it goes.
        products = np.einsum("ij,j", self._codes, quantise(query).astype(np.float32))
        distances = -(products * self._scales)[rows]
        best = np.argpartition(distances, min(top, len(rows)) - 1)[:top]
        return rows[best[np.lexsort((best, distances[best]))]]

    def _width(self) -> int:
        """0 unless the file is there and whole."""
        with suppress(OSError), self.path.open("rb") as file:
            width = int.from_bytes(file.read(_HEADER), "little")
            return width if file.seek(0, os.SEEK_END) == self._codes_start + self._rows * width else 0
        return 0

    def _create(self, width: int) -> None:
        from filelock import FileLock

        self.path.parent.mkdir(exist_ok=True)
        with FileLock(self.path.parent.with_suffix(".lock")):
            if self._width() != width:
                with self.path.open("wb") as file:
                    file.write(width.to_bytes(_HEADER, "little"))
                    file.truncate(self._codes_start + self._rows * width)

    def _map(self) -> None:
        if width := self._width():
            content = np.asarray(np.memmap(self.path, np.int8, "r"))
            self._codes = content[self._codes_start :].reshape(self._rows, width)
            self._scales = content[_HEADER : self._codes_start].view(_SCALE)
