"""A keyword model's figures on papers that it was not trained on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from keywright.language import stem
from keywright.phrases.analyser import Analyser
from keywright.phrases.candidates import find_candidates
from keywright.scoring.kits import Kit
from keywright.scoring.model import Kind
from keywright.scoring.profile import embed_phrases
from keywright.scoring.suggestions import Ranking
from keywright.training.keywords.cases import Case
from keywright.training.keywords.corpus import Paper
from keywright.training.keywords.planting import Planter

_CUTS = (3, 5, 7)
_FLAGGED = {Kind.OWN: "own flagged", Kind.UNRELATED: "unrelated caught", Kind.GENERIC: "generic caught"}

Figures = dict[str, dict[str, float | None]]
"""By corpus, then by name. All but the number of papers are per cent."""


@dataclass
class _Counts:
    papers: int = 0
    gold: int = 0
    hits: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    flags: defaultdict[Kind, list[bool]] = field(default_factory=lambda: defaultdict(list))

    def figures(self) -> dict[str, float | None]:
        """F1 is micro-averaged on stems, against every gold phrase, absent ones too."""
        return {
            "papers": self.papers,
            **{f"F1@{cut}": round(200 * self.hits[cut] / (cut * self.papers + self.gold), 1) for cut in _CUTS},
            **{
                name: round(100 * float(np.mean(self.flags[kind])), 1) if self.flags[kind] else None
                for kind, name in _FLAGGED.items()
            },
        }


def evaluate(kit: Kit, papers: Sequence[Paper]) -> Figures:
    model, progress, analyser = kit.model, kit.encoders.progress, Analyser(kit.tagger)
    cases = [
        Case(paper, find_candidates(analyser.analyse(paper.prose), model.patterns), model.glossary, 0, 1)
        for paper in progress.over(papers, "Reading papers")
    ]
    planter = Planter(cases)
    corpora: defaultdict[str, _Counts] = defaultdict(_Counts)
    for case in progress.over(cases, "Evaluating"):
        counts = corpora[case.paper.corpus]
        gold = set(map(stem, case.paper.keywords))
        counts.papers += 1
        counts.gold += len(gold)
        if profile := model.profile(case.candidates.document, kit.encoder):
            best = Ranking.of(profile, model, (), max(_CUTS)).best(max(_CUTS))
            for cut in _CUTS:
                counts.hits[cut] += len(gold & {stem(suggestion.text) for suggestion in best[:cut]})
            keywords, kinds, _ = zip(*planter.examples(case), strict=True)
            scores = model.chances(keywords, embed_phrases(keywords, kit.encoder), profile)[:, Kind.OWN]
            for kind, score in zip(kinds, scores, strict=True):
                counts.flags[kind].append(score < model.thresholds["normal"].doubtful)
    return {name: counts.figures() for name, counts in corpora.items()}


def as_table(figures: Figures) -> str:
    """In Markdown, which reads well on a terminal too."""
    names = list(next(iter(figures.values())))
    rows = [["corpus", *names]]
    rows += [
        [corpus, *("" if row[name] is None else str(row[name]) for name in names)] for corpus, row in figures.items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)
