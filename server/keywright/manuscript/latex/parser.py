"""LaTeX source as a tree of groups. Any text parses: what is left open ends with its paragraph."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.memo import PerFile
from keywright.manuscript.positions import with_line_feeds
from keywright.manuscript.reading.pieces import CODE, GAP, MATHS, SYMBOL, Origin, Piece


@dataclass(slots=True, eq=False)
class Command:
    r"""A blank line is `\par`, the parameter `#1` is named so, and `\begin{x}` and `\end{x}` are commands too."""

    name: str
    origin: Origin
    start: int
    end: int
    environment: str = ""
    partner: "Command | None" = None
    r"""The `\end` of a `\begin`, if it is in the same group."""


@dataclass(slots=True, eq=False)
class Group:
    children: "list[Node]"
    origin: Origin
    start: int
    end: int
    closed: bool = True


Node: TypeAlias = Piece | Command | Group


@dataclass(frozen=True)
class Tree:
    nodes: list[Node]
    comments: list[Piece]
    """Only those that are addressed to us."""


_SAME_PARAGRAPH = r"\n(?![ \t]*+\n)"
_IN_MATHS = rf"[^\\$%\n]++|%.*+|{_SAME_PARAGRAPH}"
_TOKEN = re.compile(
    rf"""
      (?P<text> (?:[^\\{{}}$%\[\]\n&#]++|{_SAME_PARAGRAPH})++ | [\[\]] )
    | (?P<open> \{{ ) | (?P<close> \}} )
    | \\(?P<side>begin|end) [ ]* \{{ (?P<environment>[^\\{{}}%\n]{{1,60}}) \}}
    | \\(?:verb\*?|Verb|lstinline(?:\[[^\]\n]{{0,200}}\])?|mintinline\{{\w*\}})(?![A-Za-z])
        (?: \{{(?P<braced_code>[^}}\n]{{0,500}})\}} | (?P<fence>[^\s{{}}])(?P<code>.{{0,500}}?)(?P=fence) )
    | (?P<url> \\(?:url|path|nolinkurl|doi)\{{[^{{}}\n]*+\}} )
    | (?P<link> \\href\{{[^{{}}\n]*+\}} )
    | (?P<display> \$\$(?:{_IN_MATHS}|\\.|\$(?!\$))*+\$\$ | \\\[(?:{_IN_MATHS}|\$|\\[^\[\]])*+\\\] )
    | \$(?P<maths> (?:{_IN_MATHS}|\\.)++ )\$ | \\\((?P<round_maths> (?:{_IN_MATHS}|\\[^()])*+ )\\\)
    | \\(?P<command> [A-Za-z@][A-Za-z@]++ | [\s\S] )
    | (?P<par> \n\s*\n )
    | %(?P<comment>.*+) (?:{_SAME_PARAGRAPH}[ \t]*+)?
    | (?P<parameter> \#{{1,8}}\d )
    | (?P<other> [\s\S] )
    """,
    re.VERBOSE,
)
_VERBATIM = re.compile(r"(?i).*(?:verbatim|listing|minted|code|comment|filecontents).*|alltt|CCSXML|markdown")
_END = re.compile(r"\\end[ ]*\{([^\\{}\n]{1,60})\}")
_ENDS_OPEN_GROUP = frozenset({"par", "end", "begin", "section", "chapter", "maketitle", "author", "keywords"})


@PerFile
def parse(path: Path, text: str) -> Tree:
    return _Parser(Origin(path, text, "latex")).parse()


class _Parser:
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.text = with_line_feeds(origin.file_text)
        self.comments: list[Piece] = []

    def parse(self) -> Tree:
        origin = self.origin
        groups = [Group([], origin, 0, 0)]
        nodes = groups[0].children
        position = 0
        while token := _TOKEN.match(self.text, position):
            start, position = token.span()
            kind = token.lastgroup
            if kind == "text":
                nodes.append(Piece(token[0].replace("~", " "), origin, start, position))
            elif kind == "command":
                nodes.append(Command(token[kind], origin, start, position))
            elif kind == "open":
                if len(groups) > MAX_NESTING:
                    raise LimitError(origin.path, MAX_NESTING, "levels of nesting")
                groups.append(Group([], origin, start, position))
                nodes.append(groups[-1])
                nodes = groups[-1].children
            elif kind == "close" and len(groups) > 1:
                groups.pop().end = position
                _pair_environments(nodes)
                nodes = groups[-1].children
            elif node := self._other(token):
                nodes.append(node)
                position = max(position, node.end)
        while len(groups) > 1:
            rest = _close_early(groups.pop())
            groups[-1].children += rest
        _pair_environments(groups[0].children)
        return Tree(groups[0].children, self.comments)

    def _other(self, token: re.Match[str]) -> Node | None:
        origin, (start, end) = self.origin, token.span()
        match token.lastgroup:
            case "par":
                return Command("par", origin, start, end)
            case "environment" if token["side"] == "begin" and (after := self._verbatim_end(token["environment"], end)):
                return Piece("", origin, start, after, GAP)
            case "environment":
                return Command(token["side"], origin, start, end, token["environment"].strip().rstrip("*"))
            case "maths" | "round_maths" as kind:
                return Piece(token[kind], origin, start, end, MATHS)
            case "code" | "braced_code" as kind:
                return Piece(token[kind], origin, start, end, CODE)
            case "display" | "url":
                return Piece("", origin, start, end, GAP)
            case "link":
                return Command("text", origin, start, end)
            case "parameter":
                return Command(token[0], origin, start, end)
            case "comment" if "keywright" in token["comment"].lower():
                self.comments.append(Piece(token["comment"].lstrip("%"), origin, start, token.end("comment")))
            case "other":
                return Piece(" ", origin, start, end, SYMBOL)
        return None

    def _verbatim_end(self, environment: str, position: int) -> int | None:
        if not _VERBATIM.fullmatch(environment) or self._last_ends.get(environment, -1) < position:
            return None
        return next(end.end() for end in _END.finditer(self.text, position) if end[1] == environment)

    @cached_property
    def _last_ends(self) -> dict[str, int]:
        """Saves a search to the end of the text for each environment that is never closed."""
        return {end[1]: end.start() for end in _END.finditer(self.text)}


def _close_early(group: Group) -> list[Node]:
    """End a group that the author hasn't closed yet, and give back what doesn't belong in it."""
    nodes = group.children
    ends = (at for at, node in enumerate(nodes) if isinstance(node, Command) and node.name in _ENDS_OPEN_GROUP)
    end = next(ends, len(nodes))
    group.children, group.closed = nodes[:end], False
    group.end = nodes[end - 1].end if end else group.end
    return nodes[end:]


def _pair_environments(nodes: list[Node]) -> None:
    if len(nodes) < 2:
        return
    begun: defaultdict[str, list[Command]] = defaultdict(list)
    for node in nodes:
        if type(node) is Command and node.environment:
            if node.name == "begin":
                begun[node.environment].append(node)
            elif begun[node.environment]:
                begun[node.environment].pop().partner = node
