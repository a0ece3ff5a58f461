"""Cutting an abstract into sentences."""

import re

MOST_SENTENCES = 20
SENTENCE_TOKENS = 96

_END = re.compile(r"(?<=[.!?])(?<!\b[A-ZА-Я]\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\bal\.)(?<!\bvs\.)\s+(?=[\"“«(]?[A-ZА-ЯЁ])")
_FEWEST_WORDS = 4


def sentences(text: str) -> list[str]:
    """The first ones, without fragments too short to say anything."""
    whole = [sentence for sentence in _END.split(text) if len(sentence.split()) >= _FEWEST_WORDS]
    return whole[:MOST_SENTENCES] or [text]
