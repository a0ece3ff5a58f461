"""From prose to a tagged document."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from typing import Generic, TypeVar

from keywright.backends.tagger import Tagger
from keywright.phrases.document import TAG, Document, Tagged
from keywright.phrases.keys import as_printed, tokenise
from keywright.phrases.prose import Prose
from keywright.phrases.word import Word, describe

_Key = TypeVar("_Key", bound=Hashable)
_Result = TypeVar("_Result")


class Analyser:
    """Remembers the paragraphs and words of the last text and no others, so an edit to a thesis costs one paragraph."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagged = _CarriedOver(partial(_tag, tagger))
        self._described = cache(lambda language: _CarriedOver(partial(_describe, language)))

    def analyse(self, prose: Prose) -> Document:
        return Document(prose, self._tagged([block.text for block in prose.blocks]), self._described(prose.language))


def _describe(language: str, spellings: list[str]) -> list[Word]:
    return [describe(spelling, language) for spelling in spellings]


def _tag(tagger: Tagger, texts: list[str]) -> list[Tagged]:
    paragraphs = [tokenise(as_printed(text)) for text in texts]
    codes = (bytes(map(TAG.__getitem__, tags)) for tags in tagger.tag(paragraphs))
    return list(zip(paragraphs, codes, strict=True))


class _CarriedOver(Generic[_Key, _Result]):
    """Gives a result for each key, and does the work only for those that the last call didn't have."""

    def __init__(self, work: Callable[[list[_Key]], Iterable[_Result]]) -> None:
        self._work = work
        self._last: dict[_Key, _Result] = {}

    def __call__(self, keys: list[_Key]) -> list[_Result]:
        last = self._last  # Another thread may replace it meanwhile.
        known = {key: last[key] for key in keys if key in last}
        missing = list(dict.fromkeys(key for key in keys if key not in known))
        known.update(zip(missing, self._work(missing), strict=True))
        self._last = known
        return [known[key] for key in keys]
