"""Which keywords a model can judge at all."""

import unicodedata
from collections.abc import Iterator

from keywright.language import words
from keywright.manuscript import Keyword, KeywordList
from keywright.phrases.prose import Prose, Zone

_SCRIPTS = ("LATIN", "GREEK", "MODIFIER")


def judgeable(declared: KeywordList, prose: Prose) -> Iterator[Keyword]:
    """Only the Russian model has learnt to judge a second, English list against the text."""
    known = ("ru", "en") if prose.language == "ru" else (prose.language,)
    if declared.language in (None, *known) and (prose.language == "ru" or not _is_translation(declared, prose)):
        for keyword in declared.keywords:
            in_script = prose.language != "en" or not any(map(_is_foreign_letter, keyword.text))
            if in_script and is_term(keyword.text):
                yield keyword


def _is_translation(declared: KeywordList, prose: Prose) -> bool:
    """Whether a list that names no language has more of its words in the second abstract than in the text."""
    if not (translation := prose.text(Zone.TRANSLATION)):
        return False
    listed = {word for keyword in declared.keywords for word in words(keyword.text)}
    native = prose.text(Zone.TITLE, Zone.ABSTRACT, Zone.BODY)
    return len(listed.intersection(words(translation))) > len(listed.intersection(words(native)))


def _is_foreign_letter(letter: str) -> bool:
    """Latin, Greek and mathematical letters all occur in English terms."""
    return letter.isalpha() and not unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").startswith(_SCRIPTS)


def is_term(keyword: str) -> bool:
    """A classification code, such as 68T50, is none."""
    return any(word[0].isalpha() or not word[:2].isdigit() for word in words(keyword) if not word.isdigit())
