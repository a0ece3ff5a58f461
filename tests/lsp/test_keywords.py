import re
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from ..drafts import run

MARKDOWN = """\
---
title: Cross-Lingual Dependency Parsing for Low-Resource Languages
keywords: [dependency parsing, medieval pottery]
abstract: >
  We study dependency parsing for low-resource languages that have no treebank. A graph-based parser is trained on the
  treebanks of related languages and applied to the target through multilingual word embeddings. This cross-lingual
  transfer, followed by self-training on raw text, raises the labelled attachment score on twelve languages.
---

# Introduction

Dependency parsing finds the syntactic structure of a sentence. Accurate parsers need large treebanks, which most
low-resource languages lack. Cross-lingual transfer trains a parser on one language and applies it to another.
"""


@pytest.mark.parametrize("name", ["visual-studio-code", "neovim", "emacs"])
async def test_from_a_weak_keyword_to_related_papers(launch, project, name):
    editor = await launch(name)
    # Each editor counts 𝛼 differently, and none breaks a line at a form feed or U+2028.
    text = (project / "paper.tex").read_text().replace(r"\keywords", "%\f\u2028\n𝛼 é \\keywords")
    paper = editor.open(project / "paper.tex", text)

    (weak,) = await paper.underlines("medieval pottery")
    assert (weak.source, weak.severity) == ("keywright", types.DiagnosticSeverity.Warning)
    assert "## weak-keyword" in Path(to_fs_path(weak.code_description.href)).read_text()

    action = await paper.action("medieval", "Replace with")
    await editor.choose(action)
    assert paper.text == text.replace("medieval pottery", action.title.split('"')[1])
    await paper.underlines()

    hover = await paper.hover_showing("Cross-Lingual", "Transferring Dependency Parsers")
    assert "https://example.org/X19-0001" in hover
    assert "Author and Author, 2019 · similarity" in hover
    assert "Most languages have no treebank." in hover
    assert editor.messages == []


async def test_remove_add_and_keep(editor, paper):
    original = paper.text
    await editor.choose(await paper.action("medieval", "Remove"))
    assert paper.text == original.replace(", medieval pottery", "")

    addition = await paper.action("dependency parsing, low", "Add")
    await editor.choose(addition)
    assert paper.text == original.replace("medieval pottery", addition.title.split('"')[1])

    paper.change(original)
    await editor.choose(await paper.action("medieval", "Keep this keyword"))
    assert "medieval pottery}" in paper.text
    await paper.underlines()


async def test_actions_of_one_kind(paper):
    actions = await paper.actions("medieval", only=[types.CodeActionKind.Refactor])
    assert {action.title.split()[0] for action in actions} == {"Add"}


async def test_the_kinds_of_action_are_announced(editor, paper):
    kinds = {action.kind for action in await paper.actions("medieval")}
    assert kinds == set(editor.offered.code_action_provider.code_action_kinds)


async def test_a_manuscript_without_keywords_gets_a_hint_that_inserts_some(editor, paper):
    paper.change(re.sub(r"\\keywords.*", "", paper.text))
    title = "Cross-Lingual Dependency Parsing for Low-Resource Languages"
    (hint,) = await paper.underlines(title, rule="no-keywords")
    assert hint.severity == types.DiagnosticSeverity.Hint

    await editor.choose(await paper.action(title, "Insert keywords"))
    await paper.underlines(rule="no-keywords")


async def test_markdown_with_windows_line_ends(editor, project):
    text = MARKDOWN.replace("\n", "\r\n")
    paper = editor.open(project / "never-saved.md", text)
    await paper.underlines("medieval pottery")
    await editor.choose(await paper.action("medieval", "Keep this keyword"))
    await paper.underlines()
    assert "\n" not in paper.text.replace("\r\n", "")


async def test_hover_on_a_keyword(paper):
    good, weak = await paper.hover("dependency parsing, low"), await paper.hover("medieval")
    assert re.match(r"\*\*dependency parsing\*\* · score [01]\.\d\d · [1-9]\d* mentions", good)
    assert "0 mentions" in weak
    good_curve, weak_curve = (re.search("[▁-█]+", hover)[0] for hover in (good, weak))
    assert max(weak_curve) < max(good_curve)
    assert await paper.hover("Accurate parsers") is None


async def test_inlay_hints_give_the_scores(editor, paper):
    everything = types.Range(types.Position(0, 0), types.Position(1000, 0))
    hints = await editor.client.text_document_inlay_hint_async(types.InlayHintParams(paper.id, everything))
    assert [hint.position for hint in hints] == [paper.at(end) for end in ("parsing|, low", "|, medi", "pottery|")]
    assert float(hints[2].label) < float(hints[0].label)


async def test_completion_fits_the_text_just_typed(editor, paper):
    async def complete(words):
        return await editor.client.text_document_completion_async(types.CompletionParams(paper.id, paper.at(words)))

    original = paper.text
    paper.replace("pottery}", "pottery, cro}")
    items = await complete("pottery, cro|")
    paper.apply([items[0].text_edit])
    assert paper.text == original.replace("pottery}", f"pottery, {items[0].label}}}")
    assert await complete("Accurate| parsers") is None


async def test_the_side_view_lists_and_adds(launch, project):
    editor = await launch("visual-studio-code", options={"notifications": True})
    paper = editor.open(project / "paper.tex")
    await paper.hover_showing("Cross-Lingual", "Transferring")
    overview = await editor.client.protocol.send_request_async("keywright/overview", {"uri": paper.uri})
    assert [keyword.flagged for keyword in overview.keywords] == [None, None, "warning"]
    assert "author-2019-transfer" in [each.id for each in overview.papers]
    await editor.until(lambda: editor.notifications[-1].summary.startswith("ready ("))

    await editor.run("keywright.addKeyword", paper.uri, "R&D")
    assert r"medieval pottery, R\&D}" in paper.text


async def test_an_edited_buffer_gets_the_scores_and_findings_of_the_command_line(editor, paper, project, home):
    for old, new in (("treebank", "corpus"), ("medieval pottery", "medieval pottery, results"), ("parser", "model")):
        paper.replace(old, new)
        await paper.hover("medieval")
    await paper.underlines("medieval pottery", "results")
    (project / "paper.tex").write_text(paper.text)
    findings = run(project, "check", "--format", "json").json
    assert [(each["rule"], each["line"] - 1) for each in findings] == [
        (each.code, each.range.start.line) for each in paper.diagnostics
    ]
    assert all(
        shown.message.startswith(each["message"]) for shown, each in zip(paper.diagnostics, findings, strict=True)
    )
    [report] = run(project, "keywords", "--format", "json").json
    everything = types.Range(types.Position(0, 0), types.Position(1000, 0))
    hints = await editor.client.text_document_inlay_hint_async(types.InlayHintParams(paper.id, everything))
    assert [float(hint.label) for hint in hints] == pytest.approx(
        [each["score"] for each in report["keywords"]], abs=0.006
    )
