import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.backends.device import choose_device
from keywright.backends.encoders import Encoders
from keywright.errors import KeywrightError
from keywright.folders import shipped_models
from keywright.language import stem
from keywright.manuscript import Keyword, KeywordList, Manuscript, Passage, Project, Section, Span
from keywright.scoring import Standing
from keywright.scoring.scorer import Scorer
from keywright.settings import Settings

from ..drafts import GOOD, OFF_TOPIC, latex

EXAMPLES = Path(__file__).parents[2] / "examples"
RUSSIAN = (EXAMPLES / "statya.md").read_text(encoding="utf-8")
FLAGGED = (Standing.WEAK, Standing.DOUBTFUL)


@pytest.fixture(scope="module")
def scorer(encoders):
    return Scorer(encoders)


@pytest.fixture
def assess(scorer, tmp_path):
    def assess(text, scorer=scorer, **settings):
        path = tmp_path / ("paper.md" if text.startswith("---") else "paper.tex")
        return scorer.assess(Project(tmp_path, {path: text}).read(path), Settings(**settings))

    return assess


def russian(keywords):
    return RUSSIAN.replace("распознавание именованных сущностей, медицинские тексты, результат", keywords)


@pytest.mark.parametrize("keyword", ["dependency parsing", "Treebanks", "natural language processing", "syntax"])
def test_a_fitting_keyword_is_good_whether_or_not_it_is_spelled_out(assess, keyword):
    [verdict] = assess(latex(keyword)).verdicts
    assert verdict.standing is Standing.GOOD


@pytest.mark.parametrize(
    ("keyword", "reason"),
    [(OFF_TOPIC, "never mentioned, and far"), ("results", "too general"), ("most", "too general")],
)
def test_a_weak_keyword_has_its_reason_and_replacements(assess, keyword, reason):
    [verdict] = assess(latex(keyword)).verdicts
    assert verdict.standing in FLAGGED
    assert verdict.reason.startswith(reason)
    assert "dependency parsing" in verdict.replacements


def test_the_curve_peaks_where_the_keyword_is_discussed(assess):
    chapter = "\\section{Speech}\n" + "We also recognise spoken words in audio with an acoustic model. " * 40
    [verdict] = assess(latex("speech recognition", body=chapter)).verdicts
    assert (verdict.peak, len(verdict.curve)) == ("Speech", 25)
    assert verdict.curve[-1] > verdict.curve[0]


def test_the_curve_of_a_short_draft_reaches_its_last_section(assess):
    assert assess(latex()).curve_sections[-1] == "Experiments"


def test_a_score_depends_on_neither_the_other_keywords_nor_its_case(assess):
    alone, *_ = assess(latex("treebanks")).verdicts
    among, *_ = assess(latex(f"Treebanks, {OFF_TOPIC}, syntax")).verdicts
    assert alone.score == pytest.approx(among.score, abs=1e-5)


def test_suggestions_are_terms_of_the_text_that_repeat_nothing(assess):
    assert "dependency parsing" in [suggestion.text for suggestion in assess(latex(None)).suggestions[:3]]
    stems = [stem(suggestion.text) for suggestion in assess(latex(GOOD)).suggestions]
    assert len(set(stems)) == len(stems) == 10
    assert not set(stems) & set(map(stem, GOOD.split(", ")))


def test_russian_is_judged_and_suggested_in_the_nominative(assess):
    assessment = assess(russian("медицинские тексты, BERT, добыча нефти, результат"))
    assert assessment.language == "ru"
    assert [verdict.standing in FLAGGED for verdict in assessment.verdicts] == [False, False, True, True]
    assert "активное обучение" in [suggestion.text for suggestion in assessment.suggestions]


def test_english_keywords_are_judged_against_a_russian_text(assess):
    good, bad = assess(russian("named entity recognition, soil erosion")).verdicts
    assert (good.standing, bad.standing in FLAGGED, bad.replacements) == (Standing.GOOD, True, ())


@pytest.mark.parametrize("keyword", ["синтаксический анализ", "句法分析", "68T50"])
def test_what_the_english_model_cannot_read_is_not_judged(assess, keyword):
    good, other = assess(latex(f"treebanks, {keyword}")).verdicts
    assert (good.standing, other.standing, other.score) == (Standing.GOOD, Standing.UNJUDGED, None)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("Too short to tell.", "fewer than 25 words"),
        ("Wir untersuchen die Syntax der Sprachen und stellen eine Methode vor. " * 5, 'language "de"'),
        ("of the . " * 30, "no phrases"),
    ],
)
def test_nothing_is_judged_without_evidence(assess, body, why):
    assessment = assess(f"---\nkeywords: [parsing]\n---\n{body}")
    assert why in assessment.unjudged
    assert [verdict.score for verdict in assessment.verdicts] == [None]


