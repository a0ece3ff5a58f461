"""From papers to a keyword model, stage by stage."""

from collections.abc import Iterator, Sequence

import numpy as np

from keywright.backends.encoder import ENGLISH, MULTILINGUAL, Encoder
from keywright.backends.encoders import Encoders
from keywright.backends.tagger import load_tagger
from keywright.errors import KeywrightError
from keywright.phrases.analyser import Analyser
from keywright.progress import Progress
from keywright.scoring.evidence import judging_features
from keywright.scoring.lexical import lexical_features
from keywright.scoring.model import KeywordModel, Kind
from keywright.scoring.network import Network, select
from keywright.scoring.profile import Profile, build_profile, embed_phrases, ranking_features
from keywright.training.keywords.calibration import calibrate, set_thresholds
from keywright.training.keywords.cases import Case, prepare_cases
from keywright.training.keywords.corpus import Paper
from keywright.training.keywords.fitting import Batch, Examples, fit
from keywright.training.keywords.planting import Planter
from keywright.training.keywords.recipe import Fit, Recipe

LEAST_PAPERS = 40
_NEGATIVES_PER_PAPER = 300


def train(papers: Sequence[Paper], recipe: Recipe, encoders: Encoders) -> KeywordModel:
    if len(papers) < LEAST_PAPERS:
        raise KeywrightError(f"training takes at least {LEAST_PAPERS} papers with keywords, not {len(papers)}")
    language = papers[0].prose.language
    if language == "und":
        raise KeywrightError("can't tell the language of the corpus: give --language")
    encoder_name = recipe.encoder or (ENGLISH if language == "en" else MULTILINGUAL)
    progress, encoder = encoders.progress, encoders.cached(encoder_name)

    def fitted(name: str, examples: Examples, plan: Fit, classes: int = 1) -> Network:
        with progress.task(f"Fitting the {name}") as advance:
            return encoders.on_device(lambda device: fit(examples, plan, device, advance, classes))

    analyser = Analyser(load_tagger(language, recipe.tagger, progress))
    with progress.task("Counting phrases") as advance:
        patterns, glossary, cases = prepare_cases(papers, analyser, recipe.papers_per_corpus, advance)
    screen = fitted("screen", Examples.gather(screening(cases, progress), recipe.screen.features), recipe.screen)
    profiled = [
        (case, profile)
        for case in progress.over(cases, "Embedding papers")
        if (
            profile := build_profile(case.candidates, case.glossary, screen, encoder, recipe.sampling, recipe.shortlist)
        )
    ]
    cases, profiles = [case for case, _ in profiled], [profile for _, profile in profiled]
    ranker = fitted("ranker", Examples.gather(ranking(cases, profiles), recipe.ranker.features), recipe.ranker)
    planted = Examples.gather(judging(cases, profiles, encoder, progress), recipe.judge.features)
    judge = fitted("judge", planted, recipe.judge, len(Kind))
    judge = calibrate(judge, planted)
    return KeywordModel(
        language=language,
        encoder=encoder_name,
        tagger=recipe.tagger,
        sampling=recipe.sampling,
        shortlist=recipe.shortlist,
        thresholds=set_thresholds(judge, planted),
        patterns=patterns,
        glossary=glossary,
        screen=screen,
        ranker=ranker,
        judge=judge,
    )


def screening(cases: Sequence[Case], progress: Progress) -> Iterator[Batch]:
    random = np.random.default_rng(0)
    for case in progress.over(cases, "Measuring candidates"):
        is_gold = np.isin(case.candidates.keys, case.paper.gold)
        # A full text has thousands of negatives; a sample stands for them, and weighs as much.
        kept = min(_NEGATIVES_PER_PAPER / len(is_gold), 1)
        rows = is_gold | (random.random(len(is_gold)) < kept)
        features = select(lexical_features(case.candidates, case.glossary), rows)
        yield Batch(case, features, is_gold[rows], np.where(is_gold[rows], 1, 1 / kept))


def ranking(cases: Sequence[Case], profiles: Sequence[Profile]) -> Iterator[Batch]:
    for case, profile in zip(cases, profiles, strict=True):
        yield Batch(case, ranking_features(profile), np.isin(profile.keys, case.paper.gold))


def judging(
    cases: Sequence[Case], profiles: Sequence[Profile], encoder: Encoder, progress: Progress
) -> Iterator[Batch]:
    planter = Planter(cases)
    for case, profile in zip(progress.over(cases, "Planting weak keywords"), profiles, strict=True):
        keywords, kinds, weights = zip(*planter.examples(case), strict=True)
        features = judging_features(keywords, embed_phrases(keywords, encoder), profile, case.glossary)
        yield Batch(case, features, np.array(kinds), np.array(weights))
