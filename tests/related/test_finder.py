from concurrent.futures import ThreadPoolExecutor

import pytest

from keywright.backends.device import CPU
from keywright.backends.embedding_cache import VectorStore
from keywright.backends.encoder import MULTILINGUAL
from keywright.backends.encoders import Encoders
from keywright.errors import KeywrightError
from keywright.progress import SILENT
from keywright.related import Finder, embed_libraries
from keywright.related.identity import share_an_author
from keywright.settings import Settings

from ..library.exports import entry, numbered
from .papers import (
    FOOTBALL,
    LIBRARY,
    OTHER_PARSING,
    PARSING,
    REWORDED_PARSING,
    RUSSIAN_NEIGHBOUR,
    RUSSIAN_PARSING,
    SPEECH,
    draft,
)

DEFAULTS = Settings()


def ids(related):
    return [match.paper.id for match in related.matches]


def test_the_nearest_paper_comes_first(finder, tmp_path):
    related = finder.related(draft(tmp_path, OTHER_PARSING), DEFAULTS, top=3)
    similarities = [match.similarity for match in related.matches]
    assert ids(related)[0] == "projection"
    assert similarities == sorted(similarities, reverse=True)
    assert (len(similarities), related.partial, related.nothing_near) == (3, False, False)


def test_nothing_is_near_a_text_from_elsewhere(finder):
    related = finder.related_to_text(FOOTBALL, DEFAULTS)
    assert related.nothing_near
    assert related.matches[0].similarity < 0.2


def test_a_paper_without_an_abstract_is_found(finder):
    assert finder.related_to_text("A program that solves crosswords", DEFAULTS).near[0].paper.id == "riddles"


def test_later_papers_can_be_left_out(finder):
    assert ids(finder.related_to_text(SPEECH, DEFAULTS, until=2022))[0] == "vocoder"
    assert "vocoder" not in ids(finder.related_to_text(SPEECH, DEFAULTS, until=2021))


def test_a_draft_without_an_abstract_goes_by_its_prose(finder, tmp_path):
    assert ids(finder.related(draft(tmp_path, None, body=SPEECH), DEFAULTS))[0] == "vocoder"


def test_a_russian_draft_finds_english_papers(finder, tmp_path):
    assert ids(finder.related(draft(tmp_path, RUSSIAN_PARSING, "Перенос деревьев"), DEFAULTS))[0] == "projection"


def test_a_bilingual_draft_goes_by_its_english_abstract(finder, tmp_path):
    manuscript = draft(tmp_path, RUSSIAN_PARSING, "Перенос деревьев", body=f"# Abstract\n\n{SPEECH}\n\n# Введение\n")
    assert len(manuscript.abstracts) == 2
    assert ids(finder.related(manuscript, DEFAULTS))[0] == "vocoder"


def test_an_english_draft_finds_russian_papers(install, encoders):
    install(
        entry("ru", "Перенос синтаксической разметки", abstract=RUSSIAN_PARSING)
        + entry("en", "Voices", abstract=SPEECH)
    )
    assert ids(Finder(encoders).related_to_text(OTHER_PARSING, DEFAULTS)) == ["ru", "en"]


def test_a_stray_russian_paper_costs_no_second_encoder(install, tmp_path):
    class EnglishOnly(Encoders):
        def cached(self, name):
            assert name != MULTILINGUAL
            return super().cached(name)

    install(numbered(60) + entry("ru", "Синтаксический анализ", abstract=RUSSIAN_PARSING))
    assert "ru" in ids(Finder(EnglishOnly(CPU)).related_to_text(PARSING, DEFAULTS, top=100))


@pytest.mark.parametrize(("author", "listed"), [(None, False), ("A. Author", False), ("Someone Else", True)])
def test_an_entry_with_the_same_title_is_the_manuscript_unless_by_others(finder, tmp_path, author, listed):
    manuscript = draft(tmp_path, PARSING, "Parsing by tree-projection.", author=author)
    assert ("projection" in ids(finder.related(manuscript, DEFAULTS))) == listed
    assert bool(finder.near_copies(manuscript, DEFAULTS)) == listed


def test_a_paper_in_two_libraries_is_listed_once(finder, install):
    install(LIBRARY + entry("extra", "Speech Recognition for Children"), "other")
    assert len(ids(finder.related_to_text(SPEECH, DEFAULTS))) == 7
    assert "extra" not in ids(finder.related_to_text(SPEECH, Settings(libraries=("mine",))))
    with pytest.raises(KeywrightError, match=r"no library typo \(installed: mine, other\)"):
        finder.related_to_text(SPEECH, Settings(libraries=("typo",)))


