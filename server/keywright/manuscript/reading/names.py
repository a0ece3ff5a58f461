"""Authors' names, out of a line that may also hold their addresses."""

import re

_BETWEEN = re.compile(r"[,;&]|\band\b|\bи\b|\s{3,}")
_BEFORE_INITIALS = re.compile(r",(?=(?:\s*[^\W\d]\.)+\s*(?:[,;]|$))")
_MARKS = re.compile(r"\([^()]*\)|[\d*†‡§]")
_NO_PERSON = re.compile(
    r"@|univers|institut|department|laborator|school|college|cent(?:er|re)|research|anonym|submission|университет|институт",
    re.IGNORECASE,
)


def split_names(line: str) -> list[str]:
    names = (" ".join(name.split()) for name in _BETWEEN.split(_BEFORE_INITIALS.sub("", _MARKS.sub("", line))))
    return [name for name in names if _is_person(name)]


def _is_person(name: str) -> bool:
    words = re.findall(r"[^\s.]+", name)
    return 2 <= len(words) <= 6 and max(map(len, words)) > 1 and not _NO_PERSON.search(name)
