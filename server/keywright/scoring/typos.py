"""Finding the phrase of the text that a keyword was meant to be."""

import re
from collections.abc import Iterator

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from keywright.language import is_cyrillic, stem, words
from keywright.morphology import parses
from keywright.phrases.document import Document
from keywright.phrases.word import phrase_stems
from keywright.scoring.evidence import find_mentions
from keywright.scoring.glossary import Glossary

_LONG_WORD = re.compile(r"\b[^\W\d_]{5,}\b")
_WRONG_ENDING = re.compile(r"a(?=nc(?:y|ies|es?)$)")
_PAPERS_TO_BE_A_WORD = 3


def near_miss(keyword: str, document: Document, glossary: Glossary) -> str | None:
    """The keyword with one word corrected, if that word is a slip and the text has the result."""
    for word in _LONG_WORD.finditer(keyword):
        if word[0].isupper() or words(word[0])[0] in document.plain_words:
            continue
        for meant in _corrections(word[0].lower(), document, glossary):
            spelt = meant.capitalize() if word[0].istitle() else meant
            corrected = keyword[: word.start()] + spelt + keyword[word.end() :]
            if len(find_mentions(corrected, document)):
                return corrected
    return None


def _corrections(typed: str, document: Document, glossary: Glossary) -> Iterator[str]:
    near = process.extract(typed, document.plain_words, scorer=OSA.distance, score_cutoff=1 + (len(typed) > 9))
    for meant, distance, _ in near:
        if _is_a_word(typed, document, glossary):
            # Stems hide a slip in an ending, and this is the commonest: "dependancy".
            if (
                document.prose.language == "en"
                and _WRONG_ENDING.sub("e", typed) == meant
                and stem(typed) == stem(meant)
            ):
                yield meant
        # "Unlabelled" is no slip for "labelled".
        elif meant[0] == typed[0] or distance == 1:
            yield meant


def _is_a_word(word: str, document: Document, glossary: Glossary) -> bool:
    stems = phrase_stems(word, document.prose.language)
    if len(document.find(stems)) or glossary.word[np.array(stems, dtype=np.uint64)].seen.min() >= _PAPERS_TO_BE_A_WORD:
        return True
    # The Russian glossary knows too little English to call an English word a slip.
    if document.prose.language == "ru":
        return not is_cyrillic(word) or bool(parses(word)[0].is_known)
    return False
