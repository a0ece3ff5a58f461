"""Putting a Russian term in the nominative: "нейронных сетей" gives "нейронные сети"."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from keywright.language import is_cyrillic
from keywright.morphology import Parse, parses

Words = tuple[str, ...]

_NAME_PARTS = {"Name", "Patr", "Surn"}
_PLURAL_SHARE = 0.75
"""Authors list a term in the singular unless the text mostly has it in the plural."""


def nominative(mentions: Counter[Words], head: int) -> Words | None:
    """The dictionary form of a term, from its mentions and the place of its main noun; None if that is no noun."""
    [(commonest, _)] = mentions.most_common(1)
    head += _is_modifier(commonest, head)
    readings = {words: _readings(words, head) for words in mentions}
    if not any(readings.values()):
        return None if is_cyrillic(" ".join(commonest[: head + 1])) and commonest[head].islower() else commonest
    # "Сети" may be either number, and has no say; "сетей" has.
    votes: Counter[str] = Counter()
    for words, count in mentions.items():
        if len(numbers := {reading.tag.number for reading in readings[words]}) == 1:
            votes[numbers.pop()] += count
    number = "plur" if votes["plur"] > _PLURAL_SHARE * votes.total() else "sing"

    def trust(choice: tuple[Words, Parse]) -> tuple[bool, bool, float]:
        words, reading = choice
        return reading.tag.number == number, reading.is_known, mentions[words] * reading.score

    words, noun = max(((words, reading) for words in mentions for reading in readings[words]), key=trust)
    return _inflect(words, head, noun)


def _is_modifier(words: Words, place: int) -> bool:
    """Whether what passed for the noun is an adjective of the next word, as in "рабочего места"."""
    following = _readings(words, place + 1) if place + 1 < len(words) else []
    return any(_agreeing(words[place], noun) for noun in following)


@lru_cache(maxsize=5_000)
def _readings(words: Words, head: int) -> list[Parse]:
    """The readings of the main noun that the adjectives before it agree with."""
    if not is_cyrillic(words[head]):
        return []
    nouns = [reading for reading in parses(words[head]) if reading.tag.POS == "NOUN" and reading.tag.number]
    agreeing = [noun for noun in nouns if head and _agreeing(words[head - 1], noun)]
    return agreeing or nouns


def _agreeing(word: str, noun: Parse) -> Parse | None:
    for reading in parses(word):
        tag = reading.tag
        same_form = (tag.case, tag.number) == (noun.tag.case, noun.tag.number)
        if tag.POS in ("ADJF", "PRTF") and same_form and (tag.gender is None or tag.gender == noun.tag.gender):
            return reading
    return None


def _inflect(words: Words, head: int, noun: Parse) -> Words:
    form = {"nomn", noun.tag.number}
    gender = {noun.tag.gender} if noun.tag.number == "sing" and noun.tag.gender else set()
    inflected = list(words)
    for place, word in enumerate(words[:head]):
        adjectives = (reading for reading in parses(word) if reading.tag.POS in ("ADJF", "PRTF"))
        inflected[place] = _respell(word, _agreeing(word, noun) or next(adjectives, None), form | gender)
    if not words[head].isupper():
        inflected[head] = _respell(words[head], noun, form)
    # What follows the noun keeps its case, except for the rest of a person's name.
    if words[head].istitle() and any("Name" in reading.tag for reading in parses(words[head])):
        for place, word in _capitalised(words, head + 1):
            names = (reading for reading in parses(word) if _NAME_PARTS & reading.tag.grammemes)
            inflected[place] = _respell(word, next((n for n in names if n.tag.gender == noun.tag.gender), None), form)
    return tuple(inflected)


def _capitalised(words: Sequence[str], start: int) -> list[tuple[int, str]]:
    return [(place, word) for place, word in enumerate(words) if place >= start and word.istitle()]


def _respell(word: str, reading: Parse | None, form: set[str]) -> str:
    """Inflect a word, keeping the author's capitals and the author's choice of "е" or "ё"."""
    target = reading.inflect(form) if reading and not form <= reading.tag.grammemes else None
    if target is None:
        return word
    spelling: str = target.word if "ё" in word else target.word.replace("ё", "е")
    return "".join(
        new.upper() if old.isupper() else new for new, old in zip(spelling, word.ljust(len(spelling)), strict=False)
    )
