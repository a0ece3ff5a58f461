"""A Markdown manuscript, from its root."""

import re
from pathlib import Path

from keywright.manuscript.files import MARKDOWN_SUFFIXES, Sources
from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.markdown.blocks import Block, Blocks, read_blocks
from keywright.manuscript.markdown.books import books_opened_by_root
from keywright.manuscript.markdown.header import Header, read_header
from keywright.manuscript.markdown.metadata import keyed, read_keywords, read_title_and_authors
from keywright.manuscript.markdown.values import Scalar, Table, Value, strings
from keywright.manuscript.memo import PerFile
from keywright.manuscript.model import Manuscript, Passage, Source, Span
from keywright.manuscript.reading.assembly import assemble
from keywright.manuscript.reading.draft import Draft, Part, Rank
from keywright.manuscript.reading.labels import ABSTRACT, INTRODUCTION, SUMMARY, bare_heading
from keywright.manuscript.reading.pieces import Origin, Piece, name_text

_ABSTRACT_KEY = re.compile(r"(?:(?P<before>[a-z]+)[-_])?(?:abstract|аннотация)(?:[-_](?P<after>[a-z]+))?")
_INCLUDE = re.compile(
    r"""\{\{<\s*include\s+["']?(?P<quarto>[^"'>]+)|(?::+\s*)?\{include\}[ ]*(?P<myst>[^\r\n]+)"""
    r"""|\{r\b[^\r\n]*?\bchild\s*=\s*(?P<knitr>c\([^()]*|["'][^"']+)"""
    r"""|\{r\b.*+(?:\s*#\|.*+)*?\s*#\| *child:(?P<options>.+)"""
)
_CHILD = re.compile(r"""(?i)[^\s"'(\[,][^"'(\[,]*\.[rq]?md\b""")
_ABSTRACT_FENCE = re.compile(r"""\+\+\+.*["']part["']\s*:\s*["']abstract|:::+\s*\{?\s*[.#]?abstract\b""")
_YAML_COMMENT = re.compile(r"(?<!\S)#+([^\r\n]*)")
_PANDOC_TITLE = re.compile(r"\ufeff?% +([^\r\n]+)(?:(?:\r\n?|\n)%[^\r\n]*){0,2}")


@PerFile
def _parse(path: Path, text: str) -> tuple[Header | None, Blocks]:
    origin = Origin(path, text, "markdown")
    header = read_header(Source(path, text))
    title_block = _PANDOC_TITLE.match(text)
    blocks = read_blocks(origin, text, header.body_start if header else title_block.end() if title_block else 0)
    return header, blocks


def read_markdown(sources: Sources) -> Manuscript:
    draft = Draft(sources)
    reader = _Reader(draft)
    source = sources.read[sources.root]
    header, blocks = _parse(source.path, source.text)
    if header:
        draft.landmarks["front matter"] = header.span
        reader.read_metadata(source, header.table)
        reader.read_comments(source, header.span)
    elif title := _PANDOC_TITLE.match(source.text):
        draft.add_title([Piece(title[1], Origin(source.path, source.text, "markdown"), *title.span(1))])
    books = list(books_opened_by_root(sources, strings(header.table.get("metadata-files")) if header else ()))
    for book in books:
        reader.read_comments(book.source, Span(book.source.path, 0, len(book.source.text)))
        for table in book.tables:
            reader.read_metadata(book.source, table)
    reader.add_blocks(blocks, source.path, may_hold_title=not draft.titles)
    for chapter in (chapter for book in books for chapter in book.chapters):
        reader.include(chapter.text, sources.root.parent, chapter.span)
    return assemble(draft, "markdown", "[@]")


