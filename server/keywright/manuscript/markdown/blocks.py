"""Markdown text as a flat series of headings, paragraphs and directives."""

import html
import re
from dataclasses import dataclass, field
from typing import Any, Literal

import pyromark

from keywright.manuscript.markdown.extensions import FILLER, cited_keys, mask
from keywright.manuscript.reading.maths import render_maths
from keywright.manuscript.reading.pieces import (
    BREAK,
    CLOSE,
    CODE,
    GAP,
    MATHS,
    OPEN,
    SEPARATOR,
    SYMBOL,
    Origin,
    Piece,
    nesting,
)
from keywright.manuscript.reading.symbols import symbols

_OPTIONS = (
    pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
_WRAPPERS = frozenset({"Emphasis", "Strong", "Link"})
_UNREAD = frozenset({"CodeBlock", "Table", "HtmlBlock", "Strikethrough"})
_HTML_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->", re.DOTALL)
_HTML_TAG = re.compile(r"<(?P<closing>/?)(?P<name>\w+)")
_BULLET = re.compile(r"\s*(\S+)")
_TABLE_RULE = re.compile(r"[+|] ?[-=:]{3}|--- +---")
_PRINTING_COMMANDS = frozenset({"emph", "textit", "textbf", "textsc", "texttt", "textrm", "text", "mbox", "underline"})


@dataclass(slots=True)
class Block:
    kind: Literal["paragraph", "heading", "directive", "comment"]
    pieces: list[Piece]
    level: int = 0


@dataclass
class Blocks:
    blocks: list[Block] = field(default_factory=list)
    citations: list[tuple[list[str], str | None]] = field(default_factory=list)
    """The keys and the style of each."""


def read_blocks(origin: Origin, text: str, start: int = 0) -> Blocks:
    return _BlockReader(origin, text, start).read()


def _tagged(variant: Any) -> tuple[str, Any]:
    """The parser gives a variant with data as a dictionary of one entry, and one without as its name."""
    return next(iter(variant.items())) if isinstance(variant, dict) else (variant, None)


class _BlockReader:
    def __init__(self, origin: Origin, text: str, start: int) -> None:
        self.origin, self.text = origin, text
        self.masked = mask(text, start)
        self.result = Blocks()
        self.line: list[Piece] = []
        self.open_tags: dict[str, tuple[int, int]] = {}
        """By name, where each HTML element of this block begins: in the line and in the text."""
        self.unread_until = 0

    def read(self) -> Blocks:
        events: Any = pyromark.events_with_range(self.masked.shadow.decode(), options=_OPTIONS)
        for event, place in events:
            start, end = place["start"], place["end"]
            if start < self.unread_until:
                continue
            kind, value = _tagged(event)
            if kind == "Text":
                self._text(value, start, end)
            elif kind in ("Start", "End"):
                tag, details = _tagged(value)
                (self._start if kind == "Start" else self._end)(tag, details, start, end)
            else:
                self._inline(kind, start, end)
        self._flush("paragraph")
        return self.result

    def _emit(self, text: str, start: int, end: int, role: str) -> None:
        self.line.append(Piece(text, self.origin, start, end, role))

    def _flush(self, kind: Literal["paragraph", "heading"], level: int = 0) -> None:
        if any(piece.prints for piece in self.line):
            self.result.blocks.append(Block(kind, self.line, level))
        self.line, self.open_tags = [], {}

    def _note(self, kind: Literal["directive", "comment"], text: str, start: int, end: int) -> None:
        self.result.blocks.append(Block(kind, [Piece(text, self.origin, start, end, SYMBOL)]))

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _UNREAD or (tag == "Paragraph" and _TABLE_RULE.search(self.text, start, min(start + 500, end))):
            self.unread_until = end
            if tag == "HtmlBlock":
                self._comments(start, end)
            elif tag == "CodeBlock" and isinstance(details, dict) and details["Fenced"].startswith("{"):
                self._note("directive", self.text[start:end].lstrip(" `~"), start, end)
        elif tag == "Link" and details["link_type"] in ("Autolink", "Email"):
            self.unread_until = end
            self._emit("", start, end, GAP)
        elif tag in _WRAPPERS:
            self._emit("", start, end, OPEN)
        elif tag == "Image":  # Its text is a caption.
            self._emit("", start, end, GAP)
        elif tag == "Item":
            self._flush("paragraph")
            if bullet := _BULLET.match(self.text, start, end):
                self._emit(" ", *bullet.span(1), SEPARATOR)
        elif tag != "Paragraph":
            self._flush("paragraph")

    def _end(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _WRAPPERS:
            self._emit("", start, end, CLOSE)
        elif tag == "Heading":
            self._flush("heading", int(details[1]))
        elif tag == "Image":
            self._emit("", start, end, GAP)
        else:
            self._flush("paragraph")

    def _inline(self, kind: str, start: int, end: int) -> None:
        written = self.text[start:end]
        match kind:
            case "SoftBreak":
                self._emit("\n", start, end, SYMBOL)
            case "HardBreak":
                self._emit(" ", start, end, BREAK if written.strip() or written.count(" ") > 1 else SYMBOL)
            case "Code":
                self._emit(written.strip("` "), start, end, CODE)
            case "InlineMath":
                self._emit(written[1:-1], start, end, MATHS)
            case "InlineHtml" if written.startswith("<br"):
                self._emit(" ", start, end, BREAK)
            case "InlineHtml" if tag := _HTML_TAG.match(written):
                self._tag(tag["name"].lower(), bool(tag["closing"]), start, end)
            case "InlineHtml":
                self._comments(start, end)
            case "DisplayMath":
                self._emit("", start, end, GAP)

    def _tag(self, name: str, closing: bool, start: int, end: int) -> None:
        """An element such as `<sub>2</sub>` is a wrapper, so that no edit parts its tags."""
        if not closing:
            self.open_tags[name] = len(self.line), start
        elif name in self.open_tags:
            at, start = self.open_tags.pop(name)
            depths = [0, *nesting(self.line[at:])]
            if min(depths) == depths[-1] == 0:  # Otherwise it overlaps an emphasis, and wraps nothing.
                self.line.insert(at, Piece("", self.origin, start, end, OPEN))
                self._emit("", start, end, CLOSE)

    def _comments(self, start: int, end: int) -> None:
        for comment in _HTML_COMMENT.finditer(self.text, start, end):
            self._note("comment", comment[1], *comment.span())

    def _text(self, parsed: str, start: int, end: int) -> None:
        shadow = self.masked.shadow
        if len(parsed) != end - start:
            self._emit(html.unescape(self.text[start:end]), start, end, SYMBOL)
            return
        while FILLER in parsed and (at := shadow.find(FILLER.encode(), start, end)) >= 0:
            self._plain(start, at)
            extension = self.masked.found.get(at)
            if extension:
                self._extension(extension)
            start = extension.end() if extension else at + 1
        self._plain(start, end)

    def _plain(self, start: int, end: int) -> None:
        if start >= end:
            return
        text = self.text[start:end]
        if start and self.text[start - 1] == "\\" and not text[0].isalnum():  # The backslash is part of the character.
            self._emit(text[0], start - 1, start + 1, SYMBOL)
            text, start = text[1:], start + 1
        if text:
            self.line.append(Piece(text, self.origin, start, end))

    def _extension(self, found: re.Match[str]) -> None:
        start, end = found.span()
        match found.lastgroup:
            case "citation":
                self.result.citations.append((cited_keys(found[0]), "[@]"))
            case "note":
                self.result.citations.append((cited_keys(found[0]), None))
            case "script":
                self._emit(found[0][1:-1], start, end, SYMBOL)
            case "mention":
                self.result.citations.append((cited_keys(found[0]), None))
                self._emit("", start, end, GAP)
            case "shortcode" | "fence":
                self._flush("paragraph")
                self._note("directive", found[0], start, end)
            case "role" if found["name"].startswith("cite"):
                style = f"{{{found['name']}}}" if found["name"] in ("cite", "cite:p") else None
                self.result.citations.append((found["content"].replace(",", " ").split(), style))
                self._emit("", start, end, GAP)
            case "latex" if found[0] in (r"\and", r"\sep"):
                self._emit(" ", start, end, SEPARATOR)
            case "latex" if found["command"] in _PRINTING_COMMANDS and found["argument"]:
                self._emit(render_maths(found["argument"]), start, end, SYMBOL)
            case "latex" if "cite" in found["command"] and found["argument"]:
                style = f"\\{found['command']}" if found["command"] in ("cite", "citep", "autocite") else None
                self.result.citations.append((found["argument"][1:-1].replace(",", " ").split(), style))
                self._emit("", start, end, GAP)
            case "latex" if not found["argument"] and symbols().get(found["command"]):
                self._emit(symbols()[found["command"]], start, end, SYMBOL)
            case "gap" | "role" | "latex":
                self._emit("", start, end, GAP)
