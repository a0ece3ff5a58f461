"""Finding the phrase of the text that a keyword was meant to be."""

import re

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from keywright.language import is_cyrillic
from keywright.morphology import parses
from keywright.phrases.document import Document
from keywright.phrases.keys import phrase_stems
from keywright.scoring.evidence import find_mentions
from keywright.scoring.glossary import Glossary

_LONG_WORD = re.compile(r"\b[^\W\d_]{5,}\b")
_PAPERS_TO_BE_A_WORD = 3


def near_miss(keyword: str, document: Document, glossary: Glossary) -> str | None:
    """The keyword with one word corrected, if that word is no word at all and the text has the result."""
    for word in _LONG_WORD.finditer(keyword):
        typed = word[0].lower()
        if word[0].isupper() or _is_a_word(typed, document, glossary):
            continue
        vocabulary = sorted(set(_LONG_WORD.findall(" ".join(document.spellings).lower())))
        for meant, _, _ in process.extract(typed, vocabulary, scorer=OSA.distance, score_cutoff=1 + (len(typed) > 9)):
            # "Unlabelled" is no slip for "labelled".
            if meant[0] != typed[0] and OSA.distance(meant, typed) > 1:
                continue
            corrected = (
                keyword[: word.start()] + (meant.capitalize() if word[0].istitle() else meant) + keyword[word.end() :]
            )
            if len(find_mentions(corrected, document)):
                return corrected
    return None


def _is_a_word(word: str, document: Document, glossary: Glossary) -> bool:
    stems = phrase_stems(word, document.prose.language)
    if len(document.find(stems)) or glossary.word[np.array(stems, dtype=np.uint64)].seen.min() >= _PAPERS_TO_BE_A_WORD:
        return True
    # The Russian glossary knows too little English to call an English word a slip.
    if document.prose.language == "ru":
        return not is_cyrillic(word) or bool(parses(word)[0].is_known)
    return False
