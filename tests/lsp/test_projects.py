import re
from urllib.parse import quote

import pytest


@pytest.fixture
def thesis(project):
    """The paper, with its keywords and its introduction in files of their own."""
    text = (project / "paper.tex").read_text()
    (project / "parts").mkdir()
    for name, pattern in (("keywords", r"\\keywords.*?\}"), ("introduction", r"\\section\{Intro.*?\n\n")):
        part = re.search(pattern, text, re.DOTALL)[0]
        (project / "parts" / f"{name}.tex").write_text(part)
        text = text.replace(part, f"\\input{{parts/{name}}}\n")
    (project / "paper.tex").write_text(text)
    return project


async def test_a_finding_is_shown_where_the_keyword_is_written(editor, thesis):
    keywords = thesis / "parts/keywords.tex"
    chapter = editor.open(thesis / "parts/introduction.tex")
    await editor.until(lambda: editor.codes(keywords) == ["weak-keyword"])
    await chapter.underlines()

    chapter.close()
    await editor.until(lambda: editor.codes(keywords) == [])


async def test_an_unsaved_chapter_counts_until_it_is_closed(editor, thesis):
    keywords = editor.open(thesis / "parts/keywords.tex")
    chapter = editor.open(thesis / "parts/introduction.tex")
    await keywords.hover_showing("medieval", "0 mentions")
    chapter.change(chapter.text + "Medieval pottery is our test domain.")
    assert "1 mention" in await keywords.hover("medieval")
    chapter.close()
    await keywords.hover_showing("medieval", "0 mentions")


async def test_files_changed_renamed_and_deleted_under_the_server(editor, thesis):
    old, new = thesis / "parts/keywords.tex", thesis / "parts/terms.tex"
    editor.open(thesis / "parts/introduction.tex")
    await editor.until(lambda: editor.codes(old) == ["weak-keyword"])

    old.rename(new)
    await editor.until(lambda: editor.codes(old) == [])
    await editor.until(lambda: "missing-chapters" in (editor.codes(thesis / "paper.tex") or ()))

    root = (thesis / "paper.tex").rename(thesis / "thesis.tex")
    root.write_text(root.read_text().replace("parts/keywords", "parts/terms"))
    await editor.until(lambda: editor.codes(new) == ["weak-keyword"] and editor.codes(thesis / "paper.tex") == [])

    root.unlink()
    await editor.until(lambda: editor.codes(new) == [])
    assert editor.messages == []


async def test_an_open_file_outlives_its_deletion(paper, project):
    (project / "paper.tex").unlink()
    paper.replace("medieval pottery", "volcanic eruptions")
    await paper.underlines("volcanic eruptions")


async def test_two_roots_show_a_shared_finding_once(editor, thesis):
    (thesis / "preprint.tex").write_text((thesis / "paper.tex").read_text())
    keywords = editor.open(thesis / "parts/keywords.tex")
    for root in ("paper.tex", "preprint.tex"):
        await editor.open(thesis / root).underlines()
    await keywords.underlines("medieval pottery")


async def test_other_files_are_left_alone(launch, project, home):
    editor = await launch(KEYWRIGHT_HOME=home)
    editor.open("untitled:Untitled-1", (project / "paper.tex").read_text())
    readme = editor.open(project / "README.md", "# Notes\n\nRun `make` to build the paper.\n")
    await editor.until(lambda: readme.diagnostics is not None)
    assert not readme.diagnostics
    assert await readme.hover("Notes") is None
    assert await readme.actions("Notes") == []
    assert not (home / "libraries").exists()


async def test_settings_are_reloaded(editor, paper, project):
    settings = project / "keywright.toml"
    settings.write_text('[rules]\nweak-keyword = "off"\n')
    await paper.underlines()

    settings.write_text('strictnes = "strict"\n')
    await paper.underlines("medieval pottery")
    paper.change(paper.text + "\n")
    await paper.underlines("medieval pottery")
    (message,) = editor.messages
    assert "keywright.toml" in message
    assert "strictness" in message

    settings.write_text('exclude = ["paper.tex"]\n')
    await paper.underlines()


async def test_any_spelling_of_a_uri_names_the_same_file(editor, thesis):
    folder = thesis.rename(thesis.with_name("Моя статья #1 (50%)"))
    (folder / ".git").mkdir()
    keywords = folder / "parts/keywords.tex"
    await editor.open(folder / "paper.tex").underlines()
    await editor.until(lambda: editor.codes(keywords) == ["weak-keyword"])

    spelling = "file://" + re.sub("%..", lambda code: code[0].lower(), quote(keywords.as_posix(), safe="/()"))
    await editor.open(spelling, r"\keywords{treebanks, volcanic eruptions}").underlines("volcanic eruptions")
    assert editor.codes(keywords) == []


async def test_windows_drive_letters(editor, project):
    paper = editor.open("file:///c%3A/My%20Papers/paper.tex", (project / "paper.tex").read_text())
    await paper.underlines("medieval pottery")
    paper.id.uri = "file:///C:/My%20Papers/paper.tex"
    await editor.choose(await paper.action("medieval", "Remove"))
    assert "medieval" not in paper.text


async def test_a_workspace_behind_a_link_keeps_its_name(launch, thesis):
    link = thesis.with_name("link")
    link.symlink_to(thesis, target_is_directory=True)
    editor = await launch(folder=link)
    editor.open(link / "paper.tex")
    await editor.until(lambda: editor.codes(link / "parts/keywords.tex") == ["weak-keyword"])
