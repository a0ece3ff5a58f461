import pytest

from keywright.errors import KeywrightError
from keywright.manuscript import read_source
from keywright.manuscript.limits import MAX_CHARACTERS, MAX_FILE_BYTES


@pytest.mark.parametrize(
    ("name", "text", "limit"),
    [
        ("main.tex", "{" * 100, "64 levels of nesting"),
        ("main.tex", r"\begin{abstract}" * 200 + r"\end{abstract}" * 200, "64 levels of nesting"),
        ("main.md", "---\nkeywords: " + "[" * 100 + "]" * 100, "64 levels of nesting"),
        ("main.tex", r"\keywords{" + "word, " * 501 + "}", "500 keywords"),
        ("main.md", "---\nkeywords:\n" + "- word\n" * 501 + "---\n", "500 keywords"),
        ("main.tex", r"\keywords{" + "a" * 60_000 + "}", "50,000 characters a keyword list"),
        ("main.tex", "a" * (MAX_CHARACTERS + 1), "20,000,000 characters"),
    ],
    ids=range(7),
)
def test_past_a_limit_the_error_names_it(desk, name, text, limit):
    with pytest.raises(KeywrightError, match=limit):
        desk.read(text, name)


def test_a_chain_of_files_is_limited(desk):
    with pytest.raises(KeywrightError, match="levels of nesting"):
        desk.read(r"\input{0}", others={f"{number}.tex": f"\\input{{{number + 1}}}" for number in range(100)})


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "main.tex").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(KeywrightError, match="64 MB"):
        read_source(tmp_path / "main.tex")


@pytest.mark.parametrize(
    "macros",
    [
        r"\def\a{\a}\a",
        r"\def\a{\b\b}\def\b{\a\a}\a",
        r"\def\a#1{\a{#1#1}}\a{x}",
        r"\let\a\b\let\b\a\a",
        "".join(f"\\def\\m{'x' * depth}{{" + f"\\m{'x' * (depth + 1)} " * 10 + "}" for depth in range(20)) + r"\m",
    ],
    ids=range(5),
)
def test_runaway_macros_end_and_the_rest_is_read(desk, macros):
    assert desk.keywords(desk.tex(macros + "\n\n\\keywords{one, two}")) == ["one", "two"]


def test_yaml_aliases_are_not_expanded(desk):
    levels = "".join(f"k{level + 1}: &k{level + 1} [{f'*k{level}, ' * 9}]\n" for level in range(30))
    assert desk.keywords(desk.md(f"---\nk0: &k0 a\n{levels}author: *k30\nkeywords: [one]\n---\n")) == ["one"]


@pytest.mark.parametrize("half_typed", ["\\emph{", "$", "\\[", "\\begin{figure}", "\\begin{verbatim}", "}", "\\cite["])
def test_what_is_left_open_ends_with_its_paragraph(desk, half_typed):
    manuscript = desk.tex(f"\\section{{One}} Before {half_typed} it\n\nAfter it.")
    assert desk.prose(manuscript).endswith("¶ After it.")
