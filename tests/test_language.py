import pytest

from keywright.acronyms import is_acronym_of
from keywright.language import detect_language, stem

from .drafts import ABSTRACT


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ABSTRACT, "en"),
        ("Мы обучаем модель BERT на корпусе Universal Dependencies и сравниваем её с LSTM.", "ru"),
        ("Ми навчаємо модель на корпусі та порівнюємо її з іншими, що є в літературі.", "uk"),
        ("Wir untersuchen die Syntax der Sprachen und stellen eine Methode für das Parsen vor.", "de"),
        ("Estudiamos los cúmulos abiertos y las estrellas del disco con una red neuronal.", "es"),
        ("Tutkimme kielten lauseoppia ja esitämme uuden menetelmän niiden jäsentämiseen. " * 5, "und"),
        ("我们研究低资源语言的依存句法分析。", "und"),
    ],
)
def test_the_language_is_told_from_the_text(text, language):
    assert detect_language(text) == language


def test_an_english_abstract_does_not_make_a_russian_thesis_english():
    assert detect_language(ABSTRACT + " Мы изучаем синтаксический анализ для языков с малыми ресурсами." * 500) == "ru"


def test_spellings_of_a_term_share_a_stem():
    assert stem("Finite-State Models") == stem("finite state model") != stem("finite states of matter")


@pytest.mark.parametrize(
    ("name", "phrase", "expected"),
    [
        ("NLP", "natural language processing", True),
        ("FSTs", "finite-state transducers", True),
        ("POS", "part of speech", True),
        ("NLP", "neural parsing", False),
        ("map", "mean average precision", False),
    ],
)
def test_acronyms(name, phrase, expected):
    assert is_acronym_of(name, phrase) is expected
