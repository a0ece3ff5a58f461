"""What holds of every manuscript, however it is written or broken."""

import re
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from keywright.manuscript import (
    LineIndex,
    add_keyword,
    complete_keyword,
    dismiss,
    insert_citation,
    insert_list,
    read_source,
    remove_keyword,
    replace_keyword,
)

SAMPLES = [
    (path.name, read_source(path).text)
    for path in sorted(Path(__file__).with_name("edge-cases").rglob("*"))
    if path.suffix in (".tex", ".md")
]
MARKUP = [
    *"{}[]$%\\#&~^_*`@:,;.-\"'|>\n\r\t\0\x1a\u2028𝛼ё",
    *("\n\n", "\r\n", "---\n", "+++\n", "```", "<!--", "-->", ":::", "$$", r"\(", r"\[", "#1", "- ", "Keywords:"),
    *(r"\begin{abstract}", r"\end{abstract}", r"\keywords", r"\and", r"\item", r"\def\a{\a\a}\a", r"\iffalse", r"\fi"),
    *(r"\input{main}", r"\title", r"\"", r"\verb", r"\newcommand", r"\Huge", r"\footnote", "keywords: ", "&a ", "*a"),
]

# A file's name, what stands before the list and after it, and how to join and quote its items.
FORMS = [
    ("main.tex", "\\keywords{", ", ", "{}", "}\n"),
    ("main.tex", "\\keywords{", "; ", "{}", ".}\n"),
    ("main.tex", "\\keywords{%\n  ", ",\n  ", "{}", "%\n}\n"),
    ("main.tex", "\\documentclass{llncs}\\keywords{", " \\and ", "{}", "}\n"),
    ("main.tex", "\\documentclass{aastex631}\\keywords{", " --- ", "{}", "}\n"),
    ("main.tex", "\\begin{keyword}\n", " % why\n\\sep ", "{}", "\n\\end{keyword}\n"),
    ("main.tex", "\\begin{keywords}\n", ", ", "\\emph{{{}}}", "\n\\end{keywords}\n"),
    ("main.tex", "\\begin{keyword}\n", "\n", "\\kwd{{{}}}", "\n\\end{keyword}\n"),
    ("main.tex", "\\textbf{Keywords:} ", ", ", "{}", ".\n\n\\section{One}\nText.\n"),
    ("main.tex", "\\abstract{Text.\n\n\\textbf{Ключевые слова}: \\emph{", ", ", "{}", "}.}\n"),
    ("main.tex", "\\section*{Keywords}\n\\begin{itemize}\n", "\n", "\\item {}", "\n\\end{itemize}\n"),
    ("main.tex", "\\setup{year = 2020, keywords = ", "; ", "{}", ", author = A. Author}\n"),
    ("main.tex", "\\hypersetup{pdfkeywords={", ", ", "{}", "}}\n"),
    ("main.md", "---\nkeywords:\n", "\n", "  - {}", "\ntitle: T\n---\n"),
    ("main.md", "---\nkeywords: # few\n", "\n", "- '{}' # why", "\n---\n"),
    ("main.md", "---\nkeywords: [", ", ", "{}", "] # few\n---\n"),
    ("main.md", "---\nkeywords: [\n", ", # why\n", '  "{}"', "\n  ]\n---\n"),
    ("main.md", "---\nkeywords: ", ", ", "{}", "\n---\n"),
    ("main.md", '---\nkeywords: "', "; ", "{}", '"\n---\n'),
    ("main.md", "---\nkeywords: >\n  ", ",\n  ", "{}", "\ntitle: T\n---\n"),
    ("main.md", "---\nabstract: 'Text.\n\n  Keywords: ", ", ", "{}", ".'\n---\n"),
    ("main.md", "+++\nkeywords = [", ", ", '"{}"', "]\n+++\n"),
    ("main.md", "+++\nkeywords = [\n", "\n", "  '{}',", "\n]\n+++\n"),
    ("main.md", "# Title\n\n**Keywords:** ", ", ", "{}", "\n\n## One\n\nText.\n"),
    ("main.md", "# Title\n\n## Keywords\n\n", "\n", "* {}", "\n\n## One\n\nText.\n"),
]
TERMS = ["parsing", "finite-state models", "BERT", "разбор текста", "𝛼 helix", "type theory", "word2vec"]
TERMS += ["keyword extraction"]
AWKWARD = ["R&D", "90% sparsity", "C#", "snake_case", "a*b search", "Zipf's law", 'the "best" one', "naïve Bayes"]
AWKWARD += ["α-divergence", "note: this", "one, two", "one; two", "no", "1984", "[x] y", "a{b}", "a\\b", "$5", "<b>x"]
AWKWARD += ["n=", "Navier – Stokes"]


