"""Each rule, through the real reader and the real models."""

import pytest

from keywright.check import check
from keywright.manuscript import Project, apply_edits
from keywright.scoring.scorer import Scorer
from keywright.settings import Settings

from ..drafts import FLAWED, GOOD, OFF_TOPIC, TITLE, latex, markdown, write


@pytest.fixture(scope="module")
def scorer(encoders):
    return Scorer(encoders)


@pytest.fixture
def report(scorer, tmp_path):
    def make(text, name="paper.tex", **settings):
        write(tmp_path, {name: text})
        return check(Project(tmp_path).read(tmp_path / name), Settings(**settings), scorer)

    return make


def brief(report, rule=None):
    """Each finding's rule, severity and underlined text."""
    sources = report.manuscript.sources
    return [
        (finding.rule, finding.severity, sources[finding.span.file].text[finding.span.start : finding.span.end])
        for finding in report.findings
        if rule in (None, finding.rule)
    ]


def texts(report):
    return [keyword.text for keyword in report.manuscript.keywords]


def test_good_keywords_have_no_finding(report):
    assert brief(report(latex())) == []


def test_a_weak_keyword_can_be_replaced_removed_or_kept(report):
    text = latex(FLAWED)
    found = report(text)
    assert brief(found) == [("weak-keyword", "warning", OFF_TOPIC)]
    replace, *_, remove, keep = found.findings[0].fixes
    better = found.assessment.verdicts[-1].replacements[0]
    assert better in found.findings[0].full_message
    assert apply_edits(text, replace.edits) == latex(f"{GOOD}, {better}")
    assert apply_edits(text, remove.edits) == latex(GOOD)
    assert keep.title == "Keep this keyword"
    kept = report(apply_edits(text, keep.edits))
    assert (kept.findings, [finding.subject for finding in kept.dismissed]) == ((), [OFF_TOPIC])


def test_a_pasted_index_is_checked_without_replacements(report):
    findings = report(latex(", ".join(f"keyword{number}" for number in range(101)))).findings
    assert [[fix.title.split()[0] for fix in finding.fixes] for finding in findings] == [["Remove", "Keep"]] * 101


def test_a_typo_is_one_finding_that_offers_the_text_s_spelling(report):
    text = latex("dependecy parsing, treebanks")
    found = report(text)
    assert brief(found) == [("keyword-typo", "warning", "dependecy parsing")]
    assert apply_edits(text, found.findings[0].fixes[0].edits) == latex("dependency parsing, treebanks")


@pytest.mark.parametrize(
    ("first", "second", "severity"),
    [
        ("treebanks", "Treebank", "warning"),
        ("word order", "word-order", "warning"),
        ("ontology", "ontologies", "warning"),
        ("нейронная сеть", "нейронные сети", "warning"),
        ("CNN", "CNNs", "warning"),
        ("AI", "AIS", "info"),
        ("language model", "language modeling", "info"),
        ("LAS", "labelled attachment score", "info"),
        ("labelled attachment scores", "LASs", "info"),
        ("part-of-speech", "POS", "info"),
        ("National Institutes of Health", "NIH", "info"),
        ("dependency parsing", "dependency parsing (DP)", "info"),
        ("dependency parsing (DP)", "DP", "info"),
    ],
)
def test_a_duplicate_is_the_later_of_two(report, first, second, severity):
    found = report(markdown([first, "parser", second]), "paper.md", rules={"weak-keyword": "off"})
    assert brief(found, "duplicate-keyword") == [("duplicate-keyword", severity, second)]


@pytest.mark.parametrize(
    "keywords",
    [
        ["C", "C++", "C#"],
        ["machine learning", "maximum likelihood"],
        ["parsing", "dependency parsing"],
        ["cancer (HPV)", "cancer (skin)", "HPV"],
        ["it", "information theory"],
        ["∞", "∂"],
    ],
)
def test_lookalikes_are_no_duplicates(report, keywords):
    assert brief(report(markdown(keywords), "paper.md"), "duplicate-keyword") == []


def test_a_term_may_stand_in_both_lists_of_a_bilingual_paper(report):
    found = report(latex("treebanks, BERT", preamble=r"\translatedkeywords{french}{corpus arborés, BERT}"))
    assert texts(found).count("BERT") == 2
    assert brief(found, "duplicate-keyword") == []


@pytest.mark.parametrize(
    "filler",
    ["keyword1", "Keyword 2", "key word three", "First keyword", "keywords", "TODO", "Insert your keywords here",
     "ключевое слово 1", "Первое ключевое слово"],
)  # fmt: skip
def test_filler_is_not_also_weak(report, filler):
    assert brief(report(latex(f"{GOOD}, {filler}"), rules={"not-judged": "off"})) == [
        ("filler-keyword", "warning", filler)
    ]


def test_a_template_s_sample_list_is_filler(report):
    found = report(latex("component, formatting, style, styling, insert, treebanks"))
    assert [finding.subject for finding in found.findings if finding.rule == "filler-keyword"] == texts(found)[:5]


