"""Finding a list's own separator, since the others occur inside its keywords."""

import re
from collections.abc import Sequence

from keywright.manuscript.reading.letters import WRAPPERS
from keywright.manuscript.reading.pieces import BREAK, SEPARATOR
from keywright.manuscript.reading.symbols import WIDE_SPACE

_BLANK = f"\\s{WRAPPERS}{BREAK}"
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d+[-,′']|\d{3}\b))(?:\s+(?:and|&)(?=\s[^,]*$))?|[，、،]")
_SEMICOLON = re.compile("[;；]")
_DASH = re.compile(rf"(?<=[{_BLANK}])(?:-{{2,3}}|[–—])(?=[{_BLANK}]|$)")
# The strongest first: a list's keywords may hold any separator that is weaker than its own.
_SEPARATORS = (
    re.compile(f"[{SEPARATOR}·•∙]"),
    _SEMICOLON,
    _DASH,
    _COMMA,
    re.compile("---|—"),
    re.compile(r"\||(?<=\s)[/-](?=\s)"),
    re.compile(rf"(?<=\w\w)(?<!\bSt|\bvs)\.(?=[{_BLANK}])"),
    re.compile(BREAK),
    re.compile(rf"(?<=[^{_BLANK}]) ?{WIDE_SPACE}"),
)
_RUN_OF_COMMAS = re.compile(",[^,;]*,")
_BRACKETED = re.compile(rf"\([^(){SEPARATOR}]*\)")


def find_separators(mask: str) -> list[re.Match[str]]:
    """Every occurrence of the list's own separator."""
    mask = _BRACKETED.sub(lambda bracketed: "x" * len(bracketed[0]), mask)
    commas = list(_COMMA.finditer(mask))
    for pattern in _SEPARATORS:
        found = list(pattern.finditer(mask))
        if pattern is _SEMICOLON and 0 < len(found) < len(commas) and _RUN_OF_COMMAS.search(mask):
            return sorted(found + commas, key=re.Match.start)
        if found and not (pattern is _DASH and len(found) < len(commas)):
            return found
    return []


def would_split(phrase: str, separator: str, others: Sequence[str]) -> bool:
    """Whether a list of the others and this phrase would be cut inside it, or at other places because of it."""
    own = re.sub(r"\\(?:and|sep|item)|\$.*\$|\n\s*[-*+] ", SEPARATOR, separator).replace("\\\\", BREAK)
    cuts = ([found.span() for found in find_separators(own.join([*others, last]))] for last in (phrase, "word"))
    return next(cuts) != next(cuts)
