import re
from pathlib import Path

import pyromark
import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from keywright.related import summaries
from keywright.settings import Settings

CURSOR = "lie close together|."
ALIGNING = "Aligning Word Embeddings"


async def searched(editor, project):
    paper = editor.open(project / "paper.tex")
    await paper.hover_showing("Cross-Lingual", "Transferring")
    return paper


@pytest.mark.parametrize("name", ["neovim", "emacs"], ids=["resolved", "as a command"])
async def test_citing_edits_the_text_and_the_bibliography(launch, project, name):
    editor = await launch(name)
    paper = await searched(editor, project)
    action = await paper.action(CURSOR, ALIGNING)
    assert "add to references.bib" in action.title
    await editor.choose(action)

    assert re.search(r"together.\\cite\w*\{writer-2018-aligning\}", paper.text)
    bibliography = editor.documents[(project / "references.bib").as_uri()]
    assert bibliography.text.startswith("% References\n")
    assert bibliography.text.count("@inproceedings{writer-2018-aligning,") == 1

    # The entry is not saved yet, and is found all the same.
    again = await paper.action("one vector space|.", ALIGNING)
    assert "already in references.bib" in again.title
    await editor.choose(again)
    assert paper.text.count("writer-2018-aligning") == 2
    assert bibliography.text.count("writer-2018-aligning") == 1


async def test_the_side_view_cites_and_the_hover_marks_it(editor, project):
    paper = await searched(editor, project)
    assert "cited" not in await paper.hover("Cross-Lingual")
    await editor.run("keywright.cite", paper.uri, paper.at(r"\usepackage"), "author-2019-transfer")
    assert "cursor" in editor.messages[0]
    await editor.run("keywright.cite", paper.uri, paper.at(CURSOR), "author-2019-transfer")
    assert "{author-2019-transfer}" in paper.text
    assert (await paper.hover("Cross-Lingual")).count("✓ cited") == 1


@pytest.mark.parametrize("name", ["neovim", "emacs"], ids=["resolved", "as a command"])
async def test_no_edit_lands_in_a_file_that_changed_since_the_offer(launch, project, name):
    editor = await launch(name)
    paper = await searched(editor, project)

    action = await paper.action(CURSOR, ALIGNING)
    (project / "references.bib").write_text("% Written by a reference manager\n")
    await editor.choose(action)

    action = await paper.action(CURSOR, ALIGNING)
    paper.change("% A new line\n" + paper.text)
    await editor.choose(action)

    assert "aligning" not in paper.text
    assert list(editor.documents) == [paper.uri]
    assert ["references.bib" in editor.messages[0], "paper.tex" in editor.messages[1]] == [True, True]


async def test_a_closed_file_in_an_old_encoding_is_not_handed_to_the_editor(editor, project):
    references = project / "references.bib"
    text = "@book{key, title = {Введение в синтаксический анализ естественного языка}, author = {Автор, А.}}\n"
    references.write_bytes(text.encode("cp1251"))
    paper = await searched(editor, project)
    await editor.choose(await paper.action(CURSOR, ALIGNING))
    assert "aligning" not in paper.text
    assert "references.bib is not UTF-8" in editor.messages[0]

    bibliography = editor.open(references, text)
    await editor.choose(await paper.action(CURSOR, ALIGNING))
    assert "writer-2018-aligning" in bibliography.text


async def test_a_file_with_a_stray_byte_is_not_edited_and_the_line_is_named(editor, project):
    (project / "references.bib").write_bytes("% Gödel\n% Müller\n".encode() + b"% \x93\n")
    paper = await searched(editor, project)
    await editor.choose(await paper.action(CURSOR, ALIGNING))
    assert "aligning" not in paper.text
    assert "references.bib has a byte of another encoding in line 3" in editor.messages[0]


async def test_without_a_bibliography_the_entry_is_shown(editor, project):
    paper = await searched(editor, project)
    paper.replace(r"\bibliography{references}", "")
    (project / "references.bib").unlink()
    await editor.choose(await paper.action(CURSOR, "Show the BibTeX entry of Writer"))
    assert "{writer-2018-aligning," in Path(to_fs_path(editor.client.shown_documents[0].uri)).read_text()
    assert paper.version == 2


async def test_papers_are_offered_only_when_asked_for(editor, project):
    paper = await searched(editor, project)
    for place in ("Cross-Lingual", CURSOR):
        assert await paper.actions(place, trigger_kind=types.CodeActionTriggerKind.Automatic) == []
    await editor.choose(await paper.action("We study", "Transferring"))
    (shown,) = editor.client.shown_documents
    assert (shown.uri, shown.external) == ("https://example.org/X19-0001", True)


async def test_a_librarys_text_stays_text(editor, project):
    paper = await searched(editor, project)
    html = pyromark.html(await paper.hover_showing("Cross-Lingual", "Stranger"))
    assert "[a link](command:workbench.action.quit)" in html
    assert set(re.findall(r"<(\w+)", html)) == {"p", "a", "strong", "br"}
    assert all(re.fullmatch(r"https://example.org/X[\d-]+", link) for link in re.findall('href="(.*?)"', html))


async def test_a_near_copy_stays_underlined_through_edits(editor, project, anthology):
    paper = await searched(editor, project)
    copied = " ".join(re.search(r"Speech recognition.*?transcripts\.", anthology.read_text(), re.DOTALL)[0].split())
    paper.change(re.sub(r"We study.*?twelve languages\.", copied, paper.text, count=1, flags=re.DOTALL))
    await editor.until(lambda: "similar-abstract" in editor.codes(project / "paper.tex"))

    editor.published.clear()
    paper.change(paper.text + "\n")
    await editor.until(lambda: editor.published)
    assert "similar-abstract" in [each.code for each in editor.published[0].diagnostics]

    await editor.choose(await paper.action("Speech recognition", "Dismiss"))
    await paper.underlines(rule="similar-abstract")


async def test_the_library_is_fetched_with_progress_embedded_and_updated(launch, project, home, anthology):
    editor = await launch("visual-studio-code", KEYWRIGHT_HOME=home, KEYWRIGHT_ACL_URL=anthology)
    paper = await searched(editor, project)
    await editor.until(lambda: summaries(Settings())[0].embedded == 5)
    reports = editor.client.progress_reports.values()
    assert any("acl" in each[0].title.lower() for each in reports if each)
    await editor.until(lambda: reports and all(each and each[-1].kind == "end" for each in reports))

    anthology.write_text(anthology.read_text().replace("Transferring", "Porting"))
    await editor.run("keywright.updateLibrary")
    assert editor.messages == ["Keywright: updated acl"]
    await paper.hover_showing("Cross-Lingual", "Porting")


async def test_settings_can_forbid_the_download(launch, project, home):
    (project / "keywright.toml").write_text("libraries = []\n")
    editor = await launch(KEYWRIGHT_HOME=home)
    assert "No library" in await editor.open(project / "paper.tex").hover_showing("Cross-Lingual", "library")
    assert not (home / "libraries").exists()
