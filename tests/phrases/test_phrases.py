from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.backends.tagger import load_tagger
from keywright.folders import shipped_models
from keywright.phrases.analyser import Analyser
from keywright.phrases.candidates import find_candidates
from keywright.phrases.keys import phrase_key
from keywright.phrases.nominative import nominative
from keywright.phrases.prose import Prose, paragraph_block
from keywright.phrases.spelling import spell
from keywright.phrases.word import phrase_stems
from keywright.progress import SILENT
from keywright.scoring.model import KeywordModel

ANALYSERS = {language: Analyser(load_tagger(language, "auto", SILENT)) for language in ("en", "ru")}


def analyse(text, title="", language="en"):
    return ANALYSERS[language].analyse(Prose.from_parts(language, title, [], [paragraph_block(text)], []))


def phrases(text, title="", language="en"):
    patterns = KeywordModel.load(shipped_models() / "keywords" / language).patterns
    candidates = find_candidates(analyse(text, title, language), patterns)
    return {spell(candidates, phrase) for phrase in range(len(candidates))}


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("finite-state transducers", "Finite State Transducer", "en"),
        ("query optimisation", "query optimization", "en"),
        ("user behaviour", "user behavior", "en"),
        ("Zipf's law", "Zipf’s laws", "en"),
        ("рынок труда", "рынков труда", "ru"),
        ("учёт", "учета", "ru"),
    ],
)
def test_spellings_of_a_phrase_share_a_key(one, other, language):
    assert phrase_key(phrase_stems(one, language)) == phrase_key(phrase_stems(other, language))


@given(st.lists(st.sampled_from(["parser", "finite-state", "C++", ",", "3.5", "сеть", "_", "(", "𝛼"]), min_size=1))
def test_a_stretch_of_text_has_the_key_of_its_phrase(tokens):
    document = analyse(" ".join(tokens))
    [key] = document.keys(np.array([1]), np.array([len(tokens) + 1]))
    assert key == phrase_key(phrase_stems(" ".join(tokens), "en"))


def test_mentions_are_found_inside_compounds_but_not_across_marks():
    document = analyse("A neural-network parser is neural. Network size matters for neural networks.")
    assert len(document.find(phrase_stems("neural network", "en"))) == 2


def test_candidates_are_whole_words_within_a_clause():
    found = phrases("We weight finite-state transducers, parsers and the language … model.")
    assert "finite-state transducers" in found
    assert not found & {"state transducers", "transducers parsers", "language model", "the language", "We"}


def test_only_names_and_acronyms_keep_their_capitals():
    found = phrases(
        "We fit a Markov chain to the BERT embeddings.", "Topic Models from BERT Embeddings and Markov Chains"
    )
    assert {"topic models", "BERT embeddings"} <= found
    assert found & {"Markov chain", "Markov chains"}


def test_capitals_that_spell_out_an_acronym_are_dropped_unless_they_make_a_name():
    found = phrases("We lower the Error Rate (ER) with Metropolis-Hastings (MH). No rate hides an error.")
    assert {"error rate", "Metropolis-Hastings"} <= found


def test_what_a_pdf_leaves_in_pasted_text_is_dropped():
    assert "text classification" in phrases("We study text classi\ufb01ca\u00adtion.")


@pytest.mark.parametrize(
    ("mention", "head", "expected"),
    [
        ("нейронных сетей", 1, "нейронные сети"),
        ("машинного обучения", 1, "машинное обучение"),
        ("распределённой базой данных", 1, "распределённая база данных"),
        ("цепью Маркова", 0, "цепь Маркова"),
        ("социально-экономическому развитию", 1, "социально-экономическое развитие"),
        ("Российской Федерации", 1, "Российская Федерация"),
        ("Льва Толстого", 0, "Лев Толстой"),
        ("алгоритмом SVM", 0, "алгоритм SVM"),
        ("учета", 0, "учет"),
    ],
)
def test_russian_terms_are_put_in_the_nominative(mention, head, expected):
    assert " ".join(nominative(Counter([tuple(mention.split())]), head)) == expected


def test_russian_candidates_are_spelt_in_the_nominative():
    assert "нейронные сети" in phrases("Мы изучаем обучение нейронных сетей.", language="ru")
