"""Words, stems and the language of a text."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterable

import Stemmer

_WORD = re.compile(r"[^\W_]+")
_CYRILLIC = re.compile(r"[Ѐ-ӿ]")
_SAMPLE = 20_000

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
_TOLD_BY = {word: language for language, words in _TELLTALES.items() for word in words.split()}


class _Stemmers(threading.local):
    """Snowball stemmers keep state between calls, so each thread has its own."""

    def __init__(self) -> None:
        self.latin = Stemmer.Stemmer("english", 0)
        self.cyrillic = Stemmer.Stemmer("russian", 0)


_stemmers = _Stemmers()


def words(text: str) -> list[str]:
    """The lower-case words of a text, without punctuation."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("ё", "е"))


def stem_words(plain_words: Iterable[str]) -> list[str]:
    """Stem each word by its script, since Russian text is full of English terms."""
    stems: list[str] = _stemmers.cyrillic.stemWords(_stemmers.latin.stemWords(list(plain_words)))
    return stems


def stem(phrase: str) -> str:
    """What spellings of one term share: "Finite-State Models" and "finite state model" give the same."""
    return " ".join(stem_words(words(phrase)))


def is_cyrillic(text: str) -> bool:
    return _CYRILLIC.search(text) is not None


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or "und" for a script that we don't know. A long text is sampled evenly."""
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
    votes[usual] += 1
    return max(votes, key=lambda language: (votes[language], language == usual))
