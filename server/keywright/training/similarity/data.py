"""What the similarity model learns from: a library's papers, and any files given beside it."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from keywright.errors import KeywrightError
from keywright.library.generation import Library
from keywright.related.copies import FEWEST_WORDS
from keywright.related.text import Text
from keywright.training.json_lines import numbered_lines

_Item = TypeVar("_Item")

REWORDINGS = Path(__file__).with_name("rewordings.jsonl")
"""Model-written rewordings and Russian retellings of Anthology abstracts (CC BY 4.0), each with its source's id."""


@dataclass(frozen=True)
class Article:
    id: str
    row: int
    year: int
    text: Text


@dataclass(frozen=True)
class Citing:
    id: str
    cites: tuple[str, ...]
    split: str


@dataclass(frozen=True)
class Pair:
    one: Text
    other: Text
    grade: float


def read_articles(library: Library) -> list[Article]:
    """The English papers that have an abstract."""
    articles = []
    for row in range(library.manifest.papers):
        (paper,) = library.papers([row])
        text = Text.of_paper(paper, library.manifest)
        if len(text.abstract.split()) >= FEWEST_WORDS and not text.russian:
            articles.append(Article(paper.id, row, paper.year or 0, text))
    return articles


def read_citations(path: Path) -> list[Citing]:
    return _read(path, lambda record: Citing(record["id"], tuple(record["cites"]), record.get("split", "train")))


def read_abstracts(paths: Iterable[Path]) -> list[Text]:
    """Only those for training, where a file has splits."""
    records = (found for path in paths for found in _read(path, lambda record: (_text(record), record.get("split"))))
    return [text for text, split in records if split in (None, "train") and len(text.abstract.split()) >= FEWEST_WORDS]


def read_rewordings() -> list[tuple[str, Text]]:
    return _read(REWORDINGS, lambda record: (record["source_id"], _text(record)))


def read_benchmark(path: Path) -> list[Pair]:
    """Only the test pairs, where it has splits."""

    def pair(record: dict[str, Any]) -> Pair | None:
        one, other = (Text.of_draft(record.get(f"{side}_title", ""), record[side]) for side in "ab")
        graded = Pair(one, other, float(record["score"]))
        return graded if record.get("split", "test") == "test" else None

    return [found for found in _read(path, pair) if found]


def _text(record: dict[str, Any]) -> Text:
    return Text.of_draft(record.get("title") or "", record["abstract"] or "")


def _read(path: Path, convert: Callable[[dict[str, Any]], _Item]) -> list[_Item]:
    items = []
    for number, line in numbered_lines(path):
        try:
            items.append(convert(json.loads(line)))
        except KeyError as error:
            raise KeywrightError(f"{path}, line {number}: the field {error} is missing") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise KeywrightError(f"{path}, line {number}: {error}") from error
    return items
