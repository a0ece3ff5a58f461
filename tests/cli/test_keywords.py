import re

from ..drafts import ABSTRACT, FLAWED, OFF_TOPIC, TITLE, latex, run, write


def test_json_has_every_keyword_with_its_place_and_verdict(tmp_path):
    write(tmp_path, {"main.tex": latex(FLAWED, body=r"\input{more}"), "more.tex": "Parsers need treebanks."})
    result = run(tmp_path, "keywords", "main.tex", "--top", 4, "--format", "json")
    (record,) = result.json
    keywords, suggestions = record.pop("keywords"), record.pop("suggestions")
    assert result.status == 0
    files = ["main.tex", "more.tex"]
    assert record == {"root": "main.tex", "files": files, "language": "en", "title": TITLE, "abstract": ABSTRACT}
    assert [keyword["text"] for keyword in keywords] == FLAWED.split(", ")
    assert [keywords[0][key] for key in ("file", "line", "column")] == ["main.tex", 3, 11]
    assert [(each["weak"], each["severity"]) for each in keywords] == [(False, None)] * 3 + [(True, "warning")]
    assert 0 <= keywords[-1]["score"] < keywords[0]["score"] <= 1
    assert len(suggestions) == 4
    assert not {each["text"] for each in suggestions} & set(FLAWED.split(", "))


def test_weak_follows_check_and_top_0_suggests_nothing(tmp_path):
    write(tmp_path, {"main.tex": latex(FLAWED, f"% keywright: keep {OFF_TOPIC}")})
    (kept,) = run(tmp_path, "keywords", "--top", 0, "--format", "json").json
    (heeded,) = run(tmp_path, "keywords", "--no-suppressions", "--format", "json").json
    assert (kept["keywords"][-1]["weak"], heeded["keywords"][-1]["weak"]) == (False, True)
    assert kept["suggestions"] == []


def test_an_unjudged_keyword_has_no_score(tmp_path):
    write(tmp_path, {"main.tex": r"\documentclass{acmart}\keywords{parsing}"})
    (record,) = run(tmp_path, "keywords", "main.tex", "--format", "json").json
    assert [(each["score"], each["weak"]) for each in record["keywords"]] == [(None, False)]


def test_text_gives_scores_reasons_and_suggestions(tmp_path):
    write(tmp_path, {"main.tex": latex(FLAWED)})
    text = run(tmp_path, "keywords", "--top", 2).out
    assert text.startswith(f"main.tex: {TITLE}\n")
    assert re.search(rf"^  0\.\d\d  {OFF_TOPIC} +warning: \w+", text, re.MULTILINE)
    assert re.search(r"\nSuggestions\n(  [01]\.\d\d  .+\n){2}$", text)
