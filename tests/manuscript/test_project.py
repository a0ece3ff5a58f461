import pytest

from keywright.errors import KeywrightError
from keywright.manuscript import LineIndex, Project, add_keyword, project_folder, read_source


def paper(body=""):
    return f"\\documentclass{{article}}\\title{{T}}\\begin{{document}}{body}\\end{{document}}"


def names(paths, folder):
    return [path.relative_to(folder).as_posix() for path in paths]


def test_the_project_is_the_repository_else_the_workspace_else_the_folder(save):
    folder = save({"repo/.git/HEAD": "", "repo/a/main.tex": "", "work/a/main.tex": ""})
    assert project_folder(folder / "repo/a/main.tex", folder) == folder / "repo"
    assert project_folder(folder / "work/a/main.tex", folder / "work") == folder / "work"
    assert project_folder(folder / "work/a/main.tex", folder / "repo") == folder / "work/a"


def test_a_chapter_finds_its_roots(save):
    folder = save(
        {
            "short.tex": paper(r"\input{parts/shared}\input{parts/named}"),
            "thesis.tex": paper(r"\input{parts/shared}\input{parts/named}\input{parts/generated}"),
            "elsewhere/main.tex": paper(r"\input{../parts/far}"),
            "parts/shared.tex": "\\begin{verbatim}\n\\documentclass{article}\\begin{document}\n\\end{verbatim}",
            "parts/named.tex": "% !TEX root = ../short.tex\n",
            "parts/left-out.tex": "% !TEX root = ../short.tex\n",
            "parts/generated.md": "",
            "parts/far.tex": "",
        }
    )
    project = Project(folder)
    assert {file.name: names(project.roots_of(file), folder) for file in (folder / "parts").iterdir()} == {
        "shared.tex": ["thesis.tex", "short.tex"],
        "named.tex": ["short.tex"],
        "left-out.tex": ["parts/left-out.tex"],
        "generated.md": ["thesis.tex"],
        "far.tex": ["elsewhere/main.tex"],
    }


def test_a_preamble_of_its_own_is_part_of_the_root_that_reads_it(save):
    folder = save(
        {"main.tex": r"\input{head}\begin{document}\end{document}", "head.tex": r"\documentclass{book}\title{T}"}
    )
    project = Project(folder)
    assert project.roots_of(folder / "head.tex") == project.manuscripts_under(folder) == [folder / "main.tex"]


def test_a_bookdown_thesis_is_its_folder(save):
    folder = save({"_bookdown.yml": "", "index.Rmd": "---\ntitle: T\nabstract: Aa.\n---\n", "01-one.Rmd": "Bb."})
    project = Project(folder)
    assert project.roots_of(folder / "01-one.Rmd") == project.manuscripts_under(folder) == [folder / "index.Rmd"]


def test_a_buffer_beats_the_disk_and_keeps_its_encoding(save):
    folder = save({"main.tex": paper(r"\input{part}"), "part.tex": "Разбор русских текстов".encode("cp1251")})
    Project(folder).read(folder / "main.tex")
    manuscript = Project(folder, {folder / "part.tex": r"\keywords{разбор}"}).read(folder / "main.tex")
    assert [keyword.text for keyword in manuscript.keywords] == ["разбор"]
    assert not manuscript.sources[folder / "part.tex"].can_hold("α")


def test_a_change_on_disk_is_seen_by_the_next_call(save):
    for word in ("one", "two"):
        folder = save({"main.tex": paper(r"\input{part}"), "part.tex": f"\\keywords{{{word}}}"})
        assert Project(folder).read(folder / "main.tex").keywords[0].text == word


def test_a_folder_search_gives_each_manuscript_once_and_nothing_else(save):
    front = "---\ntitle: T\nkeywords: [one]\n{}---\n"
    folder = save(
        {
            ".gitignore": "build/\n*.draft.tex\n!\n[z-a]\n",
            "a/.gitignore": "# Черновики\n!kept.draft.tex\n".encode() + b"# \x93\n",
            "a/kept.draft.tex": paper(),
            "a/main.tex": paper(r"\input{part}"),
            "a/part.tex": r"\keywords{one}",
            "a/old.draft.tex": paper(),
            "a/notes.tex": paper(),
            "a/deck.tex": paper().replace("article", "beamer"),
            "a/figure.tex": paper().replace("article", "standalone"),
            "a/own.cls": paper(),
            "b/paper.md": front.format(""),
            "b/deck.qmd": front.format("format: revealjs\n"),
            "b/README.md": front.format(""),
            "b/page.md": front.format("sidebar_position: 2\n"),
            "b/diary.md": "---\ntitle: T\ntags: [one]\n---\n# Summary\n\nText.",
            "b/install.md": "# Installing\n\nText.",
            "build/main.tex": paper(),
            "node_modules/x/paper.md": front.format(""),
        }
    )
    assert names(Project(folder).manuscripts_under(folder), folder) == ["a/kept.draft.tex", "a/main.tex", "b/paper.md"]
    assert names(Project(folder).manuscripts_under(folder / "a"), folder) == ["a/kept.draft.tex", "a/main.tex"]


