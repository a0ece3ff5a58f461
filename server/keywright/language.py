"""Words, stems and the language of a text."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import Stemmer

COMMON_WORDS = 4_000
"""How many words to remember facts about. They are most of any text, and a few papers fill a cache of this size."""

_WORD = re.compile(r"\w+")
_CYRILLIC = re.compile(r"[Ѐ-ӿ]")
_SAMPLE = 20_000
_ENOUGH_WORDS = 40

# Frequent words that tell a language from its neighbours; some are here only so as not to pass for English or Russian.
_TELLTALES = {
    "en": "the of and to is that for with we this are by on from which be our it",
    "ru": "и что как из это при или также был были является его их который которые с к от",
    "uk": "і та що з як це від або також є їх який які у",
    "bg": "се са това като които който е ще във със",
    "de": "der die und das von zu mit ist für wird eine werden",
    "es": "el los las y del una para con por se es",
    "fr": "le les des et du une est pour dans nous sur",
    "it": "il di che della per è sono gli delle nel",
    "nl": "het een van zijn voor dat wordt worden op",
    "pl": "w się jest oraz że dla przez są",
    "pt": "os da não uma em com são dos ao",
    "tr": "ve bir bu için ile olarak olan",
}
DETECTABLE = frozenset(_TELLTALES)
_TOLD_BY = {word: language for language, words in _TELLTALES.items() for word in words.split()}


@lru_cache(maxsize=64)
def _stemmer(language: str, thread: int) -> Any:
    """Snowball stemmers keep state between calls, so each thread has its own."""
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:  # Snowball lacks the language; English rules leave most foreign words alone.
        return Stemmer.Stemmer("en", 0)


def words(text: str) -> list[str]:
    """The lower-case words of a text, without punctuation."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("ё", "е").replace("_", " "))


def stem_words(plain_words: Iterable[str], language: str = "en") -> list[str]:
    """English and Russian words are each stemmed by their script, since one text often has both."""
    stems = list(plain_words)
    for code in ("en", "ru") if language in ("en", "ru") else (language,):
        stems = _stemmer(code, threading.get_ident()).stemWords(stems)
    return stems


def stem(phrase: str) -> str:
    """What spellings of one term share: "Finite-State Models" and "finite state model" give the same."""
    return " ".join(stem_words(words(phrase)))


def is_cyrillic(text: str) -> bool:
    return _CYRILLIC.search(text) is not None


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or "und" for a language that we don't know. A long text is sampled evenly."""
    step = max(_SAMPLE, len(text)) // 20
    sample = words(" ".join(text[start : start + _SAMPLE // 20] for start in range(0, len(text), step)))
    cyrillic = sum(map(is_cyrillic, sample))
    latin = sum(map(str.isascii, sample))
    if 2 * (cyrillic + latin) < len(sample):
        return "und"
    # A Russian paper quotes much English; an English one hardly any Russian.
    in_cyrillic = 2 * cyrillic > latin
    votes = Counter(_TOLD_BY[word] for word in sample if word in _TOLD_BY and is_cyrillic(word) == in_cyrillic)
    usual = "ru" if in_cyrillic else "en"
    # A quarter of English words are telltales, so a text with hardly any is in some other language.
    if not in_cyrillic and len(sample) > _ENOUGH_WORDS and votes.total() < len(sample) / 25:
        return "und"
    votes[usual] += 1
    return max(votes, key=lambda language: (votes[language], language == usual))
