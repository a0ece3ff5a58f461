import codecs
import dataclasses
import re
from pathlib import Path

import pytest

from keywright.errors import KeywrightError
from keywright.settings import Settings
from keywright.settings.lookup import find_settings, load_settings

from ..drafts import write

DOCS = Path(__file__).parents[2] / "docs/settings.md"


def settings_from(folder, text):
    write(folder, {"keywright.toml": text})
    return find_settings(folder / "paper.tex")


def test_every_key_is_read(tmp_path):
    write(tmp_path, {"main.tex": "", "lists/terms.txt": "", "one/card.md": "", "two/card.md": ""})
    text = r"""
        strictness = "strict"
        min-keywords = 3
        max-keywords = 6
        language = "ru"
        root = "main.tex"
        exclude = ["old/"]
        libraries = ["acl", "mine"]
        vocabulary = "lists/terms.txt"
        keyword-commands = ["indexterms", '\terms']
        keyword-model = "one"
        similarity-model = "two"
        tagger = "stanza"
        device = "cpu"
        embed-in-background = false
        rules.weak-keyword = "error"
    """
    assert settings_from(tmp_path, text) == Settings(
        rules={"weak-keyword": "error"},
        strictness="strict",
        min_keywords=3,
        max_keywords=6,
        language="ru",
        root=tmp_path / "main.tex",
        exclude=("old/",),
        libraries=("acl", "mine"),
        vocabulary=tmp_path / "lists/terms.txt",
        keyword_commands=("indexterms", "terms"),
        keyword_model=tmp_path / "one",
        similarity_model=tmp_path / "two",
        tagger="stanza",
        device="cpu",
        embed_in_background=False,
        file=tmp_path / "keywright.toml",
    )


def test_the_docs_give_every_key_and_an_example_that_works(tmp_path):
    page = DOCS.read_text(encoding="utf-8")
    keys = {field.name.replace("_", "-") for field in dataclasses.fields(Settings)} - {"file"}
    assert set(re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE)) == keys
    assert settings_from(tmp_path, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).max_keywords == 6


def test_the_nearest_file_applies_whole(tmp_path):
    write(tmp_path, {"keywright.toml": "min-keywords = 1", "a/pyproject.toml": "[tool.keywright]\nmax-keywords = 9"})
    nearest = find_settings(tmp_path / "a/b/paper.tex")
    assert (nearest.min_keywords, nearest.max_keywords) == (None, 9)
    assert find_settings(tmp_path).min_keywords == 1


@pytest.mark.parametrize("pyproject", ["[tool.ruff]\nfix = true", "[broken", 'dependencies = ["keywright"', "tool = 1"])
def test_a_pyproject_without_our_table_is_passed_over(tmp_path, pyproject):
    write(tmp_path, {"keywright.toml": "min-keywords = 1", "a/pyproject.toml": pyproject})
    assert find_settings(tmp_path / "a/paper.tex").min_keywords == 1


