import sys
import textwrap

import pytest
from PIL import Image, ImageDraw

from ..drafts import run
from ..library.exports import entry, numbered, serving
from .papers import FOOTBALL, LIBRARY, OTHER_PARSING, PARSING, SPEECH, draft


@pytest.fixture
def picture(tmp_path):
    image = Image.new("RGB", (900, 240), "white")
    ImageDraw.Draw(image).multiline_text((20, 20), f"Abstract\n{textwrap.fill(SPEECH, 70)}", "black", font_size=24)
    image.save(tmp_path / "abstract.png")
    return "abstract.png"


def test_related_downloads_the_anthology_when_first_needed(home, tmp_path, monkeypatch):
    draft(tmp_path, OTHER_PARSING, body="As shown by [@trees].")
    with serving() as site:
        site.publish(entry("trees", "Projection", abstract=PARSING, url="https://aclanthology.org/P19-1001/").encode())
        monkeypatch.setenv("KEYWRIGHT_ACL_URL", site.url)
        run(tmp_path, "related", "draft.md")
        (report,) = run(tmp_path, "related", "draft.md", "--format", "json").json
    assert len(site.requests) == 1
    (paper,) = report["papers"]
    assert (report["root"], paper["id"], paper["year"], paper["cited"]) == ("draft.md", "P19-1001", 2020, True)
    assert (paper["abstract"], paper["url"]) == (PARSING, "https://aclanthology.org/P19-1001/")
    assert 0.4 < paper["similarity"] < 0.9


def test_related_as_text_and_as_bibtex(install, tmp_path):
    install()
    text = run(tmp_path, "related", "--text", SPEECH, "--top", 1).out
    assert text.startswith(" 100  A Fast Neural Vocoder\n      Author, 2022 · https://example.org/vocoder\n")
    entries = run(tmp_path, "related", "--text", SPEECH, "--top", 1, "--format", "bibtex").out
    assert entries.startswith("@article{vocoder,\n  title = {A Fast Neural Vocoder},\n")
    assert "abstract" not in entries
    assert run(tmp_path, "related", "--text", FOOTBALL).out == "No paper in the libraries is near.\n"


def test_a_library_from_start_to_end(home, tmp_path):
    (tmp_path / "refs.bib").write_text(LIBRARY + numbered(110) + "@article{broken, title}")
    assert run(tmp_path, "library", "add", "mine", "refs.bib").out.startswith("Indexed 116 papers in mine; skipped 1 ")
    assert "partial" in run(tmp_path, "related", "--text", SPEECH).err
    assert run(tmp_path, "library", "update").out == "mine is up to date.\n"
    assert run(tmp_path, "library", "embed").status == 0
    assert "116 papers, 100% embedded" in run(tmp_path, "library", "list").out
    assert "partial" not in run(tmp_path, "related", "--text", SPEECH).err
    assert run(tmp_path, "library", "remove", "mine").status == 0
    assert run(tmp_path, "library", "list", "--format", "json").json == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["library", "add", "mine"], "say what to index"),
        (["library", "add", "mine", "absent.bib"], "no such file"),
        (["library", "add", "mine", "."], "no manuscript"),
        (["library", "update", "mine"], "there is no library mine"),
        (["library", "embed"], "no library is installed"),
        (["related", "--text", "parsing"], "no-anthology.bib"),
        (["related", "--text", "parsing", "--library", "mine"], "there is no library mine"),
        (["related", "--text", " … "], "no words"),
        (["related", "--text", "parsing", "."], "only one"),
    ],
)
def test_a_job_that_can_not_be_done_names_the_cause(home, tmp_path, arguments, cause):
    status, out, err = run(tmp_path, *arguments)
    assert (status, out) == (2, "")
    assert cause in err.splitlines()[-1]


def test_an_abstract_is_read_from_a_picture(install, tmp_path, picture):
    install()
    done = run(tmp_path, "related", "--image", picture, "--format", "json")
    assert "abstract.png: Speech synthesis with neural vocoders" in done.err
    best = done.json[0]["papers"][0]
    assert best["id"] == "vocoder"
    assert best["similarity"] > 0.9


def test_a_picture_without_text_or_a_file_that_is_no_picture(tmp_path):
    Image.new("RGB", (200, 200), "white").save(tmp_path / "blank.png")
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7")
    assert "found no text" in run(tmp_path, "related", "--image", "blank.png").err
    assert "can't be read as a picture" in run(tmp_path, "related", "--image", "paper.pdf").err


def test_without_the_extra_the_message_names_the_command(tmp_path, picture, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    status, _, err = run(tmp_path, "related", "--image", picture)
    assert status == 2
    assert "pipx inject keywright rapidocr" in err
