"""Writing a paper's BibTeX entry so that it compiles, runs nothing, and fits the file's encoding."""

import re
from collections.abc import Callable
from itertools import count
from urllib.parse import quote

from anyascii import anyascii

from keywright.library import Paper
from keywright.library.markup import escape_latex, is_symbol, one_line, plain_text

_STYLES = frozenset(
    {
        *("emph", "textit", "textbf", "textsc", "texttt", "textrm", "textsf", "textsl", "textsuperscript"),
        *("textsubscript", "mathrm", "mathbf", "mathit", "mathcal", "ensuremath", "mbox", "em", "it", "bf", "sc"),
        *"bcdHkrtuv",
    }
)
_CONTROL = re.compile(r"\\([A-Za-z]+|.?)")
_MATHS = re.compile(r"(?<!\\)\$[^$]+(?<!\\)\$|\\ensuremath\{[^{}]*\}")
_BARE_SPECIAL = re.compile(rf"({_MATHS.pattern}|\\.)|[&#_^$]")
_BARE_PERCENT = re.compile(r"(\\.)|%")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def citation_key(paper: Paper) -> str:
    """The entry's own, less what LaTeX or Pandoc would choke on."""
    return "-".join(re.findall(r"[A-Za-z0-9]+(?:[-_:./][A-Za-z0-9]+)*", anyascii(paper.key))) or "paper"


def free_key(wanted: str, is_taken: Callable[[str], bool]) -> str:
    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(key for key in keys if not is_taken(key))


def format_entry(paper: Paper, key: str | None = None, can_hold: Callable[[str], bool] = lambda text: True) -> str:
    """Without the abstract. A character that the file can't hold is written as a command, or else transliterated."""
    kind = paper.entry.type if re.fullmatch("[A-Za-z]+", paper.entry.type) else "misc"
    lines = [f"@{kind}{{{key or citation_key(paper)},"]
    for name, field in paper.entry.fields.items():
        if name == "month" and field[:3].lower() in _MONTHS and field.isalpha():
            lines.append(f"  month = {field[:3].lower()},")
        elif name not in ("url", "doi"):
            value = "".join(letter if can_hold(letter) else _spelt_out(letter) for letter in _harmless(field))
            lines.append(f"  {name} = {{{value}}},")
        elif address := (paper.url if name == "url" else quote(paper.doi or "", safe="/:;()<>[]+")):
            lines.append(f"  {name} = {{{address}}},")
    return "\n".join([*lines, "}"])


def _harmless(field: str) -> str:
    """Accents, styles, maths and the braces that protect capitals stay. With any other markup, only the text does."""
    field = one_line(field)
    known = all(name in _STYLES or is_symbol(name) for name in _CONTROL.findall(field))
    # ^^5c is TeX's other way to write a backslash.
    if not known or "^^" in field or not _balanced(field) or re.search(r"</?[a-z:]+>|&#?\w+;", field):
        return escape_latex(plain_text(field))
    field = _BARE_SPECIAL.sub(lambda mark: mark[1] or escape_latex(mark[0]), field)
    return _BARE_PERCENT.sub(lambda mark: mark[1] or r"\%", field)


def _balanced(field: str) -> bool:
    """Both as BibTeX counts braces, which is all of them, and as TeX does, which is the unescaped ones."""
    for text in (field, re.sub(r"\\.", "", field)):
        depth = 0
        for letter in text:
            depth += (letter == "{") - (letter == "}")
            if depth < 0:
                return False
        if depth:
            return False
    return True


def _spelt_out(letter: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    command: str = unicode_to_latex(letter, unknown_char_warning=False)
    # The commands for Cyrillic letters are undefined unless the document loads a font for them.
    if command.isascii() and "cyr" not in command.lower():
        return command if command.startswith("{") or "\\" not in command else f"{{{command}}}"
    return escape_latex(anyascii(letter))
