"""The way in: a manuscript and its settings give an assessment."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from typing import Self

from keywright.backends.encoders import Encoders
from keywright.manuscript import Keyword, Manuscript
from keywright.phrases.analyser import Analyser
from keywright.phrases.prose import Prose
from keywright.phrases.variety import Term
from keywright.scoring.assessment import Assessment, Standing, Verdict
from keywright.scoring.kits import Kit, Kits
from keywright.scoring.profile import Profile, embed_phrases
from keywright.scoring.scope import is_term, judgeable
from keywright.scoring.suggestions import Ranking
from keywright.scoring.verdicts import Judge
from keywright.scoring.vocabulary import has_fixed_vocabulary
from keywright.settings import Settings

LEAST_WORDS = 25


class Scorer:
    """Any thread may call it. It remembers the last text, so that the same one with an edit costs little."""

    def __init__(self, encoders: Encoders) -> None:
        self._kits = Kits(encoders)
        self._profile = _profiler()

    def fork(self) -> Self:
        """The same models with a memory of their own, for a manuscript that is edited beside others."""
        twin = copy(self)
        twin._profile = _profiler()
        return twin

    def prepare(self, settings: Settings, languages: Iterable[str] = ("en", "ru")) -> None:
        """Fetch and load all that these languages need."""
        for language in languages:
            if kit := self._kits.find(language, settings):
                kit.encoders.load(kit.model.encoder)

    def assess(self, manuscript: Manuscript, settings: Settings, top: int = 10) -> Assessment:
        prose = Prose.of(manuscript, settings.language or self._kits.undetectable_language(settings))
        if not manuscript.keywords and not top:
            return Assessment(prose.language, ())
        if (
            prose.language != "und"
            and sum(len(block.text.split()) for block in prose.blocks[:LEAST_WORDS]) < LEAST_WORDS
        ):
            return _unjudged(manuscript, prose, f"the draft has fewer than {LEAST_WORDS} words")
        kit = self._kits.find(prose.language, settings)
        if kit is None:
            language = "the text's language" if prose.language == "und" else f'the language "{prose.language}"'
            return _unjudged(manuscript, prose, f"there is no model for {language}")
        profile = self._profile(kit, prose)
        if profile is None:
            return _unjudged(manuscript, prose, "the draft has no phrases to compare them with")
        return self._assess(manuscript, settings, kit, profile, top)

    def _assess(self, manuscript: Manuscript, settings: Settings, kit: Kit, profile: Profile, top: int) -> Assessment:
        prose = profile.document.prose
        keywords = [keyword for declared in manuscript.keyword_lists for keyword in judgeable(declared, prose)]
        texts = [keyword.text for keyword in keywords]
        vectors = embed_phrases(texts, kit.encoder)
        vocabulary = self._kits.vocabulary(settings.vocabulary, kit) if settings.vocabulary else None
        ranking = Ranking.of(profile, kit.model, list(map(Term, texts, vectors)), top, vocabulary)
        judge = Judge(
            kit.model,
            profile,
            ranking,
            kit.model.thresholds[settings.strictness],
            vocabulary,
            vocabulary_unknown=vocabulary is None and has_fixed_vocabulary(manuscript.document_class),
        )
        judged = dict(zip(keywords, judge.verdicts(keywords, vectors), strict=True)) if keywords else {}
        foreign = any(keyword not in judged and is_term(keyword.text) for keyword in manuscript.keywords)
        return Assessment(
            prose.language,
            tuple(judged.get(keyword) or _passed_over(keyword) for keyword in manuscript.keywords),
            ranking.best(top),
            profile.passages.curve_sections,
            "some are in another language than the text" if foreign else None,
        )


def _profiler() -> Callable[[Kit, Prose], Profile | None]:
    analyser = lru_cache(maxsize=1)(lambda kit: Analyser(kit.tagger))

    @lru_cache(maxsize=1)  # While an author types in the keyword list, the prose stays as it is.
    def profile(kit: Kit, prose: Prose) -> Profile | None:
        return kit.model.profile(analyser(kit).analyse(prose), kit.encoder)

    return profile


def _passed_over(keyword: Keyword) -> Verdict:
    reason = "in another language than the text" if is_term(keyword.text) else "a code or a symbol, not a phrase"
    return Verdict(keyword, Standing.UNJUDGED, None, reason)


def _unjudged(manuscript: Manuscript, prose: Prose, why: str) -> Assessment:
    verdicts = tuple(Verdict(keyword, Standing.UNJUDGED, None, why) for keyword in manuscript.keywords)
    return Assessment(prose.language, verdicts, unjudged=why if verdicts else None)
