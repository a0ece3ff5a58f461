"""What a LaTeX file says of its own place in a manuscript."""

import re
from contextlib import suppress
from pathlib import Path

from keywright.manuscript.latex.parser import Command, parse
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.limits import LimitError

_MAGIC_COMMENT = re.compile(r'%[ ]*(?:![ ]?TEX[ ]+root[ ]*=|TeX-master:)[ ]*"?([^"\r\n]+)', re.IGNORECASE)
_SUBFILE = re.compile(r"\\documentclass\[([^\[\]]+)\]\{subfiles\}")
_NEAR_AN_END = 2_000


def named_roots(text: str) -> list[str]:
    """By the magic comments of TeX editors and of AUCTeX, and by the class of a subfile."""
    ends = f"{text[:_NEAR_AN_END]}\n{text[_NEAR_AN_END:][-_NEAR_AN_END:]}"
    names = (name.strip() for pattern in (_MAGIC_COMMENT, _SUBFILE) for name in pattern.findall(ends))
    return list(filter(str.isprintable, names))


def root_marks(path: Path, text: str) -> int:
    r"""How many of `\documentclass` and `\begin{document}` a file has. A root may leave one to another file."""
    if "\\document" not in text and "{document}" not in text:
        return 0
    with suppress(LimitError):
        stream = Stream(parse(path, text).nodes)
        marks = set()
        while node := stream.take():
            if type(node) is Command and node.name in ("documentclass", "documentstyle"):
                stream.options()
                if (name := stream.group()) and source_text(name.children) in ("subfiles", "standalone"):
                    return 0
                marks.add("class")
            elif type(node) is Command and node.environment == "document":
                return len(marks) + 1
        return len(marks)
    return 2  # Reading it as a root reports the limit.
