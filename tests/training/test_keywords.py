import json
import random

import numpy as np
import pytest
import torch

from keywright.backends.device import Device
from keywright.backends.encoders import Encoders
from keywright.scoring.model import KeywordModel
from keywright.training.keywords.corpus import read_papers
from keywright.training.keywords.pipeline import train
from keywright.training.keywords.recipe import OURS

from ..drafts import run, write

SUBJECTS = [
    "soil",
    "forest",
    "river",
    "glacier",
    "coral",
    "wheat",
    "volcano",
    "desert",
    "whale",
    "spider",
    "orchid",
    "comet",
]
ASPECTS = ["erosion", "growth", "mapping", "chemistry", "ecology", "history"]


def record(number, **fields):
    """A paper whose keywords are the two phrases that it repeats."""
    dice = random.Random(number)
    first, second, aside = (f"{subject} {dice.choice(ASPECTS)}" for subject in dice.sample(SUBJECTS, 3))
    return {
        "title": f"Survey {number} of {first}",
        "abstract": f"This paper describes {first} in the region. Our results link {first} with the {second}. "
        f"Earlier work ignored {aside}. We conclude that {second} deserves more attention in the future.",
        "keywords": [first, second],
        **fields,
    }


def lines(records):
    return "".join(json.dumps(each) + "\n" for each in records)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    splits = ["train"] * 120 + ["validation"] * 10 + ["test"] * 10
    write(folder, {"corpus.jsonl": lines(record(number, split=split) for number, split in enumerate(splits))})
    assert run(folder, "train", "keywords", "corpus.jsonl", "--out", "model").status == 0
    return folder


def test_a_trained_model_has_learnt_its_corpus(trained):
    [figures] = run(trained, "evaluate", "corpus.jsonl", "--model", "model", "--format", "json").json
    assert figures["papers"] == 10
    assert figures["F1@3"] >= 70  # Two keywords among three guesses give at most 80.
    assert "corpus (120)" in (trained / "model/README.md").read_text(encoding="utf-8")


def test_one_setting_selects_it(trained):
    draft = record(1000)
    front = f"---\ntitle: {draft['title']}\nabstract: {draft['abstract']}\n---\n"
    write(trained, {"draft.md": front})
    [shipped] = run(trained, "keywords", "draft.md", "--top", 2, "--format", "json").json
    write(trained, {"keywright.toml": 'keyword-model = "model"'})
    [own] = run(trained, "keywords", "draft.md", "--top", 2, "--format", "json").json
    assert {suggestion["text"] for suggestion in own["suggestions"]} == set(draft["keywords"])
    assert own["suggestions"] != shipped["suggestions"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="this GPU would not fail")
def test_training_outlives_the_gpu(trained):
    failing = Encoders(Device("cuda", "asked for"))
    model = train(read_papers([trained / "corpus.jsonl"], "train", None), OURS, failing)
    assert failing.device.reason.startswith("the GPU failed")
    assert np.array_equal(model.screen.weights[0], KeywordModel.load(trained / "model").screen.weights[0])


def test_training_is_seeded(trained):
    run(trained, "train", "keywords", "corpus.jsonl", "--out", "again")
    first, second = (KeywordModel.load(trained / name) for name in ("model", "again"))
    assert first.thresholds == second.thresholds
    assert np.array_equal(first.ranker.weights[0], second.ranker.weights[0])


def test_the_published_recipe_has_the_published_shape(tmp_path):
    write(tmp_path, {"corpus.jsonl": lines(map(record, range(40)))})
    run(tmp_path, "train", "keywords", "corpus.jsonl", "--out", "model", "--recipe", "published")
    shapes = [weight.shape[1:] for weight in KeywordModel.load(tmp_path / "model").ranker.weights]
    assert shapes == [(29, 450), (450, 450), (450, 450), (450, 1)]


def test_a_bibliography_is_a_corpus(tmp_path):
    entry = '@article{a, title={Na\\"ive {B}ayes}, abstract={We test it on the news.}, keywords={text, mining; Bayes}}'
    write(tmp_path, {"library.bib": entry + "\n@book{b, title={No keywords}}"})
    [paper] = read_papers([tmp_path / "library.bib"], "train")
    assert (paper.prose.blocks[0].text, paper.keywords) == ("Naïve Bayes", ("text, mining", "Bayes"))


def test_no_title_of_a_test_split_is_trained_on(tmp_path):
    write(
        tmp_path,
        {
            "one.jsonl": lines([record(1), record(2), record(3)]),
            "two.jsonl": lines([record(1, split="test")]),
            "three.jsonl": lines([record(2)]),
        },
    )
    [paper] = read_papers(
        [tmp_path / "one.jsonl", tmp_path / "two.jsonl"], "train", hold_out=[tmp_path / "three.jsonl"]
    )
    assert paper.prose.blocks[0].text == record(3)["title"]


@pytest.mark.parametrize(
    ("corpus", "message"), [(lines([record(1)]), "at least 40 papers"), (lines([record(1)]) + "{oops", "line 2")]
)
def test_a_bad_corpus_is_refused(tmp_path, corpus, message):
    write(tmp_path, {"corpus.jsonl": corpus})
    result = run(tmp_path, "train", "keywords", "corpus.jsonl", "--out", "model")
    assert result.status == 2
    assert message in result.err
