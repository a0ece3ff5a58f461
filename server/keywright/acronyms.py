"""Telling that "NLP" stands for "natural language processing"."""

from functools import lru_cache

from keywright.language import words

_MINOR_WORDS = frozenset(words("a an and for in of on the to with в для и на о по с"))


def is_acronym(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > 1


def letters(acronym: str) -> str:
    return "".join(words(acronym.removesuffix("s")))


def initials(phrase: str) -> set[str]:
    """With and without the minor words: "POS" keeps its "of", and "NIH" doesn't."""
    every = words(phrase)
    major = [word for word in every if word not in _MINOR_WORDS]
    return {"".join(word[0] for word in kept) for kept in (every, major) if len(kept) > 1}


@lru_cache(maxsize=4096)
def is_acronym_of(name: str, phrase: str) -> bool:
    return is_acronym(name) and letters(name) in initials(phrase)