def read_chapter(draft: Draft, source: Source) -> None:
    """The source of a chapter that a LaTeX root expects as `.tex`."""
    _Reader(draft).add_blocks(_parse(source.path, source.text)[1], source.path)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.depth = 0
        self.interrupted: Part | None = None
        """While a fenced abstract is open, the part that it interrupts."""

    def read_metadata(self, source: Source, table: Table) -> None:
        """Gives the manuscript what it doesn't have yet."""
        draft = self.draft
        draft.declarations.update(table.entries)
        for output in (table.get("format"), table.get("output")):
            draft.declarations.update(output.entries if isinstance(output, Table) else strings(output))
        draft.document_class = draft.document_class or next(iter(strings(table.get("documentclass"))), None)
        read_title_and_authors(draft, table)
        if not draft.lists:
            read_keywords(draft, source, table)
        if not any(part.is_abstract for part in draft.parts):
            for key, _ in keyed(table, _ABSTRACT_KEY):
                self._add_abstract(table.entries[key])
            self._add_abstract(table.table("parts").get("abstract"))
        for name in strings(table.get("bibliography")):
            draft.add_bibliography(source.path.parent, name)

    def read_comments(self, source: Source, span: Span) -> None:
        for comment in _YAML_COMMENT.finditer(source.text, span.start, span.end):
            self.draft.add_comment(comment[1], Span(source.path, *comment.span()))

    def _add_abstract(self, value: Value | None) -> None:
        if isinstance(value, Scalar):
            interrupted = self.draft.begin_abstract()
            self.add_blocks(read_blocks(value, value.value), value.path)
            self.draft.end_abstract(interrupted)

    def add_blocks(self, found: Blocks, path: Path, may_hold_title: bool = False) -> None:
        for keys, style in found.citations:
            self.draft.add_citation(keys, style)
        title = _title_heading(found.blocks) if may_hold_title else None
        for block in found.blocks:
            if block is title:
                self.draft.add_title(block.pieces, Rank.HAND_SET)
            elif block.kind == "paragraph":
                self.draft.add_paragraph(block.pieces)
            elif block.kind == "heading":
                self.draft.add_heading(block.pieces, block.level)
            elif block.kind == "comment":
                self.draft.add_comment(block.pieces[0].text, block.pieces[0].span)
            else:
                self._directive(block.pieces[0], path)
        self._close_abstract()

    def _directive(self, directive: Piece, path: Path) -> None:
        if include := _INCLUDE.match(directive.text):
            written = include[include.lastgroup or 0].strip()
            for name in [written] if include.lastgroup in ("quarto", "myst") else _CHILD.findall(written[:2000]):
                self.include(name, path.parent, directive.span)
        elif directive.text.startswith(("+++", ":::")):
            self._close_abstract()
            if _ABSTRACT_FENCE.match(directive.text):
                self.interrupted = self.draft.begin_abstract()

    def _close_abstract(self) -> None:
        if self.interrupted:
            self.draft.end_abstract(self.interrupted)
            self.interrupted = None

    def include(self, name: str, folder: Path, command: Span) -> None:
        """A file counts once, which also ends cycles."""
        sources = self.draft.sources
        path = sources.find([folder, sources.root.parent], [name.lstrip("/"), f"{name}.md"], MARKDOWN_SUFFIXES)
        if path is None and Path(name).suffix.lower() in MARKDOWN_SUFFIXES:
            self.draft.missing.append(Passage(name, command))
        if path is None or path in sources.read or (source := sources.open(path)) is None:
            return
        if self.depth >= MAX_NESTING:
            raise LimitError(sources.root, MAX_NESTING, "levels of nesting")
        header, blocks = _parse(path, source.text)
        if header:
            self.read_comments(source, header.span)
        chapter = _Reader(self.draft)
        chapter.depth = self.depth + 1
        chapter.add_blocks(blocks, path)


def _title_heading(blocks: list[Block]) -> Block | None:
    """Without front matter, a first-level heading that opens the file is its title."""
    first = next((block for block in blocks if block.kind in ("heading", "paragraph")), None)
    if first is None or first.level != 1:
        return None
    text = bare_heading(name_text(first.pieces))
    return None if any(usual.fullmatch(text) for usual in (ABSTRACT, SUMMARY, INTRODUCTION)) else first