def test_real_terms_are_no_filler(report):
    terms = "keywords, keyword extraction, keyword spotting, style, formatting, word2vec, type 2, list decoding"
    terms += ", type-ahead keyword search in databases"
    assert brief(report(latex(terms, body="Authors choose their keywords badly.")), "filler-keyword") == []


def test_an_empty_list_can_be_filled(report):
    text = latex("")
    found = report(text)
    assert [(finding.rule, finding.severity) for finding in found.findings] == [("empty-keyword-list", "warning")]
    filled = report(apply_edits(text, found.findings[0].fixes[0].edits))
    assert texts(filled) == [found.assessment.suggestions[0].text]


def test_empty_metadata_is_no_list(report):
    assert brief(report(latex(None, r"\hypersetup{pdfkeywords={}}"))) == [("no-keywords", "hint", TITLE)]


def test_no_list_is_a_hint_that_inserts_one(report):
    text = latex(None)
    found = report(text, max_keywords=3)
    assert brief(found) == [("no-keywords", "hint", TITLE)]
    inserted = report(apply_edits(text, found.findings[0].fixes[0].edits))
    assert texts(inserted) == [suggestion.text for suggestion in found.assessment.suggestions[:3]]


@pytest.mark.parametrize(
    ("keywords", "limits", "message"),
    [
        (GOOD, {"min_keywords": 4}, "The list has 3 keywords, and the venue wants at least 4."),
        (GOOD, {"max_keywords": 2}, "The list has 3 keywords, and the venue wants at most 2."),
        ("", {"min_keywords": 1}, "The list has 0 keywords, and the venue wants at least 1."),
        (None, {"min_keywords": 3}, "The manuscript has no keywords, and the venue wants at least 3."),
    ],
)
def test_a_count_is_one_finding_whose_fix_meets_it(report, keywords, limits, message):
    text = latex(keywords)
    (finding,) = report(text, **limits).findings
    assert (finding.rule, finding.message) == ("keyword-count", message)
    assert brief(report(apply_edits(text, finding.fixes[0].edits), **limits), "keyword-count") == []


def test_the_limits_of_a_count_are_allowed(report):
    assert brief(report(latex(GOOD), min_keywords=3, max_keywords=3)) == []


def test_a_short_draft_gets_one_note_and_no_verdict(report):
    found = report(f"\\documentclass{{acmart}}\\title{{Parsing}}\\keywords{{{FLAWED}}}")
    assert [(finding.rule, finding.severity) for finding in found.findings] == [("not-judged", "info")]


def test_missing_chapters_are_one_note(report):
    found = report(latex(body="\\input{method}\n\\include{proofs}\n\\includegraphics{absent}"))
    assert brief(found) == [("missing-chapters", "info", r"\input{method}")]
    assert """2 included files can't be found: "method" and "proofs".""" in found.findings[0].message


def test_a_keyword_outside_the_vocabulary_is_offered_the_nearest_term(report, tmp_path):
    write(tmp_path, {"terms.txt": "Syntactic parsing\nTreebanks\nSpeech synthesis\nMarine biology\n"})
    found = report(latex("dependency parsing, treebanks"), vocabulary=tmp_path / "terms.txt")
    assert brief(found) == [("outside-vocabulary", "warning", "dependency parsing")]
    assert found.findings[0].fixes[0].title == 'Replace with "Syntactic parsing"'


@pytest.mark.parametrize(("level", "severities"), [("error", ["error"]), ("info", ["info"]), ("off", [])])
def test_the_settings_choose_a_severity(report, level, severities):
    found = report(latex(FLAWED), rules={"weak-keyword": level})
    assert [finding.severity for finding in found.findings] == severities


def test_what_a_rule_is_unsure_of_never_fails_a_build(report):
    found = report(latex("dependency parsing, DP"), rules={"duplicate-keyword": "error", "weak-keyword": "off"})
    assert brief(found) == [("duplicate-keyword", "info", "DP")]


def test_a_note_does_not_hide_a_warning(report):
    found = report(latex(f"{FLAWED}, {OFF_TOPIC}"), rules={"duplicate-keyword": "info"})
    assert brief(found) == [("weak-keyword", "warning", OFF_TOPIC)] * 2


@pytest.mark.parametrize(
    ("text", "settings"),
    [(latex("treebanks"), {"min_keywords": 3}), (latex(""), {}), (latex(None), {}), (latex(body=r"\input{x}"), {})],
    ids=["keyword-count", "empty-keyword-list", "no-keywords", "missing-chapters"],
)
def test_the_last_fix_dismisses_a_finding(report, text, settings):
    (finding,) = report(text, **settings).findings
    after = report(apply_edits(text, finding.fixes[-1].edits), **settings)
    assert (after.findings, [each.rule for each in after.dismissed]) == ((), [finding.rule])
