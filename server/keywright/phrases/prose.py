"""The plain text that keywords are judged by, whether it comes from a manuscript or from a training corpus."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

from keywright.language import detect_language
from keywright.manuscript import Manuscript

_LONGEST_HEADING = 80


class Zone(IntEnum):
    TITLE = 0
    ABSTRACT = 1
    HEADING = 2
    BODY = 3
    TRANSLATION = 4
    """An abstract in another language: it mentions keywords, but suggests none."""


class Block(NamedTuple):
    text: str
    zone: Zone
    section: str


@dataclass(frozen=True)
class Prose:
    language: str
    blocks: tuple[Block, ...]

    @classmethod
    def of(cls, manuscript: Manuscript, language: str | None = None) -> Self:
        title = manuscript.title.text if manuscript.title else ""
        abstracts = [abstract.text for abstract in manuscript.abstracts]
        body = []
        top_level = min((section.level for section in manuscript.sections if section.heading), default=0)
        chapter = ""
        for section in manuscript.sections:
            if section.level <= top_level or not chapter:
                chapter = section.heading
            body.append(Block(section.heading, Zone.HEADING, chapter))
            body += [paragraph_block(paragraph.text, chapter) for paragraph in section.paragraphs]
        language = language or detect_language(" ".join([title, *abstracts, *(block.text for block in body)]))
        native = [text for text in abstracts if len(abstracts) + len(body) == 1 or detect_language(text) == language]
        return cls.from_parts(language, title, native, body, [text for text in abstracts if text not in native])

    @classmethod
    def from_parts(
        cls, language: str, title: str, abstracts: list[str], body: list[Block], translations: list[str]
    ) -> Self:
        blocks = [
            Block(title, Zone.TITLE, "the title"),
            Block(" ".join(abstracts), Zone.ABSTRACT, "the abstract"),
            *body,
            Block(" ".join(translations), Zone.TRANSLATION, "the abstract"),
        ]
        return cls(language, tuple(block for block in blocks if block.text.strip()))

    def text(self, *zones: Zone) -> str:
        return " ".join(block.text for block in self.blocks if block.zone in zones)


def paragraph_block(text: str, section: str = "") -> Block:
    """A short line with no stop is a heading, even where no markup says so."""
    is_heading = len(text) < _LONGEST_HEADING and text[-1:].isalpha()
    return Block(text, Zone.HEADING if is_heading else Zone.BODY, section)
