"""Turns of phrase that messages share."""

from collections.abc import Sequence

_LONGEST_QUOTE = 200


def quoted(text: str) -> str:
    """In quotes and on one line, cut short if it is far longer than any keyword or title."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[:_LONGEST_QUOTE].rstrip()}…"'


def listed(texts: Sequence[str], conjunction: str) -> str:
    """Each text in quotes: "a", "b" or "c"."""
    *others, last = map(quoted, texts)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def advice(phrases: Sequence[str]) -> list[str]:
    """A line that offers these phrases, if there are any."""
    return [f"Try {listed(phrases, 'or')}."] if phrases else []


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
