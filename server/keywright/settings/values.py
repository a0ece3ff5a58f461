"""Turning a TOML table into Settings, or saying exactly what is wrong with it."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any, get_args

from keywright.settings.model import DeviceChoice, RuleLevel, RuleName, Settings, Strictness, TaggerChoice

Locate = Callable[[str], Path]
"""Gives the file that a path in the settings means, or raises SettingError."""


class SettingError(Exception):
    """The message doesn't name the file yet."""


def to_settings(table: object, file: Path, locate: Locate) -> Settings:
    readers = _readers(locate)
    fields: dict[str, Any] = {}
    for key, value in _by_name(table, readers, "setting").items():
        try:
            fields[key.replace("-", "_")] = readers[key](value)
        except SettingError as error:
            raise SettingError(f"{key}: {error}") from None
    settings = Settings(**fields, file=file)
    if settings.max_keywords is not None and settings.max_keywords < (settings.min_keywords or 0):
        raise SettingError("min-keywords is greater than max-keywords")
    return settings


def _readers(locate: Locate) -> dict[str, Callable[[object], object]]:
    return {
        "rules": _rules,
        "strictness": partial(_choice, get_args(Strictness)),
        "min-keywords": _count,
        "max-keywords": _count,
        "language": _language,
        "root": lambda value: _file(locate(_text(value))),
        "exclude": _patterns,
        "libraries": _texts,
        "vocabulary": lambda value: _vocabulary(locate(_text(value))),
        "keyword-commands": _commands,
        "keyword-model": lambda value: locate(_text(value)),
        "similarity-model": lambda value: locate(_text(value)),
        "tagger": partial(_choice, get_args(TaggerChoice)),
        "device": partial(_choice, get_args(DeviceChoice)),
        "embed-in-background": _switch,
    }


def _by_name(table: object, names: Collection[str], kind: str) -> dict[str, object]:
    """The table with each key as we spell it: `min_keywords` and `Min-Keywords` can mean only one thing."""
    if not isinstance(table, Mapping):
        raise _expected(f"a table of {kind}s", table)
    named: dict[str, object] = {}
    for key, value in table.items():
        name = key.lower().replace("_", "-")
        if name not in names:
            raise SettingError(f"unknown {kind} {_shown(key)}; {_advice(name, names)}")
        if name in named:
            raise SettingError(f"{name} is set twice")
        named[name] = value
    return named


def _advice(name: str, names: Collection[str]) -> str:
    # In TOML every key after a [rules] header belongs to it, which is easy to miss.
    if name in _readers(Path):
        return "it is a setting, so move it above the rules table"
    if name in get_args(RuleName):
        return "it is a rule, so move it into the rules table"
    return f'did you mean "{_nearest(name, names)}"?'


def _nearest(text: str, choices: Collection[str]) -> str:
    return difflib.get_close_matches(text[:100], choices, n=1, cutoff=0)[0]


def _rules(value: object) -> dict[str, str]:
    levels = {}
    for name, level in _by_name(value, get_args(RuleName), "rule").items():
        try:
            levels[name] = _choice(get_args(RuleLevel), level)
        except SettingError as error:
            raise SettingError(f"{name}: {error}") from None
    return levels


def _choice(choices: tuple[str, ...], value: object) -> str:
    listed = ", ".join(map(_shown, choices))
    if not isinstance(value, str):
        raise _expected(f"one of {listed}", value)
    if value.lower() not in choices:
        raise SettingError(
            f'{_shown(value)} is not one of {listed}; did you mean "{_nearest(value.lower(), choices)}"?'
        )
    return value.lower()


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise _expected("a whole number without quotes, such as 5", value)
    return value


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise _expected("true or false, without quotes", value)
    return value


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _expected("some text in quotes", value)
    if not value.isprintable():
        raise SettingError(f"{_shown(value)} holds an escape; to keep a backslash, put the value in 'single quotes'")
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list) else [value]))


def _language(value: object) -> str | None:
    if value == "auto":
        return None
    code = re.fullmatch(r"([a-z]{2})(?:[-_][a-z]+)?", _text(value).lower())
    if not code:
        raise _expected('"auto" or a two-letter code, such as "en" or "ru"', value)
    return code[1]


def _commands(value: object) -> tuple[str, ...]:
    names = tuple(name.removeprefix("\\") for name in _texts(value))
    for name in names:
        if not re.fullmatch(r"[A-Za-z@]+", name):
            raise _expected('the name of a command, such as "indexterms"', name)
    return names


def _patterns(value: object) -> tuple[str, ...]:
    from pathspec import GitIgnoreSpec

    # Git reads neither `.\drafts` nor `./drafts` as the folder that their author means.
    patterns = tuple(re.sub(r"^\./", "/", pattern.replace("\\", "/")) for pattern in _texts(value))
    try:
        GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error):
        raise _expected("patterns as in .gitignore", value) from None
    return patterns


def _file(path: Path) -> Path:
    if not path.is_file():
        raise SettingError(f"{path} is not a file")
    return path


def _vocabulary(path: Path) -> Path:
    # Its lines are quoted in findings, and a CI checkout holds secrets too, in files such as .env.
    if path.suffix.lower() != ".txt":
        raise SettingError(f"{path.name} is not a .txt file; save the terms as one, a term on each line")
    return _file(path)


def _expected(kind: str, value: object) -> SettingError:
    return SettingError(f"expected {kind}, not {_shown(value)}")


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:59] + "…"