@st.composite
def lists(draw):
    name, before, separator, item, after = draw(st.sampled_from(FORMS))
    terms = draw(st.lists(st.sampled_from(TERMS), min_size=1, max_size=4, unique=True))
    text = before + separator.join(map(item.format, terms)) + after
    return name, text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), terms


@st.composite
def broken(draw):
    name, text = draw(st.sampled_from(SAMPLES) | lists().map(lambda made: made[:2]))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from([*MARKUP, ""])) + text[at + draw(st.integers(0, 12)) :]
    return name, text


def check_reading(manuscript):
    """Every span lies in its file, and every action can be asked for."""
    passages = [*filter(None, [manuscript.title]), *manuscript.abstracts, *manuscript.paragraphs()]
    edits = [insert_list(manuscript, ["one", "two"])]
    for declared in manuscript.keyword_lists:
        edits.append(add_keyword(manuscript, declared, "one"))
        edits.append(tuple(filter(None, [complete_keyword(manuscript, declared.span.file, declared.span.end, "one")])))
    for keyword in manuscript.keywords[:20]:
        edits += [remove_keyword(manuscript, keyword), replace_keyword(manuscript, keyword, "one")]
        edits.append(dismiss(manuscript, keyword.span, "weak-keyword"))
    edits += [insert_citation(manuscript, passage.span.file, passage.span.end, "key") for passage in passages[:3]]
    placed = [*passages, *manuscript.keywords, *manuscript.keyword_lists, *manuscript.missing_chapters]
    for each in [*placed, *(edit for group in edits for edit in group)]:
        assert 0 <= each.span.start <= each.span.end <= len(manuscript.sources[each.span.file].text)
    for group in edits:
        spans = sorted((edit.span.start, edit.span.end) for edit in group)
        assert all(first[1] <= second[0] for first, second in pairwise(spans))


def letters(texts):
    """Sorted, since an edit may move the bounds of words, of keywords and of paragraphs."""
    return sorted(filter(str.isalnum, "".join(texts).upper()))


def outside_the_lists(manuscript):
    passages = [*filter(None, [manuscript.title]), *manuscript.abstracts, *manuscript.paragraphs()]
    return letters([*(passage.text for passage in passages), *manuscript.authors])


def intentions(manuscript, phrase="new term"):
    """Each action's edits, with the keywords that it should leave."""
    texts = [keyword.text for keyword in manuscript.keywords]
    yield "insert", insert_list(manuscript, [phrase]), [phrase]
    for declared in manuscript.keyword_lists[:2]:
        yield "add", add_keyword(manuscript, declared, phrase), [*texts, phrase]
    for at, keyword in list(enumerate(manuscript.keywords))[:6]:
        others = texts[:at] + texts[at + 1 :]
        if others:  # An emptied label may take in what follows it, or be a label no more.
            yield "remove", remove_keyword(manuscript, keyword), others
        yield "replace", replace_keyword(manuscript, keyword, phrase), [*others, phrase]
    for each in [*manuscript.keywords[-1:], *manuscript.abstracts[:1]]:
        yield "dismiss", dismiss(manuscript, each.span, "rule"), texts
    for passage in [*manuscript.abstracts[:1], *manuscript.paragraphs()][:2]:
        yield "cite", insert_citation(manuscript, passage.span.file, passage.span.end, "key"), texts


