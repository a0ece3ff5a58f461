"""The fast tagger: a linear-chain CRF on a few features of each word and its neighbours."""

import re
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from keywright.language import COMMON_WORDS, is_cyrillic
from keywright.morphology import look_up


class CrfTagger:
    def __init__(self, model: Path) -> None:
        # CRFsuite opens only ASCII paths on Windows, and reads from these bytes without copying them.
        self._model = model.read_bytes()
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._model)
        self._turn = threading.Lock()

    def tag(self, paragraphs: Sequence[Sequence[str]]) -> list[list[str]]:
        with self._turn:
            return [self._crf.tag(attributes(words)) for words in paragraphs]


def attributes(words: Sequence[str]) -> list[tuple[bytes, ...]]:
    clues = list(map(_clues, (".", *words, ".")))
    return [
        before.as_previous + word.own + after.as_next
        for before, word, after in zip(clues, clues[1:], clues[2:], strict=False)
    ]


class _Clues(NamedTuple):
    own: tuple[bytes, ...]
    as_previous: tuple[bytes, ...]
    as_next: tuple[bytes, ...]


@lru_cache(maxsize=COMMON_WORDS)
def _clues(word: str) -> _Clues:
    head = word.lower().rpartition("-")[2] or word
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word)
    shape = re.sub(r"(.)\1+", r"\1", shape)[:5]
    if is_cyrillic(head):
        entry = look_up(head)
        own = [f"p{entry.part_of_speech}", f"a{entry.alternatives}", f"w{entry.lemma}", f"2{head[-2:]}", f"c{shape}"]
        seen_from_aside = entry.part_of_speech
    else:
        own = [f"w{head}", f"4{head[-4:]}", f"3{head[-3:]}", f"2{head[-2:]}", f"1{head[-1]}", f"s{shape}"]
        seen_from_aside = head if len(head) < 6 else f"~{head[-2:]}"
    return _Clues(tuple(map(str.encode, own)), (f"<{seen_from_aside}".encode(),), (f">{seen_from_aside}".encode(),))
