"""What a token's spelling alone says of it."""

from functools import lru_cache
from typing import NamedTuple

from keywright.acronyms import is_acronym
from keywright.language import COMMON_WORDS
from keywright.phrases.keys import stem_hashes, tokenise


class Shape(NamedTuple):
    initial: int
    capital: bool
    bracket: bool
    quote: bool
    plural: bool
    letters: float
    acronym: bool
    compound: bool
    numbered: bool
    latin: bool


class Word(NamedTuple):
    stems: tuple[int, ...]
    shape: Shape


@lru_cache(maxsize=COMMON_WORDS)
def describe(token: str, language: str) -> Word:
    shape = Shape(
        initial=ord(token.lower()[0]),
        capital=token[0].isupper(),
        bracket=token == "(",
        quote=token in "\"“”«»‘’'",
        plural=token.endswith("s"),
        letters=min(len(token), 20) / 10,
        acronym=is_acronym(token),
        compound="-" in token,
        numbered=any(map(str.isdigit, token)),
        latin=token.isascii(),
    )
    return Word(stem_hashes(token, language), shape)


def phrase_stems(phrase: str, language: str) -> list[int]:
    return [stem for token in tokenise(phrase) for stem in describe(token, language).stems]
