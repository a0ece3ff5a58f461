import json

import numpy as np
import pytest
import safetensors.numpy
import torch

from keywright import library
from keywright.backends.encoder import ENGLISH, normalise
from keywright.backends.encoder_files import torch_folder
from keywright.progress import SILENT
from keywright.related.model import SimilarityModel, Weights, load_model
from keywright.training.similarity import fitting
from keywright.training.similarity.bridge import fit_bridge
from keywright.training.similarity.data import read_rewordings
from keywright.training.similarity.network import Siamese

from ...drafts import run, write
from ...library.exports import entry

TEXTS = list({source: text for source, text in read_rewordings() if not text.russian}.values())[:20]
TRAIN = ("train", "similarity", "--library", "mine", "--anchors", 10, "--device", "cpu")


@pytest.fixture
def corpus(home, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "STEPS", 20)
    entries = [entry(f"key{at}", text.title, abstract=text.abstract) for at, text in enumerate(TEXTS)]
    citations = [{"id": f"key{at}", "cites": [f"key{at + 10}", "unknown"]} for at in range(10)]
    write(tmp_path, {"refs.bib": "".join(entries), "citations.jsonl": "\n".join(map(json.dumps, citations))})
    library.add("mine", str(tmp_path / "refs.bib"), SILENT)
    return tmp_path


def nearest(folder, model, text):
    write(folder, {"keywright.toml": f'similarity-model = "{model}"'})
    (report,) = run(folder, "related", "--text", text, "--top", 20, "--format", "json").json
    return [paper["id"] for paper in report["papers"]]


def test_training_is_seeded_learns_citations_and_gives_a_usable_model(corpus):
    for name in ("model", "again"):
        assert run(corpus, *TRAIN, "--citations", "citations.jsonl", "--out", name).status == 0
    first, second = (safetensors.numpy.load_file(corpus / name / "model.safetensors") for name in ("model", "again"))
    assert all(np.array_equal(first[name], second[name]) for name in first)
    assert "| held-out pairs |" in (corpus / "model" / "README.md").read_text(encoding="utf-8")
    for at in range(3):
        assert nearest(corpus, "model", TEXTS[at].abstract)[:2] == [f"key{at}", f"key{at + 10}"]


def test_fine_tuning_changes_the_encoder_and_one_setting_selects_it(corpus):
    assert run(corpus, *TRAIN, "--fine-tune", "--epochs", 1, "--out", "tuned").status == 0
    assert load_model(corpus / "tuned").encoder == str(corpus / "tuned" / "encoder")
    before, after = (
        safetensors.numpy.load_file(folder / "model.safetensors")["encoder.layer.0.output.dense.weight"]
        for folder in (torch_folder(ENGLISH, SILENT), corpus / "tuned" / "encoder")
    )
    assert 0 < np.abs(after - before).max() < 0.01
    assert nearest(corpus, "tuned", TEXTS[4].title)[0] == "key4"


def test_bad_data_is_named_with_its_line(corpus):
    write(corpus, {"bad.jsonl": '{"id": "key1", "cites": []}\n{"id": "key2"}\n'})
    status, _, err = run(corpus, *TRAIN, "--citations", "bad.jsonl", "--out", "model")
    assert status == 2
    assert "bad.jsonl, line 2: the field 'cites' is missing" in err


def test_numpy_runs_the_network_as_torch_does():
    torch.manual_seed(0)
    network = Siamese(16).eval()
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter)
    unused = dict.fromkeys(("rarity", "bridge", "copy_weights", "usual_rivals"))
    model, vectors = SimilarityModel(ENGLISH, Weights(**network.arrays(), **unused)), torch.randn(5, 16)
    assert model.project(vectors.numpy()) == pytest.approx(network(vectors).detach().numpy(), abs=1e-5)


def test_the_bridge_undoes_a_change_of_space():
    random = np.random.default_rng(0)
    english = normalise(random.normal(size=(300, 16)))
    multilingual = english @ np.linalg.qr(random.normal(size=(16, 16)))[0] + 0.5
    bridge = fit_bridge(multilingual[:200], english[:200])
    crossed = multilingual[200:] @ bridge[:-1] + bridge[-1]
    assert (crossed @ english[200:].T).argmax(axis=1).tolist() == list(range(100))
