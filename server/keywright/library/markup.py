"""Between a BibTeX field and plain text."""

import html
import re
import unicodedata
from functools import lru_cache

# One command, with the letter that it accents. A library has millions of them but only hundreds that differ, so
# each is converted once: a LaTeX parser over every field would take minutes.
_COMMAND = re.compile(
    r"""\\ (?: (?: [`'^"~=.] \s* | [bcdHkrtuv] (?:\s+|(?=[{\\])) ) (?: \{ \\?\w \} | \\[ij]\b | \w )
             | [A-Za-z]+ | . )""",
    re.VERBOSE,
)
_HTML_TAG = re.compile(r"</?(?:(p|br|div|jats:(?:p|title|sec))|i|b|em|strong|su[bp]|span|scp|jats:\w+)(?:\s[^<>]*)?/?>")
_ENTITY = re.compile(r"&#?\w+;")
_GROUPING = re.compile(r"[{}$]")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
# What a command printed must outlast the removal of the same characters as markup.
_PROTECT = str.maketrans("{}$~", "\ue000\ue001\ue002\ue003")
_PROTECTED = re.compile("[\ue000-\ue003]")
_LIGATURES = (("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " "))
# Where pylatexenc prints nothing, or more than the text.
_SPELLINGS = {
    **{rf"\{logo}": logo for logo in ("TeX", "LaTeX", "BibTeX")},
    **dict.fromkeys((r"\url", r"\href", r"\frac", r"\cite", r"\citep", r"\citet", r"\par"), " "),
    r"\sqrt": "√",
    r"\textless": "<",
    r"\textgreater": ">",
    r"\textbar": "|",
    r"\textquotedbl": '"',
    r"\textunderscore": "_",
    r"\textbraceleft": "\ue000",
    r"\textbraceright": "\ue001",
    r"\textasciicircum": "^",
}
_ESCAPES = str.maketrans(
    {
        **{special: f"\\{special}" for special in "&%$#_"},
        # BibTeX counts braces even when they are escaped.
        "{": r"{\textbraceleft}",
        "}": r"{\textbraceright}",
        "\\": r"{\textbackslash}",
        "~": r"{\textasciitilde}",
        "^": r"{\textasciicircum}",
    }
)


def escape_latex(text: str) -> str:
    return text.translate(_ESCAPES)


def plain_text(field: str) -> str:
    """One line without LaTeX, publishers' HTML or control characters."""
    text = _GROUPING.sub("", _COMMAND.sub(lambda command: _printed(command[0]), field))
    for typed, printed in _LIGATURES:
        text = text.replace(typed, printed)
    text = _PROTECTED.sub(lambda mark: "{}$~"[ord(mark[0]) - 0xE000], text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _HTML_TAG.sub(lambda tag: " " if tag[1] else "", text)
    return one_line(text)


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def is_symbol(name: str) -> bool:
    """Whether the command of this name is an accent or prints a character, and does nothing else."""
    if not name.isalpha():
        return bool(name) and name in "`'^\"~=.&%$#_{}-, "
    return len(_printed(f"\\{name}").strip()) == 1 or name in ("TeX", "LaTeX")


@lru_cache(maxsize=10_000)
def _printed(command: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    if command in _SPELLINGS:
        return _SPELLINGS[command]
    # The empty groups stand in for the arguments of \emph and its like, which stay in the text.
    printed: str = LatexNodes2Text().latex_to_text(command + "{}{}")
    return ("" if "%s" in printed else printed).translate(_PROTECT)
