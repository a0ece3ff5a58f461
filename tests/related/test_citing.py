from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.library import Entry
from keywright.library.bibtex import read_entries
from keywright.library.entries import as_paper
from keywright.manuscript import Project
from keywright.related import format_entry, plan_citation
from keywright.related.bibliography import Bibliography

from ..drafts import write
from ..library.exports import entry

TITLE = "Parsing Small Languages by Projecting {E}nglish Trees"


def read(text):
    return [as_paper(found, "acl") for found in read_entries(text.splitlines(keepends=True))]


def titled(title, **fields):
    return as_paper(Entry("misc", "key", {"title": title, **fields}), "mine")


(PAPER,) = read(
    entry(
        "author-2019-parsing",
        TITLE,
        author="Šimek, Zoë and Иванов, Иван",
        month="June",
        url="https://aclanthology.org/P19-1001/",
        doi="10.18653/v1/P19-1001",
        abstract="We project trees.",
    )
)


@pytest.fixture
def project(tmp_path):
    return tmp_path.resolve() / "project"


@pytest.fixture
def manuscript(project):
    def make(files, names="refs", body=""):
        source = rf"\documentclass{{article}}\begin{{document}}{body}\bibliography{{{names}}}\end{{document}}"
        write(project, {"main.tex": source, **files})
        return Project(project).read(project / "main.tex")

    return make


@pytest.mark.parametrize(
    ("before", "gap", "line_end"),
    [("", "", "\n"), ("@misc{a}", "\n\n", "\n"), ("@misc{a}\r\n", "\r\n", "\r\n"), ("@misc{a}\n\n", "", "\n")],
)
def test_the_entry_is_appended_in_the_style_of_the_file(manuscript, project, before, gap, line_end):
    citation = plan_citation(manuscript({"refs.bib": before}), PAPER, project)
    span = citation.edit.span
    assert (span.file, span.start, span.end) == (project / "refs.bib", len(before), len(before))
    assert citation.edit.text == gap + (citation.entry + "\n").replace("\n", line_end)
    (added,) = read(citation.edit.text)
    assert (added.key, added.title, added.doi, added.abstract) == (citation.key, PAPER.title, PAPER.doi, None)
    assert "month = jun," in citation.entry


@pytest.mark.parametrize(
    "existing",
    [
        entry("mine", "Short Name", doi="https://doi.org/10.18653/V1/p19-1001"),
        entry("mine", "Short Name", url="http://www.aclweb.org/anthology/P19-1001.pdf"),
        entry("mine", "Parsing small languages by projecting English trees."),
    ],
    ids=["doi", "url", "title"],
)
def test_an_entry_that_is_there_is_reused_and_counts_once_cited(manuscript, project, existing):
    listed = manuscript({"refs.bib": "", "more.bib": existing}, "refs,more")
    citation = plan_citation(listed, PAPER, project)
    assert (citation.key, citation.file, citation.edit) == ("mine", project / "more.bib", None)
    assert not Bibliography(listed).cites(PAPER)
    assert Bibliography(manuscript({}, "refs,more", r"\cite{mine}")).cites(PAPER)


def test_a_key_alone_counts_unless_it_is_another_papers(manuscript):
    body = r"\citep{author-2019-parsing}"
    assert Bibliography(manuscript({}, body=body)).cites(PAPER)
    assert not Bibliography(manuscript({"refs.bib": entry(PAPER.key, "On Tagging")}, body=body)).cites(PAPER)


def test_namesakes_are_told_apart(manuscript):
    bibliography = Bibliography(
        manuscript({"refs.bib": entry("mine", "Parsing", url="https://example.org")}, body=r"\cite{mine}")
    )
    assert not bibliography.cites(titled("Parsing", author="Else, Someone"))
    assert not bibliography.cites(titled("Something Else", url="https://example.org", author="Else, Someone"))


def test_a_key_is_never_repeated(manuscript, project):
    taken = entry("Author-2019-Parsing", "On Tagging") + "@article{author-2019-parsing-2, title {broken}}\n"
    assert plan_citation(manuscript({"refs.bib": taken}), PAPER, project).key == "author-2019-parsing-3"


