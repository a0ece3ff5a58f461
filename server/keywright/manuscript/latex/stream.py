"""Nodes that wait to be read, and the ways in which a command takes its arguments from them."""

from collections.abc import Callable, Iterable, Sequence

from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.reading.pieces import TEXT, Piece

_LONGEST_OPTION = 200
"""In nodes. Without a bound, each bracket that is never closed would cost a search to the end of the file."""


def is_text(node: Node | None, text: str) -> bool:
    return type(node) is Piece and node.text == text and node.role == TEXT


def is_space(node: Node | None) -> bool:
    return type(node) is Piece and node.role == TEXT and node.text.isspace()


def source_text(nodes: Iterable[Node]) -> str:
    """The plain text among nodes, for a name, a key or a path."""
    parts = (source_text(node.children) if type(node) is Group else getattr(node, "text", "") for node in nodes)
    return "".join(parts).strip()


class Stream:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.waiting = list(reversed(nodes))
        self.end = 0
        """Where the latest argument ended."""

    def peek(self) -> Node | None:
        """The next node that isn't a space."""
        waiting = self.waiting
        at = len(waiting) - 1
        while at >= 0 and is_space(waiting[at]) and len(waiting) - at < 8:
            at -= 1
        return waiting[at] if at >= 0 else None

    def take(self) -> Node | None:
        """The node that `peek` gives."""
        node = self.peek()
        while self.waiting and self.waiting.pop() is not node:
            pass
        self.end = node.end if node else self.end
        return node

    def take_text(self, length: int) -> Piece | None:
        """So many characters of the text that comes next, spaces included."""
        if not self.waiting or type(node := self.waiting[-1]) is not Piece or node.role != TEXT or not length:
            return None
        self.waiting[-1:] = [node.cut(length)] if length < len(node.text) else []
        self.end = node.start + min(length, len(node.text))
        return node.cut(0, length)

    @property
    def next_text(self) -> str:
        node = self.waiting[-1] if self.waiting else None
        return node.text if type(node) is Piece and node.role == TEXT else ""

    def skip_spaces(self) -> None:
        text = self.next_text
        self.take_text(len(text) - len(text.lstrip()))

    def star(self) -> None:
        if self.next_text.startswith("*"):
            self.take_text(1)

    def group(self) -> Group | None:
        node = self.peek()
        if type(node) is not Group:
            return None
        self.take()
        return node

    def adjacent_group(self) -> Group | None:
        return self.group() if self.waiting and type(self.waiting[-1]) is Group else None

    def another_group(self) -> Group | None:
        r"""A group that is an argument too: it is adjacent, or else doesn't begin with a switch as `{\bf …}` does."""
        group = self.peek()
        if type(group) is not Group or not group.children:
            return self.adjacent_group()
        return self.adjacent_group() if type(group.children[0]) is Command else self.group()

    def skip_empty_group(self) -> bool:
        r"""The braces in `\LaTeX{}`."""
        found = bool(self.waiting) and type(group := self.waiting[-1]) is Group and not group.children
        return found and self.group() is not None

    def argument(self) -> Group | None:
        """A group, or else the one command or character that comes next."""
        node = self.peek()
        if type(node) is Group or node is None or (type(node) is Command and node.name in ("par", "begin", "end")):
            return self.group()
        if type(node) is Piece and node.role == TEXT:
            while is_space(self.waiting[-1]) and self.waiting[-1] is not node:
                self.waiting.pop()
            self.skip_spaces()
            node = self.take_text(1)
        else:
            self.take()
        return Group([node], node.origin, node.start, node.end) if node else None

    def option(self) -> Group | None:
        """What is between square brackets."""
        opening = self.peek()
        if opening is None or not is_text(opening, "["):
            return None
        ahead = self.waiting[: -_LONGEST_OPTION - 1 : -1]
        closing = next((node for node in ahead if is_text(node, "]")), None)
        if closing is None:
            return None
        self.take()
        return Group(self.until(lambda node: node is closing), opening.origin, opening.start, closing.end)

    def options(self) -> list[Group]:
        return list(iter(self.option, None))

    def arguments(self) -> list[Group]:
        """All the groups and options that follow without a space, for a command that we don't know."""
        found = []
        while self.waiting and not is_space(self.waiting[-1]) and (argument := self.group() or self.option()):
            found.append(argument)
        return found

    def until(self, is_last: Callable[[Node], bool]) -> list[Node]:
        """The nodes before the one that ends something; that one is taken too."""
        nodes = []
        while self.waiting:
            node = self.waiting.pop()
            self.end = node.end
            if is_last(node):
                break
            nodes.append(node)
        return nodes
