"""TeX's names for characters, which Markdown's maths uses too."""

import unicodedata
from functools import cache

WIDE_SPACE = "\u2003"
ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
}
_OWN = {
    **{name: name for name in ("%", "_", "TeX", "LaTeX", "BibTeX", "XeTeX", "XeLaTeX", "LuaTeX", "LuaLaTeX", "pdfTeX")},
    **dict.fromkeys(("-", "/", "@", "!", "today"), ""),
    **dict.fromkeys(("\n", "\t", ">", "space", "enspace", "thinspace", "nobreakspace", "hfill", "hfil"), " "),
    **dict.fromkeys(("quad", "qquad"), WIDE_SPACE),
    **dict.fromkeys(("textemdash", "cyrdash"), "—"),
    **dict.fromkeys(("hyp", "nobreakhyphen"), "-"),
    **dict.fromkeys(("textbullet", "textperiodcentered"), "·"),
    "LaTeXe": "LaTeX2e",
    "slash": "/",
    "textunderscore": "_",
    "textasciicircum": "^",
    "textbar": "|",
    "textless": "<",
    "textgreater": ">",
    "No": "№",
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    "etc": "etc.",
}


@cache
def symbols() -> dict[str, str]:
    """What each command without arguments prints."""
    from pylatexenc.latex2text import get_default_latex_context_db

    known = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    return {name: text for name, text in known.items() if isinstance(text, str) and "%" not in text} | _OWN


def accented(letters: str, accent: str) -> str:
    base = letters[:1].replace("ı", "i").replace("ȷ", "j")
    return unicodedata.normalize("NFC", base + ACCENTS[accent]) + letters[1:] if base else ""
