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
        return nodes[0] if len(nodes) == 1 and type(nodes[0]) is Command and not self.parameters else None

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
        names = [node.name for node in target.children if type(node) is Command] if target else []
        if command.name == "let":
            stream.take_text(stream.next_text.strip() == "=" and len(stream.next_text))
            body = stream.argument()
            meaning = body.children[0] if body and body.children else None
            macro = (body and (self.defined.get(meaning.name) if type(meaning) is Command else None)) or None
            macro = macro or (body and Macro(body))
        elif command.name.endswith("def"):
            macro = _read_def(stream)
        elif "Document" in command.name:
            macro = _read_document_command(stream)
        else:
            count, default = source_text(option.children if (option := stream.option()) else []), stream.option()
            body = stream.argument()
            macro = body and Macro(body, int(count) if re.fullmatch("[1-9]", count) else 0, default)
        if not (names and macro) or (command.name.lower().startswith("provide") and names[0] in self.defined):
            return None
        self.defined[names[0]] = macro
        return names[0]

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
