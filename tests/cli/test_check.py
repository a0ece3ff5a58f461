import pytest

from ..drafts import FLAWED, GOOD, OFF_TOPIC, bibliography, latex, markdown, run, write

NOT_TEXT = b"\\documentclass{article}\n" + bytes(range(256)) * 20
THESIS = {"main.tex": latex(None, r"\input{front}", r"\input{parts/one}"), "front.tex": f"\\keywords{{{FLAWED}}}\n"}
THESIS["parts/one.tex"] = "Parsers need treebanks.\n"


def found(folder, *arguments):
    return [(each["rule"], each["file"]) for each in run(folder, "check", "--format", "json", *arguments).json]


def test_a_clean_manuscript_passes_and_says_so(tmp_path):
    write(tmp_path, {"paper.tex": latex(), "bare.tex": latex(None), "README.md": "# Notes\n\nRun make."})
    result = run(tmp_path, "check")
    assert (result.status, result.out) == (0, "")
    assert result.err.count("No library is installed") == 1
    assert result.err.endswith("Checked 2 manuscripts: no findings.\n")


def test_positions_count_code_points_from_one(tmp_path):
    write(tmp_path, {"paper.md": markdown(["𝛼 parsing", OFF_TOPIC]).replace("\n", "\r\n")})
    result = run(tmp_path, "check", "--format", "json")
    finding = result.json[-1]
    assert result.status == 1
    assert OFF_TOPIC in finding.pop("message")
    column = len('keywords: ["𝛼 parsing", "') + 1
    assert finding == {
        "rule": "weak-keyword",
        "severity": "warning",
        "file": "paper.md",
        "line": 3,
        "column": column,
        "end_line": 3,
        "end_column": column + len(OFF_TOPIC),
    }


def test_output_goes_to_a_file_but_never_over_a_manuscript(tmp_path):
    write(tmp_path, {"paper.tex": latex(FLAWED), "refs.bib": "@misc{a}"})
    assert run(tmp_path, "check", "--output", "found.txt")[:2] == (1, "")
    assert (tmp_path / "found.txt").read_text(encoding="utf-8") == run(tmp_path, "check").out
    assert [run(tmp_path, "check", "--output", name).status for name in ("paper.tex", "refs.bib", "no/x")] == [2, 2, 2]
    assert (tmp_path / "paper.tex").read_text(encoding="utf-8") == latex(FLAWED)


def test_notes_alone_pass(tmp_path):
    write(tmp_path, {"paper.tex": latex(body=r"\input{absent}")})
    result = run(tmp_path, "check")
    assert (result.status, result.err.splitlines()[-1]) == (0, "Checked 1 manuscript: 1 note.")


def test_chapters_stand_for_their_manuscript_once(tmp_path):
    write(tmp_path, THESIS)
    assert found(tmp_path, "parts/one.tex", "main.tex", ".") == [("weak-keyword", "front.tex")]


def test_a_file_that_two_roots_share_is_reported_once(tmp_path):
    write(tmp_path, THESIS | {"preprint.tex": THESIS["main.tex"]})
    assert run(tmp_path, "check").err.endswith("Checked 2 manuscripts: 1 warning.\n")


def test_the_setting_root_claims_its_chapters_but_hides_no_manuscript(tmp_path):
    write(tmp_path, THESIS | {"preprint.tex": THESIS["main.tex"], "keywright.toml": "root = 'preprint.tex'"})
    for path, roots in (("parts/one.tex", ["preprint.tex"]), (".", ["preprint.tex", "main.tex"])):
        assert [each["root"] for each in run(tmp_path, "keywords", path, "--format", "json").json] == roots


def test_many_manuscripts_come_in_order_and_as_they_would_alone(tmp_path):
    names = [f"{number}.tex" for number in (3, 1, 4, 0, 5, 2)]
    write(tmp_path, {name: latex(FLAWED, body=f"Parsers read {name}. " * int(name[0]) * 9) for name in names})
    together = run(tmp_path, "keywords", "--format", "json", *names).json
    assert [each["root"] for each in together] == names
    assert together[2:3] == run(tmp_path, "keywords", "--format", "json", names[2]).json


def test_each_manuscript_has_its_own_settings(tmp_path):
    write(tmp_path, {"a/paper.tex": latex(), "a/keywright.toml": "min-keywords = 5", "b/paper.tex": latex()})
    assert found(tmp_path) == [("keyword-count", "a/paper.tex")]


def test_the_settings_can_name_a_keyword_command(tmp_path):
    settings = "keyword-commands = ['topics']"
    write(tmp_path, {"paper.tex": latex(None, f"\\topics{{{FLAWED}}}"), "keywright.toml": settings})
    assert found(tmp_path) == [("weak-keyword", "paper.tex")]


def test_an_excluded_manuscript_is_checked_only_when_named(tmp_path):
    write(tmp_path, {"paper.tex": latex(), "old/paper.tex": latex(FLAWED), "keywright.toml": "exclude = ['old/']"})
    assert found(tmp_path) == found(tmp_path, "--changed", "old/paper.tex") == []
    assert found(tmp_path, "old/paper.tex") == [("weak-keyword", "old/paper.tex")]


