"""Tokens, and the 64-bit keys by which all inflections and spellings of a phrase are one.

A phrase's key is a polynomial in the hashes of its stems, so NumPy finds those of all n-grams of a thesis at once.
Trained glossaries are stored by key: a change here needs a new model format.
"""

import hashlib
import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from keywright.language import is_cyrillic, stem_words, words
from keywright.morphology import look_up

Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]

_TOKEN = re.compile(r"\w+(?:(?:[-‐‑–'’/&]|\.(?=\d)|\.(?=js\b))\w+)*(?:\+\+|#)?|\S")
_BRITISH_ISE = re.compile(r"(?<=\w{3})is(?=(?:e|e[dsr]|ers|ing|ations?)$)")
_BRITISH_OUR = re.compile(r"(?<=\w{3})our(?=(?:s|al|ing|hoods?)?$)")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_BASE = 0x9E3779B97F4A7C15
_MODULUS = 2**64
_INVERSE = pow(_BASE, -1, _MODULUS)


def as_printed(text: str) -> str:
    """Without what pasting from a PDF leaves behind: soft hyphens, ligatures and loose accents."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_INVISIBLE | _LIGATURES))


def tokenise(text: str) -> list[str]:
    """Words and marks. A compound such as "finite-state" or "TCP/IP" is one word, so no phrase starts inside it."""
    return _TOKEN.findall(text)


def stem_hashes(token: str, language: str) -> tuple[int, ...]:
    """One for each part of a word. A mark has one of its own, so that no match runs across it."""
    parts = [part for part in words(token) if part != "s" or len(token) == 1]
    if language == "ru":
        # Snowball alone parts "система" from "систем", and "рынок" from "рынка".
        parts = [look_up(part).lemma.replace("ё", "е") if is_cyrillic(part) else part for part in parts]
    elif language == "en":
        parts = [_BRITISH_OUR.sub("or", _BRITISH_ISE.sub("iz", part)) for part in parts]
    stems = stem_words(parts, language) or [token]
    return tuple(int.from_bytes(hashlib.blake2b(stem.encode(), digest_size=8).digest()) for stem in stems)


def phrase_key(stems: Sequence[int]) -> int:
    return sum(stem * pow(_BASE, place, _MODULUS) for place, stem in enumerate(stems)) % _MODULUS


def locate(
    ordered: NDArray[np.unsignedinteger], wanted: NDArray[np.unsignedinteger]
) -> tuple[Indices, NDArray[np.bool_]]:
    """Where each wanted key is among some ordered ones, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.bool_)
    # Searched for in order, hashes are found several times as fast.
    order = np.argsort(wanted)
    places = np.empty_like(order)
    places[order] = np.minimum(np.searchsorted(ordered, wanted[order]), len(ordered) - 1)
    return places, ordered[places] == wanted


class RunningKeys:
    """The key of any stretch of a sequence of stems, in constant time."""

    def __init__(self, stems: Keys) -> None:
        self._sums = np.cumsum(np.append(np.uint64(0), stems * _powers(_BASE, len(stems))))
        self._shifts = _powers(_INVERSE, len(stems))

    def between(self, starts: Indices, ends: Indices) -> Keys:
        keys: Keys = (self._sums[ends] - self._sums[starts]) * self._shifts[starts]
        return keys


def _powers(base: int, count: int) -> Keys:
    factors = np.full(count, base, dtype=np.uint64)
    factors[:1] = 1
    return np.cumprod(factors)
