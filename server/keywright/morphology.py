"""What the dictionary knows about a Russian word."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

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
    readings: list[Parse] = _analyzer().parse(word)
    return readings


@lru_cache(maxsize=50_000)
def look_up(word: str) -> Entry:
    readings = parses(word)
    kinds = [str(reading.tag.POS) for reading in readings]
    best = readings[0]
    # The dictionary files a participle under its verb, but in a term it is an adjective.
    lemma = best.word if kinds[0] == "PRTF" else best.normal_form
    return Entry(lemma, kinds[0], " ".join(sorted(set(kinds))))
