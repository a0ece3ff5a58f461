"""Papers with their keywords, from JSON Lines or BibTeX."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np

from keywright.errors import KeywrightError
from keywright.language import detect_language, words
from keywright.library.bibtex import Broken, read_entries
from keywright.library.markup import plain_text
from keywright.manuscript import read_source
from keywright.phrases.keys import Keys, phrase_key
from keywright.phrases.prose import Prose, paragraph_block
from keywright.phrases.word import phrase_stems
from keywright.training.json_lines import numbered_lines

Record = Mapping[str, Any]


@dataclass(frozen=True)
class Paper:
    prose: Prose
    keywords: tuple[str, ...]
    own_keywords: tuple[str, ...]
    """Those that the authors chose, where readers or indexers added others."""
    english_keywords: tuple[str, ...]
    """The second list of a bilingual paper."""
    field: str
    corpus: str

    @cached_property
    def gold(self) -> Keys:
        keys = {phrase_key(phrase_stems(keyword, self.prose.language)) for keyword in self.keywords}
        return np.array(sorted(keys), dtype=np.uint64)


def read_papers(
    paths: Iterable[Path], split: str, language: str | None = None, hold_out: Iterable[Path] = ()
) -> list[Paper]:
    """The papers of one split, each title once. A record that names no split serves to train or to test.

    The training split has no title that another split has, here or in the files of `hold_out`.
    """
    records = [(path, record) for path in paths for record in _records(path)]
    held_out = {_title(record) for _, record in records if record.get("split", split) != split}
    held_out |= {_title(record) for path in hold_out for record in _records(path)}
    held_out.discard("")
    papers: dict[str, Paper] = {}
    for path, record in records:
        title = _title(record)
        if record.get("split", "train" if split == "validation" else split) == split and not (
            split == "train" and title in held_out
        ):
            paper = _paper(record, path, language)
            if paper.keywords and paper.prose.blocks:
                papers.setdefault(title or paper.prose.blocks[0].text, paper)
    return _in_main_language(list(papers.values()))


def _in_main_language(papers: list[Paper]) -> list[Paper]:
    """A model is for one language, and a bibliography usually has strays."""
    language = mode(paper.prose.language for paper in papers) if papers else None
    return [paper for paper in papers if paper.prose.language == language]


def _title(record: Record) -> str:
    return "".join(words(str(record.get("title") or "")))


def _paper(record: Record, path: Path, language: str | None) -> Paper:
    title, abstract, body, translation = (
        str(record.get(name) or "") for name in ("title", "abstract", "body", "abstract_en")
    )
    language = language or record.get("language") or detect_language(f"{title} {abstract} {body}")
    paragraphs = [paragraph_block(" ".join(text.split())) for text in re.split(r"\n\s*\n", body)]
    keywords = _keywords(record.get("keywords"))
    return Paper(
        Prose.from_parts(language, title, [abstract], paragraphs, [translation]),
        keywords,
        _keywords(record.get("author_keywords")) or keywords,
        _keywords(record.get("keywords_en")),
        str(record.get("field", "")).partition(",")[0],
        path.name.partition(".")[0],
    )


def _keywords(value: str | Sequence[str] | None) -> tuple[str, ...]:
    items = value.split(";" if ";" in value else ",") if isinstance(value, str) else value or ()
    return tuple(str(item).strip() for item in items if words(str(item)))


def _records(path: Path) -> Iterator[Record]:
    return _bibtex_records(path) if ".bib" in path.suffixes else _json_records(path)


def _bibtex_records(path: Path) -> Iterator[Record]:
    for entry in read_entries(read_source(path).text.splitlines(keepends=True)):
        if not isinstance(entry, Broken):
            yield {name: plain_text(entry.fields.get(name, "")) for name in ("title", "abstract", "keywords")}


def _json_records(path: Path) -> Iterator[Record]:
    for number, line in numbered_lines(path):
        try:
            yield dict(json.loads(line))
        except (ValueError, TypeError) as error:
            raise KeywrightError(f"{path}, line {number}: not a JSON object ({error})") from error
