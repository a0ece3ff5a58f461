"""What the dictionary knows about a Russian word."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

_ASTRAL = re.compile(r"[^\x00-\uffff]")
_LONGEST_WORD = 60

Parse = Any
"""A reading of a word by pymorphy3, which has no type annotations."""


class Entry(NamedTuple):
    lemma: str
    part_of_speech: str
    alternatives: str
    """Every part of speech that the word may be."""


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def parses(word: str) -> list[Parse]:
    """The readings of a word, likeliest first."""
    # pymorphy3 raises on a letter that has no Unicode name, and is slow to guess at an endless word.
    readings: list[Parse] = _analyzer().parse(_ASTRAL.sub("_", word[:_LONGEST_WORD]))
    return readings


@lru_cache(maxsize=50_000)
def look_up(word: str) -> Entry:
    readings = parses(word)
    kinds = [str(reading.tag.POS) for reading in readings]
    best = readings[0]
    # The dictionary files a participle under its verb, but in a term it is an adjective.
    lemma = best.word if kinds[0] == "PRTF" else best.normal_form
    return Entry(lemma, kinds[0], " ".join(sorted(set(kinds))))
