"""Saying why a keyword has its score, in facts that the author can check."""

from collections.abc import Sequence

from keywright.phrases.prose import Block, Zone

_FAR = 0.25
"""A cosine below which two texts have no subject in common."""


def praise(mentions: Sequence[Block]) -> str:
    if not mentions:
        return "not spelled out, but it fits the subject"
    prominent = [block.section for block in mentions if block.zone <= Zone.ABSTRACT]
    if len(mentions) == 1 and prominent:
        return f"mentioned in {prominent[0]}"
    return f"mentioned {_times(len(mentions))}" + (f", first in {prominent[0]}" if prominent else "")


def fault(mentions: Sequence[Block], closest: float, generic: bool) -> str:
    """`closest` is the keyword's highest cosine with any passage."""
    if generic:
        return "too general to tell this paper from others"
    if not mentions:
        distance = "far from every part of the text" if closest < _FAR else "only loosely related to the text"
        return f"never mentioned, and {distance}"
    [section, *others] = dict.fromkeys(block.section for block in mentions)
    if section and not others:
        return f"mentioned {_times(len(mentions))}, only in {section}"
    return f"mentioned {_times(len(mentions))}, but not close to the text's main subjects"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
