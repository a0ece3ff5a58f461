"""Small manuscripts, each with one kind of fault that LaTeX and Markdown tools are known to have."""

import json
from pathlib import Path

import pytest

from keywright.manuscript import LineIndex, Project

CASES = sorted(path.parent for path in Path(__file__).resolve().with_name("edge-cases").glob("*/expected.json"))


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_edge_case(folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    project = Project(folder)
    manuscript = project.read(folder / expected["root"])
    file = folder / expected["keywords_file"]
    lines = LineIndex(manuscript.sources[file].text)
    positions = [[number + 1 for number in lines.position(keyword.span.start)] for keyword in manuscript.keywords]
    prose = " ".join(passage.text for passage in (*manuscript.abstracts, *manuscript.paragraphs())).lower()

    assert manuscript.title.text == expected["title"]
    assert [keyword.text for keyword in manuscript.keywords] == expected["keywords"]
    assert {keyword.span.file for keyword in manuscript.keywords} == {file}
    assert positions == expected["positions"]
    assert [word for word in expected["not_prose"] if word in prose] == []
    assert len(manuscript.abstracts) == 1
    assert project.roots_of(file) == project.manuscripts_under(folder) == [manuscript.root]
