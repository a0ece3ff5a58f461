"""Edits on plain text that leave no stray spaces, blank lines or run-together commands."""

import re
from collections.abc import Iterable, Sequence

from keywright.manuscript.model import Edit, Source, Span
from keywright.manuscript.positions import LINE_END, line_end, line_start, newline_of

_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_CLOSES_EMPHASIS = re.compile(r"[*_]++(?![^\s.,;])")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits are to one file, don't overlap, and all refer to the text as it is now."""
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        parts += [text[done : edit.span.start], edit.text]
        done = edit.span.end
    return "".join([*parts, text[done:]])


def write(source: Source, start: int, end: int, text: str) -> Edit:
    """An edit with the file's own line ends."""
    following = text or source.text[end : end + 1]
    if following[:1].isalpha() and _ENDS_IN_COMMAND.search(source.text, max(start - 40, 0), start):
        text = " " + text
    return Edit(Span(source.path, start, end), LINE_END.sub(newline_of(source.text), text))


def erase(source: Source, spans: Iterable[Span]) -> tuple[Edit, ...]:
    text = source.text
    runs: list[tuple[int, int]] = []
    for start, end in sorted((span.start, span.end) for span in spans):
        if runs and not text[runs[-1][1] : start].strip():
            start = runs.pop()[0]
        runs.append((start, end))
    return tuple(write(source, start, end, "") for start, end in _apart([_with_spaces(text, *run) for run in runs]))


def _with_spaces(text: str, start: int, end: int) -> tuple[int, int]:
    """A line that would be left blank goes whole, since a blank line ends a paragraph."""
    first, last = line_start(text, start), line_end(text, end)
    before, after = text[first:start], text[end:last]
    if not (before + after).strip():
        ending = LINE_END.match(text, last)
        return first, ending.end() if ending else last
    spaces_before, spaces_after = len(before) - len(before.rstrip()), len(after) - len(after.lstrip())
    if (not after.strip() or _CLOSES_EMPHASIS.match(after)) and not before.rstrip().endswith("\\"):
        return start - spaces_before, end
    if spaces_before or not before or before.endswith(("{", "[", '"', "'", "*", "_")):
        return start, end + spaces_after
    return start, end


def _apart(runs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    ends = [0, *(end for _, end in runs)]
    return [(max(start, previous), end) for (start, end), previous in zip(runs, ends, strict=False)]
