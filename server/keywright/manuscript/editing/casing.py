"""Giving a new keyword the capitals that its list has."""

import re
from collections.abc import Iterable, Sequence

_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_WORD = re.compile(r"[^\W\d_]+")


def cased_like(phrase: str, keywords: Sequence[str], first: bool) -> str:
    """Capitals are only ever added, since those that a phrase has belong to names. `first` is its place in the list."""
    if sum(keyword.isupper() and len(keyword) > 6 for keyword in keywords) > max(len(keywords) / 2, 1):
        return phrase.upper()
    openings = _capitals(keyword.split()[0] for keyword in keywords)
    others = _capitals(word for keyword in keywords for word in keyword.split()[1:] if word not in _SMALL_WORDS)
    words = phrase.split()
    if _mostly(openings) and (len(openings) > 1 or others):
        title_case = _mostly(others)
        words[1:] = [_capitalised(word) if title_case and word not in _SMALL_WORDS else word for word in words[1:]]
    elif not (first and keywords and _capitals(keywords[0].split()[:1]) == [True] and _is_sentence(keywords[0])):
        return phrase
    return " ".join([*map(_capitalised, words[:1]), *words[1:]])


def _capitals(words: Iterable[str]) -> list[bool]:
    """Whether each word begins with a capital, leaving out those such as "BERT" and "mRNA", which say nothing."""
    letters = (found[0] for word in words if (found := _WORD.match(word)))
    return [word[0].isupper() for word in letters if word[1:].islower()]


def _mostly(capitals: Sequence[bool]) -> bool:
    return bool(capitals) and sum(capitals) >= 0.75 * len(capitals)


def _is_sentence(keyword: str) -> bool:
    """A single capitalised word may be a name, as "Python" is."""
    return " " in keyword and keyword[1:].islower()


def _capitalised(word: str) -> str:
    return word[0].upper() + word[1:] if word.islower() and re.match(r"[a-zа-яёà-ÿ]{2}", word) else word