def check_actions(desk, manuscript, phrase="new term"):
    """Whatever was read, an edit that is offered does what it says and nothing else."""
    for action, edits, intended in intentions(manuscript, phrase):
        if edits:
            after = desk.edited(manuscript, edits)
            assert letters(desk.keywords(after)) == letters(intended), action
            # What is left after a removal may be cut at a weaker separator.
            assert action == "remove" or len(after.keywords) == len(intended), action
            assert outside_the_lists(after) == outside_the_lists(manuscript), action
            assert action != "dismiss" or len(after.dismissals) == len(manuscript.dismissals) + 1, action
            assert action != "cite" or "key" in after.cited_keys, action


@pytest.mark.parametrize(("name", "text"), SAMPLES, ids=range(len(SAMPLES)))
def test_every_action_on_the_samples_does_what_it_says(desk, name, text):
    check_actions(desk, desk.read(text, name))


@pytest.mark.parametrize(("name", "text"), SAMPLES, ids=range(len(SAMPLES)))
def test_every_prefix_reads(desk, name, text):
    for length in range(0, len(text), 3):
        check_reading(desk.read(text[:length], name))


@settings(max_examples=600)
@given(broken())
def test_every_mutation_reads(desk, case):
    check_reading(desk.read(case[1], case[0]))


@settings(max_examples=200)
@given(lists())
def test_every_span_slices_to_its_keyword(desk, case):
    name, text, terms = case
    manuscript = desk.read(text, name)
    assert desk.keywords(manuscript) == terms
    assert [desk.written(manuscript, keyword.span) for keyword in manuscript.keywords] == terms


def check_edit(desk, manuscript, edits, intended):
    before = manuscript.sources[manuscript.root].text
    after = desk.text_after(manuscript, edits)
    assert [text.lower() for text in desk.keywords(desk.edited(manuscript, edits))] == [
        text.lower() for text in intended
    ]
    assert re.findall("why|few", after) == re.findall("why|few", before)
    assert set(re.findall(r"\r?\n", after)) <= set(re.findall(r"\r?\n", before))
    # What the edit touches is on the lines of the list.
    lines, span = LineIndex(before), manuscript.keyword_lists[0].span
    first, last = lines.position(span.start)[0], lines.position(span.end)[0]
    assert after.startswith(before[: lines.offset(first, 0)])
    assert after.endswith(before[lines.offset(last + 1, 0) :])
    if before.startswith("---"):
        yaml.safe_load(after.split("---")[1])
    elif before.startswith("+++"):
        tomllib.loads(after.split("+++")[1])


@settings(max_examples=800)
@given(lists(), st.sampled_from(["new term", *AWKWARD]), st.data())
def test_an_edit_gives_the_intended_list_and_changes_nothing_else(desk, case, phrase, data):
    name, text, terms = case
    manuscript = desk.read(text, name)
    at = data.draw(st.integers(0, len(terms) - 1))
    keyword = manuscript.keywords[at]
    check_edit(desk, manuscript, remove_keyword(manuscript, keyword), terms[:at] + terms[at + 1 :])
    for edits, intended in (
        (add_keyword(manuscript, manuscript.keyword_lists[0], phrase), [*terms, phrase]),
        (replace_keyword(manuscript, keyword, phrase), [*terms[:at], phrase, *terms[at + 1 :]]),
    ):
        if edits or phrase == "new term":
            check_edit(desk, manuscript, edits, intended)


@given(st.text(st.sampled_from("aя𝛼€ \n\r\f\u2028\x85")), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_positions_round_trip(text, encoding):
    index = LineIndex(text)
    for offset in range(len(text) + 1):
        if text[offset - 1 : offset + 1] != "\r\n":
            assert index.offset(*index.position(offset, encoding), encoding) == offset