def test_a_remembered_answer_does_not_outlast_its_library(install, encoders):
    export, finder = install(), Finder(encoders)
    assert finder.related_to_text(FOOTBALL, DEFAULTS).nothing_near
    export.write_text(LIBRARY + entry("match", "Report on the Cup Final", abstract=FOOTBALL))
    assert finder.related_to_text(FOOTBALL, DEFAULTS).near[0].similarity == 1


def test_the_search_is_by_words_until_the_library_is_embedded(install, encoders):
    install(numbered(120) + LIBRARY)
    finder = Finder(encoders)
    assert ids(finder.related_to_text("neural vocoders", DEFAULTS))[0] == "vocoder"
    before = finder.related_to_text("computer-generated talking", DEFAULTS)
    embed_libraries(encoders, DEFAULTS, SILENT)
    after = finder.related_to_text("computer-generated talking", DEFAULTS)
    assert (before.partial, after.partial) == (True, False)
    assert "vocoder" not in ids(before)
    assert "vocoder" in ids(after)[:2]


def test_the_answer_does_not_depend_on_caches_stores_or_company(finder, encoders, tmp_path):
    texts = [OTHER_PARSING, SPEECH, FOOTBALL, REWORDED_PARSING]
    alone = [finder.related_to_text(text, DEFAULTS) for text in texts]
    embed_libraries(encoders, DEFAULTS, SILENT)
    cold = Finder(Encoders(CPU, store=VectorStore(tmp_path / "empty.sqlite")))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: cold.related_to_text(text, DEFAULTS), texts)) == alone


def test_a_rewording_is_a_near_copy_with_its_matching_sentences(finder, tmp_path):
    manuscript = draft(tmp_path, REWORDED_PARSING, author="Someone Else")
    (copy,) = finder.near_copies(manuscript, DEFAULTS)
    assert (copy.paper.id, copy.abstract, copy.by_own_author) == ("projection", manuscript.abstracts[0], False)
    assert {(pair.ours[:12], pair.theirs[:12]) for pair in copy.sentences} >= {("A voting sch", "Sentences wh")}


@pytest.mark.parametrize(
    "abstract",
    [PARSING, RUSSIAN_PARSING, " ".join(reversed(REWORDED_PARSING.replace(". ", ".|").split("|"))), PARSING.lower()],
    ids=["same", "translated", "reordered", "one long sentence"],
)
def test_other_ways_to_copy(finder, tmp_path, abstract):
    (copy,) = finder.near_copies(draft(tmp_path, abstract, author="Anna Author"), DEFAULTS)
    assert (copy.paper.id, copy.by_own_author) == ("projection", True)


@pytest.mark.parametrize("abstract", [OTHER_PARSING, FOOTBALL, "We classify reviews as positive or negative."])
def test_neighbours_and_stock_sentences_are_no_copies(finder, tmp_path, abstract):
    assert finder.near_copies(draft(tmp_path, abstract), DEFAULTS) == ()


def test_in_a_russian_library_a_rewording_is_a_copy_and_a_neighbour_is_not(install, encoders, tmp_path):
    install(entry("ru", "Перенос синтаксической разметки", abstract=RUSSIAN_PARSING))
    finder, title = Finder(encoders), "Синтаксический анализ малых языков"
    reworded = RUSSIAN_PARSING.replace("не хватает", "недостаёт").replace("переносим", "проецируем")
    assert finder.near_copies(draft(tmp_path, reworded, title), DEFAULTS)
    assert not finder.near_copies(draft(tmp_path, RUSSIAN_NEIGHBOUR, title), DEFAULTS)


def test_without_a_library_no_encoder_is_needed(home, tmp_path):
    finder, manuscript = Finder(encoders=None), draft(tmp_path, PARSING)
    assert finder.near_copies(manuscript, DEFAULTS) == ()
    assert finder.related(manuscript, DEFAULTS).matches == ()


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("J. R. Smith", "Smith John", True),
        ("José Núñez", "Jose Nunez", True),
        ("Юрий Петрович Ильин", "Yuriy Ilyin", True),
        ("Алексей Захаров", "Alexey Zakharov", True),
        ("Wei Wang", "Wen Wang", False),
        ("J. Smith", "John Brown", False),
        ("Li Wang", "Li Zhang", False),
        ("A. Author", "B. Author", False),
    ],
)
def test_names_of_one_person(one, other, same):
    assert share_an_author((one,), (other,)) == share_an_author((other,), (one,)) == same
