"""The author's own commands."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream, source_text

_MOST_SELF_CALLS = 3
_COMMAND = re.compile(r"\\([A-Za-z]+)")


@dataclass(frozen=True)
class Macro:
    body: Group
    parameters: int = 0
    default: Group | None = None
    """The value of the first parameter, if that is optional."""

    @property
    def alias(self) -> Command | None:
        r"""The one command that this stands for, as `\be` may for `\begin{equation}`."""
        nodes = self.body.children
        if self.parameters or not nodes or type(first := nodes[0]) is not Command:
            return None
        return first if len(nodes) == 1 or first.name in ("mintinline", "lstinline") else None

    @property
    def is_internal(self) -> bool:
        """Whether it is TeX programming, which prints nothing that we could follow."""
        return any(type(node) is Command and len(node.name) > 1 and "@" in node.name for node in self.body.children)

    def take_arguments(self, stream: Stream) -> list[Group | None]:
        optional = [stream.option() or self.default] if self.default else []
        return [*optional, *(stream.argument() for _ in range(self.parameters - len(optional)))]


class Macros:
    def __init__(self) -> None:
        self.defined: dict[str, Macro] = {}
        self.active: Counter[str] = Counter()
        self.spent = 0
        """How many characters expansion has produced."""

    def define(self, command: Command, stream: Stream) -> str | None:
        r"""Read what follows `\newcommand`, `\def`, `\let` and their kin, and give the name that it defines."""
        stream.star()
        target = stream.argument()
        name = next((node.name for node in target.children if type(node) is Command), None) if target else None
        if command.name == "let":
            macro = self._read_let(stream)
        elif command.name.endswith("def"):
            macro = _read_def(stream)
        elif "Document" in command.name:
            macro = _read_document_command(stream)
        else:
            macro = _read_new_command(stream)
        if not (name and macro) or (command.name.lower().startswith("provide") and name in self.defined):
            return None
        self.defined[name] = macro
        return name

    def _read_let(self, stream: Stream) -> Macro | None:
        if stream.next_text.strip() == "=":
            stream.take_text(len(stream.next_text))
        meaning = stream.argument()
        if meaning is None:
            return None
        macro = Macro(meaning)
        return self.defined.get(macro.alias.name, macro) if macro.alias else macro

    def expand(self, name: str, arguments: Sequence[Group | None], allowance: int) -> list[Node]:
        """Nothing, for a macro that keeps calling itself or once expansion has outgrown the manuscript."""
        if self.active[name] >= _MOST_SELF_CALLS or self.spent > allowance:
            return []
        body = self.defined[name].body
        self.spent += body.end - body.start + 10
        return self._substitute(body.children, arguments) if arguments else body.children

    def _substitute(self, nodes: Sequence[Node], arguments: Sequence[Group | None]) -> list[Node]:
        result: list[Node] = []
        for node in nodes:
            if type(node) is Group:
                result.append(Group(self._substitute(node.children, arguments), node.origin, node.start, node.end))
            elif type(node) is not Command or not re.fullmatch("#[1-9]", node.name):
                result.append(node)
            elif int(node.name[1]) <= len(arguments) and (argument := arguments[int(node.name[1]) - 1]):
                self.spent += argument.end - argument.start
                result += argument.children
        return result

    def spell_out(self, maths: str) -> str:
        """Short maths with the author's abbreviations replaced."""

        def meaning(command: re.Match[str]) -> str:
            macro = self.defined.get(command[1])
            if macro is None or macro.parameters or macro.body.end - macro.body.start > 60:
                return command[0]
            return macro.body.origin.file_text[macro.body.start : macro.body.end]

        return _COMMAND.sub(meaning, maths)


def _read_new_command(stream: Stream) -> Macro | None:
    count = source_text(option.children) if (option := stream.option()) else ""
    default, body = stream.option(), stream.argument()
    return Macro(body, int(count) if re.fullmatch("[1-9]", count) else 0, default) if body else None


def _read_def(stream: Stream) -> Macro | None:
    parameters = 0
    for _ in range(30):
        node = stream.peek()
        if node is None or (type(node) is Command and node.name == "par"):
            break
        stream.take()
        if type(node) is Group:
            return Macro(node, parameters)
        parameters += type(node) is Command and node.name.startswith("#")
    return None


def _read_document_command(stream: Stream) -> Macro | None:
    signature, body = stream.group(), stream.group()
    if not (signature and body):
        return None
    kinds = re.findall("[moO]", "".join(getattr(node, "text", "") for node in signature.children))[:9]
    optional = Group([], body.origin, body.start, body.start) if kinds[:1] in (["o"], ["O"]) else None
    return Macro(body, len(kinds), optional)
