"""Authors' names, out of a line that may also hold their addresses."""

import re

_BETWEEN = re.compile(r"[,;&]|\band\b|\bи\b|\s{3,}")
_MARKS = re.compile(r"\([^()]*\)|[\d*†‡§]")
_NO_PERSON = re.compile(
    r"@|univers|institut|department|laborator|school|college|cent(?:er|re)|research|anonym|submission|университет|институт",
    re.IGNORECASE,
)


def split_names(line: str) -> list[str]:
    names = (" ".join(name.split()) for name in _BETWEEN.split(_MARKS.sub("", line)))
    return [name for name in names if 2 <= len(re.findall(r"[^\s.]+", name)) <= 6 and not _NO_PERSON.search(name)]