@pytest.mark.parametrize(
    ("keyword", "meant"),
    [
        ("Dependancy parsing", "Dependency parsing"),
        ("treebnaks", "treebanks"),
        ("word border", None),
        ("dependence", None),
    ],
)
def test_a_slip_is_told_from_another_word(assess, keyword, meant):
    [verdict] = assess(latex(keyword)).verdicts
    assert verdict.near_miss == meant


def test_strictness_moves_the_line():
    thresholds = json.loads((shipped_models() / "keywords/en/model.json").read_bytes())["thresholds"]
    lenient, normal, strict = (thresholds[level] for level in ("lenient", "normal", "strict"))
    assert lenient["doubtful"] < normal["doubtful"] < strict["doubtful"]
    assert normal["weak"] < normal["doubtful"]


def test_a_vocabulary_limits_keywords_and_suggestions(assess, tmp_path):
    terms = ["Syntactic parsing", "Results", "Transfer learning", "Galaxies", "Speech synthesis"]
    (tmp_path / "terms.txt").write_text("# The journal's list\r\n" + "\r\n".join(terms), encoding="utf-8-sig")
    assessment = assess(latex("results, dependency parser"), vocabulary=tmp_path / "terms.txt")
    member, outsider = assessment.verdicts
    assert member.standing is Standing.GOOD
    assert (outsider.outside_vocabulary, outsider.replacements[0]) == (True, "Syntactic parsing")
    assert assessment.suggestions[0].text == "Syntactic parsing"
    assert {suggestion.text for suggestion in assessment.suggestions} <= set(terms)


def test_a_venue_with_its_own_list_gets_only_doubts(assess):
    [verdict] = assess(latex(OFF_TOPIC).replace("acmart", "aastex631")).verdicts
    assert (verdict.standing, verdict.replacements) == (Standing.DOUBTFUL, ())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda model: model.update(format=99), "has format 99"),
        (lambda model: model["features"]["judge"].append("mood"), "lacks: mood"),
        (lambda model: model["features"]["judge"].pop(), r"takes \d+ inputs"),
        (lambda model: model.pop("encoder"), "no whole keyword model"),
    ],
)
def test_a_model_that_does_not_match_is_a_clear_error(assess, tmp_path, change, message):
    folder = shutil.copytree(shipped_models() / "keywords/en", tmp_path / "model")
    description = json.loads((folder / "model.json").read_bytes())
    change(description)
    (folder / "model.json").write_text(json.dumps(description))
    with pytest.raises(KeywrightError, match=message):
        assess(latex(), keyword_model=folder)


def test_the_back_ends_give_the_same_verdicts(assess):
    from keywright.backends.torch_encoder import TorchEncoder

    class ByTorch(Encoders):
        """On the GPU if there is one."""

        def identity(self, name):
            return f"{name} torch"

        def _start(self, name):
            return TorchEncoder(name, self.progress, self.device.name)

    keywords = ", ".join(sorted(set(latex().lower().split()[20:]) - {"", "and"}, key=len)[:120]).replace("\\", "")
    text = latex("".join(letter for letter in keywords if letter not in "{}.") + f", {GOOD}, {OFF_TOPIC}")
    pairs = list(zip(assess(text).verdicts, assess(text, Scorer(ByTorch(choose_device()))).verdicts, strict=True))
    assert len(pairs) > 80
    assert sum((one.standing in FLAGGED) == (other.standing in FLAGGED) for one, other in pairs) >= 0.98 * len(pairs)
    assert sum(abs(one.score - other.score) for one, other in pairs) < 0.03 * len(pairs)


def test_an_assessment_does_not_depend_on_the_texts_before_it(assess, scorer):
    final = latex(f"{GOOD}, {OFF_TOPIC}")
    edited = scorer.fork()
    for earlier in (
        final.replace("the", "a coral"),
        final.replace("\n\n", "\n"),
        final.upper(),
        final.replace(".", "!", 3),
    ):
        assess(earlier, edited)
        assert assess(final, edited) == assess(final, scorer.fork())


ODD = [
    "parser",
    "Parser",
    "сеть",
    "Сети",
    "of",
    "the",
    "(",
    ")",
    "(WER)",
    "3",
    "C++",
    "’s",
    "-",
    "İ",
    "ß",
    "𝛼",
    "²",
    "…",
    "_",
]
odd_text = st.lists(st.sampled_from([*ODD, " ", " ", " "]) | st.characters(codec="utf-8"), max_size=12).map("".join)


@given(keyword=odd_text, title=odd_text, body=st.lists(odd_text, max_size=30), language=st.sampled_from(["en", "ru"]))
def test_any_text_is_assessed(scorer, keyword, title, body, language):
    span = Span(Path("paper.md"), 0, 0)
    manuscript = Manuscript(
        span.file,
        "markdown",
        title=Passage(title, span),
        keyword_lists=(KeywordList((Keyword(keyword, span),), span),),
        sections=(Section("", (Passage(" ".join(body * 5), span),)),),
    )
    [verdict] = scorer.assess(manuscript, Settings(language=language)).verdicts
    assert verdict.score is None or 0 <= verdict.score <= 1