def test_an_unsaved_buffer_beats_the_disk(manuscript, project):
    listed, path = manuscript({"refs.bib": ""}), project / "refs.bib"
    first = plan_citation(listed, PAPER, project, {path: "% typed\n"})
    assert first.edit.span.start == len("% typed\n")
    assert plan_citation(listed, PAPER, project, {path: first.edit.text}).edit is None


@pytest.mark.parametrize("files", [{}, {"anthology.bib": ""}], ids=["absent", "present"])
def test_anthology_bib_has_every_key_and_is_never_written(manuscript, project, files):
    listed = manuscript({**files, "custom.bib": ""}, "anthology,custom")
    citation = plan_citation(listed, PAPER, project)
    assert (citation.key, citation.file, citation.edit) == (PAPER.key, project / "anthology.bib", None)
    assert plan_citation(listed, replace(PAPER, library="zotero"), project).edit is None
    assert plan_citation(listed, titled("From Elsewhere"), project).file == project / "custom.bib"
    assert plan_citation(manuscript({}, "anthology"), titled("From Elsewhere"), project).file is None


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({}, "absent"),
        ({"../outside.bib": ""}, "../outside"),
        ({"refs.bib": "@article{open, title = {Unclosed,\n"}, "refs"),
        ({"refs.bib": "Automatically generated by Mendeley Desktop\nAny changes will be lost.\n"}, "refs"),
        ({"refs.bib": "", "folder.bib/file": ""}, "refs,folder"),
    ],
    ids=["missing", "outside", "unclosed", "generated", "beside an unreadable one"],
)
def test_where_no_file_is_safe_the_entry_is_shown(manuscript, project, files, names):
    citation = plan_citation(manuscript(files, names), PAPER, project)
    assert (citation.file, citation.edit) == (None, None)
    assert read(citation.entry)[0].title == PAPER.title


def test_a_link_out_of_the_project_is_not_followed(manuscript, project):
    listed = manuscript({"../outside.bib": ""})
    (project / "refs.bib").symlink_to(project.parent / "outside.bib")
    assert plan_citation(listed, PAPER, project).edit is None


@pytest.mark.parametrize(
    ("content", "body", "authors"),
    [
        ("% Überblick\n".encode(), "", "Šimek, Zoë and Иванов, Иван"),
        (b"", "Привет.", "Šimek, Zoë and Иванов, Иван"),
        (b"", "", r"{\v{S}}imek, Zo{\"e} and Ivanov, Ivan"),
        ("% Список литературы к моей диссертации\n".encode("cp1251"), "", r"{\v{S}}imek, Zo{\"e} and Иванов, Иван"),
    ],
    ids=["utf-8", "ascii beside utf-8", "ascii", "cp1251"],
)
def test_only_what_the_encoding_can_hold_is_written(manuscript, project, content, body, authors):
    assert (
        f"author = {{{authors}}}" in plan_citation(manuscript({"refs.bib": content}, body=body), PAPER, project).entry
    )


@pytest.mark.parametrize(
    ("title", "written"),
    [
        (r"{BERT} in $O(n^2)$, \emph{na\"ively}", r"{BERT} in $O(n^2)$, \emph{na\"ively}"),
        ("Q&A on 100% of C# snake_case for $5", r"Q\&A on 100\% of C\# snake\_case for \$5"),
        (r"Read \input{/etc/passwd}", "Read /etc/passwd"),
        (r"$^^5cinput$", r"{\textasciicircum}{\textasciicircum}5cinput"),
        ("Ends} early, @misc{x", "Ends early, @miscx"),
    ],
)
def test_a_title_stays_text(title, written):
    assert f"title = {{{written}}}," in format_entry(titled(title))


@given(st.lists(st.sampled_from([*'ab {}\\$%@",\né#', r"\write", r"\alpha"]), max_size=12).map("".join))
def test_any_field_gives_one_readable_entry(text):
    paper = as_paper(Entry("misc", text, {"title": text, "url": f"https://{text}", "doi": f"10.1000/{text}"}), "mine")
    written = format_entry(paper, can_hold=str.isascii)
    assert written.isascii()
    assert len(read(written)) == 1
    assert r"\write" not in written
