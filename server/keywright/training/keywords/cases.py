"""Papers as the networks will meet them: by a glossary that doesn't know them, and sometimes incomplete."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from keywright.phrases.analyser import Analyser
from keywright.phrases.candidates import Candidates, find_candidates, learn_patterns
from keywright.phrases.keys import Indices
from keywright.phrases.prose import Prose, Zone
from keywright.progress import Advance
from keywright.scoring.glossary import Glossary
from keywright.training.keywords.corpus import Paper
from keywright.training.keywords.glossaries import FOLDS, Glossaries

_PATTERN_PAPERS = 2000
# Theses often have no abstract or no title that we can find, and few manuscripts have a second abstract.
_DROPPED = {Zone.TITLE: 0.04, Zone.ABSTRACT: 0.06, Zone.TRANSLATION: 0.3}


class Case(NamedTuple):
    paper: Paper
    candidates: Candidates
    glossary: Glossary
    fold: int
    weight: float


class Casebook(NamedTuple):
    patterns: Indices
    glossary: Glossary
    cases: list[Case]


def prepare_cases(papers: Sequence[Paper], analyser: Analyser, per_corpus: int, advance: Advance) -> Casebook:
    random = Random(0)
    papers = random.sample(papers, len(papers))
    patterns = learn_patterns((analyser.analyse(paper.prose), paper.gold) for paper in papers[:_PATTERN_PAPERS])
    taken: Counter[str] = Counter()
    kept: list[tuple[Paper, int, Candidates]] = []

    def counted() -> Iterator[tuple[Paper, int, Candidates]]:
        for number, paper in enumerate(papers):
            candidates = find_candidates(analyser.analyse(paper.prose), patterns)
            yield paper, number % FOLDS, candidates
            if taken[paper.corpus] < per_corpus:
                taken[paper.corpus] += 1
                if (prose := _as_drafted(paper.prose, random)) != paper.prose:
                    candidates = find_candidates(analyser.analyse(prose), patterns)
                kept.append((paper, number % FOLDS, candidates))
            advance(number + 1, len(papers))

    glossaries = Glossaries(counted())
    fields = Counter(paper.field for paper in papers)
    cases = []
    for paper, fold, candidates in kept:
        if len(candidates):
            # A small corpus counts for more than its size, and less than a large one.
            weight = (len(kept) / taken[paper.corpus]) ** 0.5
            cases.append(Case(paper, candidates, glossaries.without_fold(fold), fold, weight))
            # Seen again as if its field were new, a paper teaches that an unknown term is no fault.
            if 2 * fields[paper.field] < len(papers):
                cases.append(Case(paper, candidates, glossaries.without_field(paper.field), fold, weight / 2))
    return Casebook(patterns, glossaries.whole(), cases)


def _as_drafted(prose: Prose, random: Random) -> Prose:
    if not any(block.zone == Zone.BODY for block in prose.blocks):
        return prose
    blocks = [block for block in prose.blocks if block.zone not in _DROPPED or random.random() > _DROPPED[block.zone]]
    return replace(prose, blocks=tuple(blocks))
