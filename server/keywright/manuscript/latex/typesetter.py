"""Walks through nodes as TeX would, and collects what they print. What each command does is told elsewhere."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypeAlias

from keywright.manuscript.latex.macros import Macros
from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream
from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.reading.draft import Draft
from keywright.manuscript.reading.pieces import CLOSE, MATHS, OPEN, SYMBOL, Piece

Handler: TypeAlias = Callable[["Typesetter", Command, Stream], None]
Mode: TypeAlias = Literal["prose", "hidden", "line"]
"""Where text goes: into paragraphs that are prose or that aren't, or into one line such as a title."""

_EXPANSION_ALLOWANCE = 200_000
_SHORT_MATHS = 60


class Typesetter:
    def __init__(self, draft: Draft, handler_for: Callable[["Typesetter", Command], Handler]) -> None:
        self.draft = draft
        self.macros = Macros()
        self.line: list[Piece] = []
        self.notes: deque[list[Piece]] = deque()
        """Footnotes and captions, which follow the paragraph that they are written in."""
        self.mode: Mode = "prose"
        self.folders: list[Path] = [draft.sources.root.parent]
        """Where included files are looked for, in this order."""
        self.open_files: list[Path] = []
        self.files_read: set[Path] = set()
        self.flags: dict[str, bool] = {}
        self.conditions: list[bool] = []
        r"""For each `\if` that we are in, whether it is known to hold."""
        self.hidden_environments: set[str] = set()
        self.terms: dict[str, str] = {}
        self.keyword_commands: frozenset[str] = frozenset()
        self.largest_type = (0, 0)
        self.has_chapters = False
        self._handler_for = handler_for
        self._depth = 0

    def run(self, nodes: Sequence[Node]) -> None:
        if self._depth > 2 * MAX_NESTING:
            if any(self.macros.active.values()):
                return
            raise LimitError(self.draft.sources.root, MAX_NESTING, "levels of nesting")
        self._depth += 1
        stream = Stream(nodes)
        waiting = stream.waiting
        while waiting:
            node = waiting.pop()
            if type(node) is Piece:
                self.line.append(self._maths(node) if node.role == MATHS else node)
            elif type(node) is Command:
                stream.end = node.end
                self._handler_for(self, node)(self, node, stream)
            elif type(node) is Group:
                self.wrap(node.children, node, node.end)
        self._depth -= 1

    def _maths(self, piece: Piece) -> Piece:
        if "\\" not in piece.text or len(piece.text) > _SHORT_MATHS:
            return piece
        return Piece(self.macros.spell_out(piece.text), piece.origin, piece.start, piece.end, MATHS)

    def wrap(self, nodes: Sequence[Node], first: Node, end: int) -> None:
        """Print nodes as the work of the source from `first` to `end`."""
        self.emit("", first, end, OPEN)
        self.run(nodes)
        self.emit("", first, end, CLOSE)

    def emit(self, text: str, first: Node, end: int, role: str = SYMBOL) -> None:
        # An argument can come from another place than its command, when a macro brings the two together.
        end = end if first.end <= end <= len(first.origin.file_text) else first.end
        self.line.append(Piece(text, first.origin, first.start, end, role))

    def end_paragraph(self) -> None:
        if self.mode != "line":
            self.draft.add_paragraph(self.line, self.mode)
            self.line = []
            while self.notes:
                self.draft.add_paragraph(self.notes.popleft())
        elif self.line:
            last = self.line[-1]
            self.line.append(Piece(" ", last.origin, last.end, last.end, SYMBOL))

    @contextmanager
    def aside(self, mode: Mode) -> Iterator[None]:
        """Set something apart from the paragraph that it is written in."""
        outer = self.line, self.mode
        self.line, self.mode = [], mode
        yield
        if mode != "line":
            self.end_paragraph()
        self.line, self.mode = outer

    def capture(self, nodes: Sequence[Node]) -> list[Piece]:
        with self.aside("line"):
            self.run(nodes)
            return self.line

    def rehearse(self, nodes: Sequence[Node]) -> list[Piece]:
        """What nodes will print, when they are still to be read."""
        before = self.files_read, self.conditions
        self.files_read, self.conditions = set(self.files_read), self.conditions[-MAX_NESTING:]
        pieces = self.capture(nodes)
        self.files_read, self.conditions = before
        return pieces

    def start_body(self) -> None:
        """The preamble is over."""
        if self.mode == "hidden":
            self.end_paragraph()
            self.mode = "prose"

    def take_environment(self, begin: Command, stream: Stream) -> list[Node]:
        """The content of an environment; of one that isn't closed, the first paragraph."""
        if begin.partner:
            return stream.until(lambda node: node is begin.partner)
        return stream.until(lambda node: type(node) is Command and self._ends(node, begin.environment))

    def _ends(self, command: Command, environment: str) -> bool:
        macro = self.macros.defined.get(command.name)
        command = (macro and macro.alias) or command
        return command.name == "par" or (command.name == "end" and command.environment == environment)

    def call_macro(self, command: Command, stream: Stream) -> None:
        macro = self.macros.defined[command.name]
        if alias := macro.alias:
            self._call_alias(replace(alias, origin=command.origin, start=command.start, end=command.end), stream)
            return
        arguments = macro.take_arguments(stream)
        if not arguments:
            stream.skip_empty_group()
        if macro.is_internal:
            return
        allowance = _EXPANSION_ALLOWANCE + 4 * self.draft.sources.characters
        nodes = self.macros.expand(command.name, arguments, allowance)
        self.macros.active[command.name] += 1
        self.wrap(nodes, command, stream.end)
        self.macros.active[command.name] -= 1

    def _call_alias(self, alias: Command, stream: Stream) -> None:
        """An alias takes its arguments from the text that follows the call."""
        self.macros.spent += 10
        if self.macros.active["="] < 8:
            self.macros.active["="] += 1
            self._handler_for(self, alias)(self, alias, stream)
            self.macros.active["="] -= 1
