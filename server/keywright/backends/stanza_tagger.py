"""The tagger for any language that Stanza has a model of."""

import threading
from collections.abc import Sequence
from itertools import islice

import stanza

from keywright.backends.tagger import refine
from keywright.errors import KeywrightError
from keywright.folders import data_folder
from keywright.progress import Progress

_LONGEST_SENTENCE = 200


class StanzaTagger:
    """Tags our own tokens, so that both taggers see the same words."""

    def __init__(self, language: str, progress: Progress) -> None:
        with progress.task(f"Loading Stanza's tagger for {language}"):
            try:
                self._pipeline = stanza.Pipeline(
                    language,
                    dir=str(data_folder() / "stanza"),
                    processors="tokenize,pos",
                    tokenize_pretokenized=True,
                    download_method=stanza.DownloadMethod.REUSE_RESOURCES,
                    verbose=False,
                )
            except Exception as error:  # From the network, the disk or a language that Stanza lacks.
                raise KeywrightError(
                    f"can't load Stanza's tagger for {language} ({type(error).__name__}): "
                    "check the language code, and connect to the network for its first use"
                ) from error
        self._turn = threading.Lock()

    def tag(self, paragraphs: Sequence[Sequence[str]]) -> list[list[str]]:
        sentences = [
            list(words[start : start + _LONGEST_SENTENCE])
            for words in paragraphs
            for start in range(0, len(words), _LONGEST_SENTENCE)
        ]
        with self._turn:
            tagged = self._pipeline(sentences).iter_words() if sentences else ()
        tags = (refine(word.upos, word.feats or "") for word in tagged)
        return [list(islice(tags, len(words))) for words in paragraphs]
