import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright import library
from keywright.errors import KeywrightError
from keywright.library import bibtex
from keywright.library.bibtex import Broken, read_entries
from keywright.library.entries import as_paper
from keywright.library.markup import escape_latex, one_line, plain_text
from keywright.progress import SILENT
from keywright.related.entry_format import format_entry

from .exports import entry, numbered, papers_in


@pytest.fixture
def index(home, tmp_path):
    def add(content, name="mine"):
        path = tmp_path / "export.bib"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return library.add(name, str(path), SILENT), papers_in(name)

    return add


def paper(text):
    return as_paper(next(read_entries(text.splitlines(keepends=True))), "mine")


@pytest.mark.parametrize(
    ("field", "plain"),
    [
        (r"{BERT} for Pil{\'a}n and \v{S}koda, \c cedilla", "BERT for Pilán and Škoda, çedilla"),
        (r"na\"{\i}ve {\o} \ss{}", "naïve ø ß"),
        (r"\textit{very} \emph{good}: 5\% \& \$3 \{x\}", "very good: 5% & $3 {x}"),
        (r"$\alpha$-level, 1--2, ``so''", "α-level, 1–2, “so”"),
        (r"see \url{https://example.org/a}", "see https://example.org/a"),
        ("<jats:p>One.</jats:p><jats:p>H<sub>2</sub>O &amp; more</jats:p>", "One. H2O & more"),
        ("p < 0.05 and <mask> stay", "p < 0.05 and <mask> stay"),
        ("two\n  lines\x1b[31m\u202e", "two lines[31m"),
    ],
)
def test_a_field_is_read_as_it_prints(field, plain):
    assert plain_text(field) == plain


@given(st.text("ab \\{}$%&#_^~", max_size=20))
def test_escaped_text_reads_back(text):
    assert plain_text(escape_latex(text)) == one_line(text)


@given(st.lists(st.sampled_from([*'@{}(),="#\\\n ', "@article{", "@string{", "key", "title", "crossref=key"])))
def test_any_text_gives_entries_or_broken_ones(pieces):
    for found in read_entries("".join(pieces).splitlines(keepends=True)):
        assert isinstance(found, Broken) or "\n" not in as_paper(found, "mine").id


def test_names_in_every_form():
    names = r"van der Berg, Jan and Mary Ann Lee AND King, Jr, M. and {Barnes and Noble} and others"
    found = paper(entry("key", "Title", author=names))
    assert found.authors == ("Jan van der Berg", "Mary Ann Lee", "M. King", "Barnes and Noble")
    assert found.byline == "Berg et al., 2020"


@pytest.mark.parametrize(
    ("fields", "url"),
    [
        ({"url": "javascript:alert(1)"}, None),
        ({"url": r"https://example.org/a\_b (1)"}, "https://example.org/a_b%20%281%29"),
        ({"doi": r"https://doi.org/10.1000/a\_b"}, "https://doi.org/10.1000/a_b"),
    ],
)
def test_a_link_is_a_web_address_or_nothing(fields, url):
    assert paper(entry("key", "Title", **fields)).url == url


def test_abbreviations_hold_across_chunks(index, monkeypatch):
    monkeypatch.setattr(bibtex, "_CHUNK", 100)
    using = '@INPROCEEDINGS(last, TITLE = "C\\# " # Lang, booktitle = acl # { 2019}, month = jun, date = {2019-06-01})'
    _, papers = index('@string{acl = "Proc. of ACL"}\n@String{lang = {Grammars}}\n' + numbered(20) + using)
    assert (papers[-1].title, papers[-1].year) == ("C# Grammars", 2019)
    assert papers[-1].entry.fields["booktitle"] == "Proc. of ACL 2019"


def test_a_crossref_is_filled_in(index):
    child = entry("child", "A Talk", "inproceedings", crossref="Volume", year=None)
    _, (found,) = index(child + entry("volume", "The Workshop", "proceedings", author=None, year=1999))
    assert (found.year, found.entry.fields["booktitle"]) == (1999, "The Workshop")
    assert "crossref" not in found.entry.fields


def test_bad_entries_are_skipped_and_counted(index):
    manifest, papers = index(
        "% Encoding: UTF-8\n"
        + entry("first", "First")
        + "@article{unclosed, title = {Oh {no},\n"
        + entry("untitled", None)
        + entry("first", "Another under its key")
        + "@article{twice, title = {Kept}, title = {Dropped}}\n@Comment{jabref-meta: databaseType:bibtex;}\n"
    )
    assert [found.title for found in papers] == ["First", "Kept"]
    assert manifest.skipped == 3


def test_front_matter_is_no_paper(index):
    manifest, papers = index(
        entry("volume", "Proceedings of the Workshop", "proceedings", author=None)
        + entry("issue", "Computational Linguistics, Volume 3, Number 1", "book", author=None)
        + entry("preface", "Preface")
        + entry("paper", "Introduction to Parsing", url="https://aclanthology.org/P19-1001/"),
        name="acl",
    )
    assert [(found.id, found.key, found.abstract) for found in papers] == [("P19-1001", "paper", None)]
    assert manifest.skipped == 0


def test_private_fields_are_not_kept(index):
    _, (found,) = index(entry("key", "Title", file="/home/me/paper.pdf", annote="Weak.", abstract="Text."))
    assert set(found.entry.fields) == {"title", "author", "year"}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1251"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_any_ordinary_way_to_save_a_file(index, save):
    title = "Синтаксический анализ русских текстов с помощью нейронных сетей"
    manifest, (found,) = index(save(entry("key", title)))
    assert (found.title, manifest.bilingual) == (title, True)


def test_a_file_that_unpacks_without_end_is_refused(index, monkeypatch):
    monkeypatch.setattr(bibtex, "LONGEST_ENTRY", 1_000)
    with pytest.raises(KeywrightError, match="limit"):
        index(gzip.compress(b"@article{key, title = {" + b"a\n" * 5_000))


def test_abbreviations_that_double_are_refused_early():
    with pytest.raises(KeywrightError, match="10,000 characters"):
        list(read_entries(['@string{a = "xx"}\n', *["@string{a = a # a}\n"] * 14]))


def test_a_huge_field_is_not_copied_to_each_child():
    volume = entry("volume", "The Workshop", "book", author="A. Author and " * 1000, year=1999)
    _, child = read_entries([volume, entry("child", "A Talk", crossref="volume", author=None, year=None)])
    assert (child.fields["year"], child.fields.get("author")) == ("1999", None)


def test_a_type_that_bibtex_cannot_have_is_written_as_misc():
    assert format_entry(paper(entry("key", "Title", "статья"))).startswith("@misc{key,")
