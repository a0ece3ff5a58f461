from itertools import combinations

import pytest
import safetensors.numpy

from keywright.errors import KeywrightError
from keywright.folders import shipped_models
from keywright.related.comparison import compare_pair
from keywright.related.model import FORMAT, WEIGHTS_FILE, load_model
from keywright.related.space import Space
from keywright.related.text import Text

from .papers import FOOTBALL, OTHER_PARSING, PARSING, REWORDED_PARSING, RUSSIAN_PARSING, SPEECH

TEXTS = (PARSING, REWORDED_PARSING, OTHER_PARSING, SPEECH, FOOTBALL, RUSSIAN_PARSING)


@pytest.fixture(scope="module")
def similarity(encoders):
    space = Space(load_model(), encoders.cached)
    return lambda one, other: compare_pair(space, Text.of_draft("", one), Text.of_draft("", other)).similarity


def test_the_score_falls_from_the_same_text_to_football(similarity):
    same, reworded, neighbour, same_field, football = (similarity(PARSING, other) for other in TEXTS[:5])
    assert same == 1
    assert 1 > reworded > 0.85 > neighbour > 0.4 > same_field > football
    assert football < 0.2


def test_the_score_is_symmetric(similarity):
    for one, other in combinations(TEXTS, 2):
        assert similarity(one, other) == pytest.approx(similarity(other, one), abs=1e-5)


def test_a_translation_is_nearer_than_a_neighbour(similarity):
    assert similarity(RUSSIAN_PARSING, PARSING) > 0.7 > similarity(RUSSIAN_PARSING, OTHER_PARSING)
    assert similarity(RUSSIAN_PARSING, FOOTBALL) < 0.2


@pytest.mark.parametrize(
    ("about", "cause"),
    [({"format": "keywright similarity 0"}, "format"), ({"format": FORMAT, "encoder": "any/other"}, "any/other")],
)
def test_a_model_of_another_kind_is_refused(tmp_path, about, cause):
    weights = safetensors.numpy.load_file(shipped_models() / "similarity" / WEIGHTS_FILE)
    safetensors.numpy.save_file(weights, tmp_path / WEIGHTS_FILE, about)
    with pytest.raises(KeywrightError, match=cause):
        load_model(tmp_path)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(KeywrightError, match="train similarity"):
        load_model(tmp_path)
    (tmp_path / WEIGHTS_FILE).write_bytes(b"junk")
    with pytest.raises(KeywrightError, match="train similarity"):
        load_model(tmp_path)
