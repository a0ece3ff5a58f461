"""The form of a candidate that an author would paste into a keyword list."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from keywright.acronyms import is_acronym_of
from keywright.language import is_cyrillic
from keywright.phrases.candidates import Candidates
from keywright.phrases.document import NOUNS, TAG, Document
from keywright.phrases.nominative import Words, nominative
from keywright.phrases.prose import Zone

_MENTIONS_READ = 60
_NOUN_SHARE = 0.25
_LOWER_CASE_SHARE = 0.2
_PARTICIPLE = re.compile(r"-\w{2,}[^e]ed$")
_LETTERS = re.compile(r"[^\W\d_]+")


def whole_terms(candidates: Candidates, established: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which candidates are names of things, and somewhere more than the first half of a longer name.

    An `established` term, such as "query expansion", is whole even if the text has only "query expansion methods".
    """
    document, mentions = candidates.document, candidates.mentions
    gerund = np.array([spelling.endswith("ing") for spelling in document.spellings])[document.spelling]
    participle = np.array([_is_participle(spelling) for spelling in document.spellings])[document.spelling]
    noun = np.isin(document.tag, NOUNS) & ~participle
    last = mentions.end - 1
    numbered = (document.tag[last] == TAG["NUM"]) & (mentions.length > 1)
    names_a_thing = candidates.fits & (noun[last] | gerund[last] | numbered)
    # In Russian a noun that follows is a genitive, and leaves the term before it whole.
    goes_on = noun[mentions.end] & (document.prose.language == "en")
    ends_somewhere = candidates.total(names_a_thing & ~goes_on) > 0
    return (candidates.total(names_a_thing) > _NOUN_SHARE * candidates.count) & (ends_somewhere | established)


def _is_participle(word: str) -> bool:
    return word.endswith("ed") and _PARTICIPLE.search(word) is not None


def spell(candidates: Candidates, phrase: int) -> str | None:
    """None where the dictionary doesn't bear the tagger out."""
    document, mentions = candidates.document, candidates.mentions
    fitting = np.flatnonzero((candidates.phrase == phrase) & candidates.fits)
    # "Data set" and "data-set" share a key; the commoner division into words stands for both.
    length = int(np.bincount(mentions.length[fitting]).argmax())
    starts = mentions.start[fitting[mentions.length[fitting] == length]][:_MENTIONS_READ]
    tags = document.tag[starts[:, None] + np.arange(length)]
    is_noun = (tags == TAG["NOUN"]) | (tags == TAG["PROPN"])
    forms: Counter[Words] = Counter()
    for start, ends_in_noun in zip(starts.tolist(), is_noun[:, -1].tolist(), strict=True):
        forms[_words(document, start, start + length)] += 1 + 2 * ends_in_noun + (document.zone[start] <= Zone.ABSTRACT)
    commonest = max(forms, key=lambda words: (forms[words], words[0].islower()))
    # A name is always capitalised; a term that is so only now and then is no name.
    if forms[lowered := tuple(word.lower() for word in commonest)] >= _LOWER_CASE_SHARE * forms.total():
        commonest = lowered
    if document.prose.language == "ru" and is_cyrillic(" ".join(commonest)):
        words = nominative(forms, int((is_noun.mean(axis=0) >= 0.5).argmax()))
        return " ".join(words) if words else None
    return " ".join(commonest)


def _words(document: Document, start: int, end: int) -> Words:
    typed = tuple(map(document.token, range(start, end)))
    # Capitals that only point at an acronym, as in "Word Error Rate (WER)", are no more the words' own than a title's.
    defined = document.token(end) == "(" and is_acronym_of(document.token(end + 1), " ".join(typed))
    if defined and all(document.uses_in_sentence.get(word.lower()) for word in typed):
        return tuple(word.lower() if word.istitle() else word for word in typed)
    if len(typed) > 1 and typed[1].istitle() and document.in_sentence[start + 1] and document.prose.language == "en":
        return typed
    return tuple(
        word if document.in_sentence[place] else _own_case(document, place) for place, word in enumerate(typed, start)
    )


def _own_case(document: Document, place: int) -> str:
    """A word without the capitals that a title, a heading or the start of a sentence lent it."""
    word = document.token(place)
    if word.islower():
        return word
    uses = document.uses_in_sentence
    shouting = document.prose.blocks[document.block[place]].text.isupper()
    # "Finite-State" loses its capitals, "BERT-Based" only the last; a single letter, as in "B-tree", keeps its own.
    lowered = _LETTERS.sub(lambda part: part[0].lower() if shouting or part[0][1:].islower() else part[0], word)
    return max(
        (lowered, word, word.capitalize()),
        key=lambda form: uses.get(form, 0),
    )