def test_a_broken_pyproject_with_our_table_is_an_error(tmp_path):
    write(tmp_path, {"pyproject.toml": "[tool.keywright]\nmin-keywords ="})
    with pytest.raises(KeywrightError, match=r"pyproject\.toml"):
        find_settings(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        codecs.BOM_UTF8 + b"min-keywords = 3\n",
        "min-keywords = 3\r\n".encode("utf-16"),
        "# Требования нашего журнала к ключевым словам\r\nmin-keywords = 3\r\n".encode("cp1251"),
        "# old Mac\rmin-keywords = 3\r",
        "min_keywords = 3",
        "Min-Keywords = 3",
        "[tool.keywright]\nmin-keywords = 3",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert settings_from(tmp_path, text).min_keywords == 3


def test_values_as_people_type_them(tmp_path):
    write(tmp_path, {"lists/terms.txt": ""})
    text = "language = 'en-GB'\nstrictness = 'Strict'\nexclude = '.\\old'\nvocabulary = 'lists\\terms.txt'"
    settings = settings_from(tmp_path, text)
    assert (settings.language, settings.strictness, settings.exclude) == ("en", "strict", ("/old",))
    assert settings.vocabulary == tmp_path / "lists/terms.txt"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("strictnes = 'strict'", 'unknown setting "strictnes"; did you mean "strictness"?'),
        ("strictness = 'strikt'", 'did you mean "strict"?'),
        ("rules.weak-keywords = 'off'", 'did you mean "weak-keyword"?'),
        ("rules.weak-keyword = 'warn'", 'did you mean "warning"?'),
        ("rules.weak-keyword = false", '"off", not false'),
        ("[rules]\nmin-keywords = 3", "move it above the rules table"),
        ("weak-keyword = 'off'", "move it into the rules table"),
        ("rules = ['weak-keyword']", "expected a table of rules"),
        ("min-keywords = '3'", "min-keywords: expected a whole number"),
        ("min-keywords = true", "expected a whole number"),
        ("min-keywords = 5\nmax-keywords = 3", "greater than max-keywords"),
        ("min-keywords = 5\nmin_keywords = 3", "set twice"),
        ("language = 'english'", "two-letter code"),
        ("embed-in-background = 'no'", "true or false"),
        ("keyword-commands = ['a|b']", "the name of a command"),
        ("exclude = ['!']", "patterns as in .gitignore"),
        ('vocabulary = "lists\\terms.txt"', "single quotes"),
        ("vocabulary = 'terms.txt'", "doesn't exist"),
        ("root = '.'", "is not a file"),
        ("strictness = strict\n", "line 1"),
        ("strictness = “strict”", "curly quotes"),
        pytest.param("min-keywords = " + "1" * 5000, "5000 digits", id="long number"),
        pytest.param("a" + ".a" * 100 + " = 1", "nested too deeply", id="long key"),
        ("strictness =\xa0'strict'", "non-breaking spaces"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_the_file_and_the_fix(tmp_path, text, advice):
    with pytest.raises(KeywrightError) as raised:
        settings_from(tmp_path, text)
    assert str(raised.value).startswith(str(tmp_path / "keywright.toml"))
    assert advice in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.fixture
def checkout(tmp_path):
    """A stranger's repository, with private files beside it and in it."""
    private = ["private.txt", "draft/.git/token.txt", "draft/.env"]
    write(tmp_path, dict.fromkeys(private, "hunter2 = 1"))
    (tmp_path / "draft/link.txt").symlink_to(tmp_path / "private.txt")
    (tmp_path / "draft/env.txt").symlink_to(tmp_path / "draft/.env")
    return tmp_path / "draft"


@pytest.mark.parametrize("key", ["vocabulary", "root", "keyword-model", "similarity-model"])
@pytest.mark.parametrize("path", ["../private.txt", "../absent.txt", "link.txt", ".git/token.txt", "{}/private.txt"])
def test_paths_stay_in_the_project(checkout, key, path):
    with pytest.raises(KeywrightError, match="outside the project"):
        settings_from(checkout, f"{key} = '{path.format(checkout.parent)}'")


@pytest.mark.parametrize("path", [".env", "env.txt"])
def test_only_a_text_file_is_a_vocabulary(checkout, path):
    with pytest.raises(KeywrightError, match=r"not a \.txt file"):
        settings_from(checkout, f"vocabulary = '{path}'")


def test_settings_may_not_link_out_of_the_project(checkout):
    (checkout / "keywright.toml").symlink_to(checkout.parent / "private.txt")
    with pytest.raises(KeywrightError, match="outside the project") as raised:
        find_settings(checkout)
    assert "hunter2" not in str(raised.value)


def test_paths_may_lead_up_the_repository_or_to_the_data_folder(checkout, home):
    write(checkout, {"terms.txt": ""})
    write(home, {"mine/card.md": ""})
    settings = settings_from(checkout / "paper", f"vocabulary = '../terms.txt'\nkeyword-model = '{home / 'mine'}'")
    assert (settings.vocabulary, settings.keyword_model) == (checkout / "terms.txt", home / "mine")


def test_a_chosen_file_may_point_anywhere(checkout):
    write(checkout, {"mine.toml": "vocabulary = '../private.txt'"})
    assert load_settings(checkout / "mine.toml").vocabulary == checkout.parent / "private.txt"
