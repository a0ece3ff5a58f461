"""The entry point for both fronts: related papers and near-copies, from the installed libraries."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from keywright.backends.encoder import MULTILINGUAL
from keywright.backends.encoders import Encoders
from keywright.library import Paper
from keywright.library.shelf import Shelf
from keywright.manuscript import Manuscript, Passage
from keywright.progress import SILENT, Progress
from keywright.related.alignment import matching_sentences
from keywright.related.bibliography import Bibliography
from keywright.related.comparison import needs_multilingual
from keywright.related.copies import find_source
from keywright.related.embedding import library_names
from keywright.related.identity import Draft, share_an_author
from keywright.related.model import load_model
from keywright.related.results import Match, NearCopy, Related
from keywright.related.search import Candidate, Search
from keywright.related.space import Space
from keywright.related.text import Text
from keywright.settings import Settings

_Answer = TypeVar("_Answer")

_REMEMBERED = 64


class Finder:
    """One for a process; any thread may call it. It downloads no library."""

    def __init__(self, encoders: Encoders, progress: Progress = SILENT) -> None:
        self._encoders = encoders
        self._shelf = Shelf(progress)
        self._answers: OrderedDict[Hashable, Any] = OrderedDict()
        self._turn = threading.Lock()

    def library_names(self, settings: Settings) -> list[str]:
        return library_names(settings)

    def prepare(self, settings: Settings, languages: Sequence[str] = ("en", "ru")) -> None:
        """Get the encoders ready now."""
        self._encoders.load(load_model(settings.similarity_model).encoder)
        if "ru" in languages:
            self._encoders.load(MULTILINGUAL)

    def related(self, manuscript: Manuscript, settings: Settings, top: int = 10, until: int | None = None) -> Related:
        return self._related(Text.of_manuscript(manuscript), manuscript, settings, top, until, thorough=True)

    def related_to_text(
        self,
        text: str,
        settings: Settings,
        top: int = 10,
        until: int | None = None,
        manuscript: Manuscript | None = None,
    ) -> Related:
        """`text` is a paragraph of the manuscript, if one is given, and else taken for an abstract."""
        return self._related(Text.of_draft("", text), manuscript, settings, top, until, thorough=manuscript is None)

    def near_copies(self, manuscript: Manuscript, settings: Settings) -> tuple[NearCopy, ...]:
        """At most one for each abstract."""
        if not manuscript.abstracts or not library_names(settings):
            return ()
        search = self._search(settings)
        found = (self._near_copy(search, manuscript, abstract) for abstract in manuscript.abstracts)
        return tuple(copy for copy in found if copy)

    def _related(
        self, text: Text, manuscript: Manuscript | None, settings: Settings, top: int, until: int | None, thorough: bool
    ) -> Related:
        if not text.whole or not library_names(settings):
            return Related((), partial=False)
        search, draft = self._search(settings), Draft.of(manuscript)
        incomplete = search.partial
        nearest = partial(search.nearest, text, top, until, draft.is_itself, thorough=thorough)
        found = self._remembered(search, (text, top, until, draft, thorough), nearest)
        cites: Callable[[Paper], bool] = Bibliography(manuscript).cites if manuscript and found else lambda paper: False
        return Related(tuple(Match(each.paper, _shown(each), cites(each.paper)) for each in found), incomplete)

    def _near_copy(self, search: Search, manuscript: Manuscript, abstract: Passage) -> NearCopy | None:
        text, draft = Text.of_abstract(manuscript, abstract), Draft.of(manuscript)
        source = self._remembered(search, (text, draft), partial(find_source, search, text, draft.is_itself))
        if source is None:
            return None
        both = (text, source.comparison.text)
        sentences = matching_sentences(*search.space.sentences(both, multilingual=needs_multilingual(*both)))
        own = share_an_author(manuscript.authors, source.paper.authors)
        return NearCopy(abstract, source.paper, _shown(source), sentences, own)

    def _search(self, settings: Settings) -> Search:
        libraries = self._shelf.libraries(library_names(settings))
        return Search(Space(load_model(settings.similarity_model), self._encoders.cached), libraries)

    def _remembered(self, search: Search, question: Hashable, answer: Callable[[], _Answer]) -> _Answer:
        """An answer holds until a library, its vectors or the model change."""
        generations = tuple(library.manifest.generation for library in search.libraries)
        key = (question, generations, search.unembedded(), search.space.model, self._encoders.device.name)
        with self._turn:
            if key in self._answers:
                self._answers.move_to_end(key)
                return self._answers[key]  # type: ignore[no-any-return]
        found = answer()
        with self._turn:
            self._answers[key] = found
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return found


def _shown(candidate: Candidate) -> float:
    return round(candidate.comparison.similarity, 4)