def test_an_opened_fragment_is_a_manuscript_only_if_it_has_keywords(save):
    folder = save({"front.tex": r"\keywords{one}", "table.tex": "Some text."})
    assert [Project(folder).is_manuscript(folder / name) for name in ("front.tex", "table.tex")] == [True, False]


def test_only_text_of_manuscript_kinds_inside_the_project_is_included(save):
    outside = save({"outside.tex": "Outside.", "project/key.pem": "Key.", "project/image.tex": b"%PDF-1.4\0\1\2"})
    asked = ["../outside", outside.as_posix() + "/outside", "link", "loop", "key.pem", "image", "folder"]
    folder = save({"project/main.tex": paper("".join(f"\\input{{{name}}}" for name in asked))}) / "project"
    (folder / "link.tex").symlink_to(outside / "outside.tex")
    (folder / "loop.tex").symlink_to(folder / "loop.tex")
    (folder / "folder.tex").mkdir()
    assert list(Project(folder).read(folder / "main.tex").sources) == [folder / "main.tex"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251", "koi8-r", "cp866"])
def test_ordinary_encodings(save, encoding):
    text = "\\title{Морфологический разбор русских текстов}\r\n"
    source = read_source(save({"main.tex": text.encode(encoding)}) / "main.tex")
    assert (source.text, source.text.encode(source.encoding)) == (text, text.encode(encoding))


def test_a_few_letters_of_windows_1252(save):
    text = "\\title{A “naïve” reading of Gödel’s café notes}"
    assert read_source(save({"main.tex": text.encode("cp1252")}) / "main.tex").text == text


RUSSIAN = "Морфологический разбор\r\nрусских текстов\r\n"


@pytest.mark.parametrize("words", ["Gauß–Newton by Müller", "„Maß“ und Grüße", "«\xa0café\xa0» à Paris", "3×–4×"])
def test_windows_1252_that_happens_to_be_valid_utf8_in_places(save, words):
    text = f"\\title{{We study the parsing of natural language with neural networks: {words}}}"
    assert read_source(save({"main.tex": text.encode("cp1252")}) / "main.tex").text == text


@pytest.mark.parametrize(
    ("text", "encoding", "stray"),
    [
        (RUSSIAN, "utf-8", b"\x93"),
        (RUSSIAN, "utf-8-sig", "% ещё".encode("cp1251")),
        ("Gödel\n\n", "utf-8", "a “pasted” word".encode("cp1252")),
        (RUSSIAN, "utf-8", "я".encode()[:1]),
        (RUSSIAN, "utf-16", b"O"),
    ],
    ids=["pasted quote", "pasted word", "few letters", "cut short", "UTF-16 cut short"],
)
def test_a_stray_byte_garbles_nothing_else(save, text, encoding, stray):
    source = read_source(save({"main.tex": text.encode(encoding) + stray}) / "main.tex")
    assert source.text.startswith(text)
    assert not source.intact


def test_a_replacement_character_that_was_saved_as_such_is_no_stray_byte(save):
    assert read_source(save({"main.tex": f"{RUSSIAN}\ufffd"}) / "main.tex").intact


def test_a_file_with_a_stray_byte_is_read_from_the_editor_and_gets_only_ascii(save):
    path = save({"main.tex": RUSSIAN.encode() + b"\x93"}) / "main.tex"
    manuscript = Project(path.parent, {path: r"\keywords{разбор}"}).read(path)
    assert add_keyword(manuscript, manuscript.keyword_lists[0], "corpus")
    assert not add_keyword(manuscript, manuscript.keyword_lists[0], "корпус")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.tex", "Can't read"), ("a.tex", "not a text"), ("", "not a regular")]
)
def test_an_unreadable_root_is_an_error_that_says_why(save, name, cause):
    folder = save({"a.tex": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"})
    with pytest.raises(KeywrightError, match=cause):
        Project(folder).read(folder / name)


def test_lines_break_only_where_editors_break_them():
    index = LineIndex("a\f\u2028𝛼b\r\nc\rd\n")
    assert [index.position(4, encoding) for encoding in ("utf-8", "utf-16", "utf-32")] == [(0, 9), (0, 5), (0, 4)]
    assert [index.line(number) for number in (1, 2, 3)] == ["c", "d", ""]
    assert (index.offset(0, 99), index.offset(99, 0), index.offset(0, 4, "utf-16")) == (5, 11, 3)


def test_a_folder_search_passes_over_renderings_and_web_pages(save):
    text = "---\ntitle: T\nkeywords: [one]\n---\n"
    page = "---\ntitle: Install\ndescription: How to install\nkeywords: [setup]\n---\n"
    folder = save({"paper.qmd": text, "paper.html.md": text, "paper.tex": paper(r"\keywords{one}"), "docs/a.md": page})
    assert Project(folder).manuscripts_under(folder) == [folder / "paper.qmd"]


def test_myst_lists_chapters_by_pattern(save):
    toc = "project:\n  keywords: [one]\n  toc:\n    - file: index.md\n    - pattern: parts/**/*.md\n"
    folder = save({"myst.yml": toc, "index.md": "One.", "parts/b.md": "Three.", "parts/a.md": "Two.", "c.md": "No."})
    assert [each.text for each in Project(folder).read(folder / "index.md").paragraphs()] == ["One.", "Two.", "Three."]
