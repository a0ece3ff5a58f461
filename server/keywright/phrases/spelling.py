"""The form of a candidate that an author would paste into a keyword list."""

import re
from collections import Counter

import numpy as np

from keywright.phrases.candidates import Candidates
from keywright.phrases.document import TAG, Document
from keywright.phrases.nominative import Words, nominative
from keywright.phrases.prose import Zone

_MENTIONS_READ = 60
_LETTERS = re.compile(r"[^\W\d_]+")


def spell(candidates: Candidates, phrase: int) -> str:
    document, mentions = candidates.document, candidates.mentions
    fitting = np.flatnonzero((candidates.phrase == phrase) & candidates.fits)
    # "Data set" and "data-set" share a key; the commoner division into words stands for both.
    length = int(np.bincount(mentions.length[fitting]).argmax())
    starts = mentions.start[fitting[mentions.length[fitting] == length]]
    forms: Counter[Words] = Counter()
    for start in starts[:_MENTIONS_READ].tolist():
        words = tuple(_own_case(document, place) for place in range(start, start + length))
        forms[words] += 1 if document.zone[start] > Zone.ABSTRACT else 2
    tags = document.tag[starts[:, None] + np.arange(length)]
    is_noun = np.isin(tags, [TAG["NOUN"], TAG["PROPN"]]).mean(axis=0) >= 0.5
    if document.prose.language == "ru" and is_noun.any():
        return " ".join(nominative(forms, int(is_noun.argmax())))
    return " ".join(max(forms, key=lambda words: (forms[words], words[0].islower())))


def _own_case(document: Document, place: int) -> str:
    """A word without the capitals that a title, a heading or the start of a sentence lent it."""
    word = document.tokens[place]
    if document.in_sentence[place] or word.islower():
        return word
    uses = document.uses_in_sentence
    shouting = document.prose.blocks[document.block[place]].text.isupper()
    # "Finite-State" loses its capitals, "BERT-Based" only the last; a single letter, as in "B-tree", keeps its own.
    lowered = _LETTERS.sub(lambda part: part[0].lower() if shouting or part[0][1:].islower() else part[0], word)
    return max((lowered, word, word.capitalize()), key=lambda form: uses.get(form, 0))