def test_changed_files_that_are_no_manuscript_pass(tmp_path):
    write(tmp_path, THESIS | {"README.md": "# Notes\n", "keywright.toml": "min-keywords = 3"})
    assert run(tmp_path, "check", "--changed", "README.md").status == 0
    assert found(tmp_path, "--changed", "README.md", "parts/one.tex") == [("weak-keyword", "front.tex")]


def test_a_supervisor_overrides_settings_and_dismissals(tmp_path):
    kept = latex(FLAWED, f"% keywright: keep {OFF_TOPIC}")
    write(tmp_path, {"a/kept.tex": kept, "b/off.tex": latex(FLAWED), "b/keywright.toml": "rules.weak-keyword = 'off'"})
    write(tmp_path, {"ours.toml": ""})
    assert run(tmp_path, "check").err.endswith("no findings (1 dismissed).\n")
    assert found(tmp_path, "--no-suppressions") == [("weak-keyword", "a/kept.tex")]
    assert found(tmp_path, "--config", "ours.toml") == [("weak-keyword", "b/off.tex")]


def test_an_unreadable_manuscript_does_not_stop_the_others(tmp_path):
    write(tmp_path, {"bad.tex": NOT_TEXT, "paper.tex": latex(FLAWED)})
    assert found(tmp_path, "bad.tex", "paper.tex") == [
        ("unreadable-manuscript", "bad.tex"),
        ("weak-keyword", "paper.tex"),
    ]
    scored = run(tmp_path, "keywords", "--format", "json", "bad.tex", "paper.tex")
    assert (scored.status, [each["root"] for each in scored.json]) == (2, ["paper.tex"])
    assert "bad.tex" in scored.err


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({"README.md": "# Notes"}, [], "found no LaTeX or Markdown manuscript"),
        ({}, ["absent.tex"], "absent.tex"),
        ({"bad.tex": NOT_TEXT}, ["bad.tex"], "bad.tex"),
        ({"paper.typ": "= Parsing"}, ["paper.typ"], "not a LaTeX or Markdown file"),
        ({"paper.tex": latex()}, ["--format", "xml"], "xml"),
        ({"paper.tex": latex(), "keywright.toml": "strict = 1"}, [], "keywright.toml"),
        ({"paper.tex": latex(), "keywright.toml": "libraries = ['absent']"}, [], "absent"),
        ({"paper.tex": latex(), "keywright.toml": "libraries = ['acl']"}, [], "no-anthology.bib"),
    ],
    ids=[
        "no manuscript",
        "no file",
        "not text",
        "other kind",
        "bad option",
        "bad settings",
        "no such library",
        "no download",
    ],
)
def test_a_job_that_cannot_be_done_exits_2_with_one_line(tmp_path, home, files, arguments, cause):
    write(tmp_path, files)
    result = run(tmp_path, "check", *arguments)
    assert (result.status, result.out) == (2, "")
    assert result.err.splitlines()[-1].startswith("keywright: ")
    assert cause in result.err.splitlines()[-1]
    assert "internal error" not in result.err


def test_a_link_in_a_checkout_does_not_lead_out_of_it(tmp_path):
    write(tmp_path, {"private/paper.tex": latex(FLAWED), "draft/.git/HEAD": ""})
    (tmp_path / "draft/paper").symlink_to(tmp_path / "private", target_is_directory=True)
    for path in (".", "paper", "paper/paper.tex"):
        assert run(tmp_path / "draft", "check", path)[:2] == (2, "")
    assert run(tmp_path / "draft", "check", "../private").status == 1


def test_a_near_copy_is_shown_with_its_link_and_can_be_dismissed(tmp_path, home):
    write(tmp_path, {"earlier.bib": bibliography(), "paper.tex": latex(GOOD, r"\author{A. Writer}")})
    assert run(tmp_path, "library", "add", "earlier", "earlier.bib").status == 0
    result = run(tmp_path, "check", "--format", "json")
    (finding,) = result.json
    assert "is partial" in result.err
    assert (finding["rule"], finding["severity"]) == ("similar-abstract", "warning")
    assert all(part in finding["message"] for part in ("Parsing Without Treebanks", "There: ", "https://example.org/0"))

    write(tmp_path, {"paper.tex": latex(GOOD, r"\author{B. Author}")})
    assert [each["severity"] for each in run(tmp_path, "check", "--format", "json").json] == ["info"]

    write(tmp_path, {"paper.tex": latex(GOOD, "% keywright: ignore similar-abstract earlier0")})
    assert found(tmp_path) == []


def test_the_anthology_is_fetched_only_when_the_settings_name_it(tmp_path, home, monkeypatch):
    write(tmp_path, {"anthology.bib": bibliography(), "paper.tex": latex()})
    monkeypatch.setenv("KEYWRIGHT_ACL_URL", str(tmp_path / "anthology.bib"))
    assert found(tmp_path) == []
    write(tmp_path, {"keywright.toml": "libraries = ['acl']"})
    assert found(tmp_path) == [("similar-abstract", "paper.tex")]
