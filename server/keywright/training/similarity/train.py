"""The steps from a recipe to a model's folder."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch

from keywright.backends.encoder import ENGLISH, MULTILINGUAL, Vectors
from keywright.backends.encoders import Encoders
from keywright.errors import KeywrightError
from keywright.library.catalogue import open_library
from keywright.library.vector_file import restore
from keywright.progress import Progress
from keywright.related.embedding import embed_library, step_for
from keywright.related.model import ENCODER_FOLDER, SimilarityModel, Weights, load_model, save_model
from keywright.related.search import Search
from keywright.related.space import Space, embed_multilingual, stored_vectors
from keywright.related.terms import measure_rarity, pack_rarity
from keywright.related.text import Text
from keywright.training.similarity import data
from keywright.training.similarity.bridge import fit_bridge
from keywright.training.similarity.card import CARD_FILE, write_card
from keywright.training.similarity.data import Pair
from keywright.training.similarity.detector import fit_detector, investigate
from keywright.training.similarity.evaluation import Result, evaluate
from keywright.training.similarity.fitting import Graded, Ranking, fit, shared_wording
from keywright.training.similarity.network import Siamese
from keywright.training.similarity.pairs import graded_pairs
from keywright.training.similarity.recipe import Recipe

_Item = TypeVar("_Item")

FEWEST_PAPERS = 20

_WIDTH = 384
_FEWEST_RUSSIAN = 10
"""Rarity is counted for each language apart, from at least this many texts."""


def train(recipe: Recipe, folder: Path, encoders: Encoders, progress: Progress) -> dict[str, Result]:
    """Writes the model and its card, and returns its figures by the name of each set of pairs."""
    benchmarks = {path.name.partition(".")[0]: data.read_benchmark(path) for path in recipe.benchmarks}
    trainer = Trainer(recipe, encoders, progress)
    pairs, held_out = trainer.make_pairs()
    folder.mkdir(parents=True, exist_ok=True)
    if recipe.fine_tune:
        trainer.fine_tune(pairs, folder.absolute() / ENCODER_FOLDER)
    trainer.fit_bridge()
    trainer.fit_network(pairs)
    trainer.fit_detectors()
    save_model(trainer.model, folder)
    space, results = Space(load_model(folder), encoders.cached), {}
    for name, graded in {"held-out pairs": held_out, **benchmarks}.items():
        with progress.task(f"Evaluating on {name}") as advance:
            results[name] = evaluate(space, graded, advance)
    (folder / CARD_FILE).write_text(write_card(recipe, trainer.library.manifest, len(pairs), results), "utf-8")
    return results


class Trainer:
    """Each step replaces its own part of `model`."""

    def __init__(self, recipe: Recipe, encoders: Encoders, progress: Progress) -> None:
        self._recipe, self._encoders, self._progress = recipe, encoders, progress
        self._random = Random(recipe.seed)
        torch.manual_seed(recipe.seed)
        self._citations = data.read_citations(recipe.citations) if recipe.citations else []
        others = data.read_abstracts(recipe.other_papers)
        self._other_fields = self._sample([text for text in others if not text.russian], recipe.anchors // 2)
        self._russian = [text for text in others if text.russian]
        self.library = open_library(recipe.library)
        self._articles = data.read_articles(self.library)
        if len(self._articles) < FEWEST_PAPERS:
            raise KeywrightError(
                f"training needs {FEWEST_PAPERS} English abstracts, and {recipe.library} has {len(self._articles)}"
            )
        self._network = Siamese(_WIDTH)
        self.model = SimilarityModel(ENGLISH, self._first_weights())

    def make_pairs(self) -> tuple[list[Pair], list[Pair]]:
        """For training, and held out."""
        places = self._sample(range(len(self._articles)), self._recipe.anchors * 11 // 10)
        vectors, held = self._article_vectors(), len(places) // 11 + 1

        def pairs(anchors: list[int], split: str, other_fields: list[Text]) -> list[Pair]:
            citations = [paper for paper in self._citations if paper.split == split]
            return graded_pairs(self._articles, vectors, anchors, citations, other_fields, self._random)

        others = self._other_fields
        return pairs(places[held:], "train", others[held:]), pairs(places[:held], "test", others[:held])

    def fine_tune(self, pairs: Sequence[Pair], target: Path) -> None:
        from keywright.training.similarity.fine_tuning import fine_tune

        wording = shared_wording(pairs, self.model.weights.rarity)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            epochs, trained = self._recipe.epochs, Path(scratch, ENCODER_FOLDER)
            self._network = self._encoders.on_device(
                lambda device: fine_tune(self._network, pairs, wording, epochs, device, trained, self._progress)
            )
            shutil.rmtree(target, ignore_errors=True)
            trained.rename(target)
        self.model = replace(self.model, encoder=str(target))

    def fit_bridge(self) -> None:
        """With other fields too, or it would take every Russian text for one in the library's field."""
        places = self._sample(range(len(self._articles)), 3 * self._recipe.anchors)
        texts = [*(self._articles[at].text for at in places), *self._other_fields]
        english = np.concatenate([self._article_vectors()[places], restore(self._space().embed(self._other_fields))])
        encoder, blocks = self._encoders.cached(MULTILINGUAL), []
        with self._progress.task("Learning the map from Russian") as advance:
            for start in range(0, len(texts), 100):
                advance(start, len(texts))
                blocks.append(embed_multilingual(texts[start : start + 100], encoder))
        self._set(bridge=fit_bridge(np.concatenate(blocks), english))

    def fit_network(self, pairs: Sequence[Pair]) -> None:
        rarity, vectors = self.model.weights.rarity, self._article_vectors()
        known = {article.text: vector for article, vector in zip(self._articles, vectors, strict=True)}
        fresh = list(dict.fromkeys(pair.other for pair in pairs if pair.other not in known))
        with self._progress.task("Embedding the graded pairs"):
            known |= zip(fresh, restore(self._space().embed(fresh)), strict=True)
        graded = Graded(
            one=torch.from_numpy(np.array([known[pair.one] for pair in pairs])),
            other=torch.from_numpy(np.array([known[pair.other] for pair in pairs])),
            wording=shared_wording(pairs, rarity),
            grades=torch.tensor([pair.grade for pair in pairs]),
        )
        ids = {article.id for article in self._articles}
        citations = [paper for paper in self._citations if paper.split == "train" and paper.id in ids]
        ranking = Ranking(self._articles, vectors, citations, rarity) if citations else None
        fit(self._network, graded, ranking, self._progress)
        self._set(**self._network.arrays())

    def fit_detectors(self) -> None:
        self._article_vectors()
        count, ids = self._recipe.anchors // 3, {article.id for article in self._articles}
        genuine = [article.text for article in self._sample(self._articles, count)]
        genuine += self._sample(self._other_fields, count // 4) + self._sample(self._russian, count // 2)
        drafts = [(None, text) for text in genuine] + [found for found in data.read_rewordings() if found[0] in ids]
        search, detectors = Search(self._space(), [self.library]), []
        for russian in (False, True):
            with self._progress.task(
                f"Learning to tell near-copies in {'Russian' if russian else 'English'}"
            ) as advance:
                chosen = [(source, text) for source, text in drafts if text.russian == russian]
                detectors.append(fit_detector(investigate(search, chosen, advance)))
        self._set(
            copy_weights=np.array([detector.weights for detector in detectors], np.float32),
            usual_rivals=np.array([detector.usual_rivals for detector in detectors], np.float32),
        )

    def _first_weights(self) -> Weights:
        rarity = measure_rarity([article.text for article in self._articles])
        if len(self._russian) >= _FEWEST_RUSSIAN:
            # Only words common in Russian: a small sample makes every term seem less rare than it is.
            in_russian = measure_rarity(self._russian)
            rarity = np.where(in_russian < in_russian.max() - 2, np.minimum(rarity, in_russian), rarity)
        bridge = np.eye(_WIDTH + 1, _WIDTH, dtype=np.float32)
        untrained = {"copy_weights": np.zeros((2, 5), np.float32), "usual_rivals": np.zeros((2, 2), np.float32)}
        return Weights(**self._network.arrays(), **untrained, bridge=bridge, rarity=pack_rarity(rarity))

    def _article_vectors(self) -> Vectors:
        """From the library's own store, which is filled first."""
        embed_library(self.library.name, self.model, self._encoders.plain, self._progress, step_for(self._encoders))
        stored = stored_vectors(self.library, self.model)
        if not stored.filled().all():
            raise KeywrightError(f"the library {self.library.name} changed during training: start again")
        return restore(stored.read(np.array([article.row for article in self._articles])))

    def _space(self) -> Space:
        return Space(self.model, self._encoders.cached)

    def _set(self, **arrays: Vectors) -> None:
        """Rounded as they will be saved."""
        rounded: dict[str, Any] = {name: array.astype(np.float16).astype(np.float32) for name, array in arrays.items()}
        self.model = replace(self.model, weights=replace(self.model.weights, **rounded))

    def _sample(self, items: Sequence[_Item], count: int) -> list[_Item]:
        return self._random.sample(items, min(count, len(items)))
