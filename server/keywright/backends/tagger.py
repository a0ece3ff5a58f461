"""The tagger interface: words in, parts of speech out."""

from collections.abc import Sequence
from typing import Protocol

from keywright.folders import shipped_models
from keywright.progress import Progress

# The universal tags, and one for participles and gerunds: unlike other verbs, they build terms.
TAGS = (
    *("PUNCT", "NOUN", "PROPN", "ADJ", "PTCP", "X", "NUM", "ADP", "ADV"),
    *("VERB", "AUX", "CCONJ", "SCONJ", "DET", "PRON", "PART", "INTJ", "SYM"),
)


class Tagger(Protocol):
    def tag(self, paragraphs: Sequence[Sequence[str]]) -> list[list[str]]:
        """One of `TAGS` for each word of each paragraph. Safe to call from several threads."""


def refine(universal_tag: str, features: str) -> str:
    """Our tag for a word with this UPOS and FEATS of CoNLL-U."""
    if universal_tag == "VERB" and ("VerbForm=Part" in features or "VerbForm=Ger" in features):
        return "PTCP"
    return universal_tag if universal_tag in TAGS else "X"


def load_tagger(language: str, choice: str, progress: Progress) -> Tagger:
    """The fast tagger where the language has one, unless `choice` is "stanza"."""
    fast = shipped_models() / "taggers" / f"{language}.crfsuite"
    if choice != "stanza" and fast.is_file():
        from keywright.backends.crf_tagger import CrfTagger

        return CrfTagger(fast)
    from keywright.backends.stanza_tagger import StanzaTagger

    return StanzaTagger(language, progress)
