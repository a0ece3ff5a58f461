"""A phrase as it must be typed, so that it prints as itself and the file stays valid."""

import json
import re
import unicodedata

from keywright.manuscript.model import Container, Manuscript, Markup, Source
from keywright.manuscript.reading.symbols import ACCENTS

ITEM_LISTS = ("sequence", "flow", "array")

_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
}
_LATEX_LETTERS = {
    "–": "--",
    "—": "---",
    "’": "'",
    "‘": "`",
    "“": "``",
    "”": "''",
    "ß": r"{\ss}",
    "ø": r"{\o}",
    "Ø": r"{\O}",
    "ł": r"{\l}",
    "Ł": r"{\L}",
    "æ": r"{\ae}",
    "œ": r"{\oe}",
}
_ACCENT_NAMES = {mark: name for name, mark in ACCENTS.items()}
_GREEK_WITH_COMMANDS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
_MARKDOWN = re.compile(r"[\\`*$<\[\]~^{@]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>+-]|(?<=^\d)[.)](?= )")
_NOT_PLAIN = re.compile(r"^[-?:,\[\]{}#&*!|>'\"%@`]|: |:$| #")
_NO_STRING = re.compile(r"(?i)true|false|yes|no|on|off|y|n|null|~|=|<<|[-+]?\.?(?:\d[\d_.:eE+-]*|0[xo]\w+|inf|nan)")


def typed(manuscript: Manuscript, source: Source, markup: Markup, container: Container, phrase: str) -> str | None:
    """None where it can't be typed. An item of a YAML or TOML list still needs `quoted`."""
    phrase = unicodedata.normalize("NFC", " ".join(phrase.split()))
    if not (phrase.isprintable() and any(map(str.isalnum, phrase))):
        return None
    text = "".join(_latex(sign, source) for sign in phrase) if markup == "latex" else _MARKDOWN.sub(r"\\\g<0>", phrase)
    return _contained(text, container) if can_write(manuscript, source, text) else None


def can_write(manuscript: Manuscript, source: Source, text: str) -> bool:
    """A file that is pure ASCII so far doesn't show its encoding, but the rest of the manuscript may."""
    if text.isascii():
        return True
    if source.text.isascii() and source.encoding == "utf-8":
        others = {other.encoding for other in manuscript.sources.values() if not other.text.isascii()}
        return "8-bit input" not in manuscript.declarations and all(name.startswith("utf") for name in others)
    return source.can_hold(text)


def _latex(sign: str, source: Source) -> str:
    """A character that the file already has is known to compile; for another, a command is safer."""
    if sign.isascii() or sign in source.text:
        return _LATEX.get(sign, sign)
    parts = unicodedata.normalize("NFD", sign)
    if parts[0].isascii() and parts[1:] in _ACCENT_NAMES:
        return f"\\{_ACCENT_NAMES[parts[1:]]}{{{parts[0]}}}"
    if sign in _GREEK_WITH_COMMANDS:
        name = unicodedata.name(sign).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.capitalize() if sign.isupper() else name}$"
    return _LATEX_LETTERS.get(sign, sign)


def _contained(text: str, container: Container) -> str | None:
    match container:
        case "double":
            return json.dumps(text, ensure_ascii=False)[1:-1]
        case "single":
            return text.replace("'", "''")
        case "literal" if "'" in text:
            return None
        case "plain" if not can_stand_plain(text):
            return None
        case "option" if re.search("[,=]", text):
            return None
    return text


def can_stand_plain(text: str) -> bool:
    """Whether YAML reads this as the same string without quotes."""
    return not (_NOT_PLAIN.search(text) or _NO_STRING.fullmatch(text))


def quoted(text: str, container: Container, like: str) -> str:
    """An item of a YAML or TOML list, in the quotes of the item `like` where those can hold it."""
    if container not in ITEM_LISTS:
        return text
    if like.startswith("'") and (container != "array" or "'" not in text):
        return "'" + text.replace("'", "''") + "'"
    plain = (
        container != "array" and can_stand_plain(text) and not (container == "flow" and re.search(r"[,\[\]{}?:]", text))
    )
    return text if plain and not like.startswith('"') else json.dumps(text, ensure_ascii=False)
