r"""`\if…`, `\else` and `\fi`. Where we can't tell which branch holds, both are read."""

import re

from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream
from keywright.manuscript.latex.typesetter import Typesetter

_BRACED = re.compile(r"if(?:thenelse|toggle|bool\w*|num[eglc]\w+|str\w+|(?:un)?def|def[ev]\w+)|IfFileExists")
_OPERANDS = {"ifx": 2, "ifdefined": 1}


def is_conditional(name: str) -> bool:
    return name.startswith("if") and name != "iff" and not takes_braced_branches(name)


def takes_braced_branches(name: str) -> bool:
    return _BRACED.fullmatch(name) is not None


def braced_branches(tex: Typesetter, command: Command, stream: Stream) -> None:
    for branch in list(iter(stream.group, None))[-2:]:
        tex.run(branch.children)
        tex.emit(" ", branch, branch.end)


def new_flag(tex: Typesetter, command: Command, stream: Stream) -> None:
    if type(flag := stream.peek()) is Command and flag.name.startswith("if"):
        stream.take()
        tex.flags[flag.name[2:]] = False


def set_flag(tex: Typesetter, name: str) -> bool:
    r"""Whether this is a command such as `\drafttrue`, which is then carried out."""
    value = name.endswith("true")
    flag = name.removesuffix("true" if value else "false")
    if flag == name or flag not in tex.flags:
        return False
    if all(tex.conditions):
        tex.flags[flag] = value
    else:
        del tex.flags[flag]
    return True


def conditional(tex: Typesetter, command: Command, stream: Stream) -> None:
    holds = {"iftrue": True, "iffalse": False}.get(command.name, tex.flags.get(command.name[2:]))
    if command.name == "if" and stream.next_text.lstrip().startswith("0"):
        holds = False
    for _ in range(_OPERANDS.get(command.name, 0)):
        stream.argument()
    if command.name in ("ifnum", "ifdim", "ifcase", "ifodd"):
        stream.take_text(len(stream.next_text.partition("\n")[0]))
    if holds is not False or _skip_branch(stream):
        tex.conditions.append(holds is not None)


def otherwise(tex: Typesetter, command: Command, stream: Stream) -> None:
    if tex.conditions and tex.conditions[-1]:
        _skip_branch(stream)
        tex.conditions.pop()


def end_condition(tex: Typesetter, command: Command, stream: Stream) -> None:
    del tex.conditions[-1:]


def _skip_branch(stream: Stream) -> bool:
    r"""Whether an `\else` ended it."""
    depth, ending = 0, ""

    def ends(node: Node) -> bool:
        nonlocal depth, ending
        if type(node) is not Command:
            return False
        ending = node.name
        if ending == "newif":
            stream.take()
        elif is_conditional(ending) and not (stream.waiting and type(stream.waiting[-1]) is Group):
            depth += 1
        depth -= ending == "fi"
        return depth < 0 or (depth == 0 and ending == "else")

    stream.until(ends)
    return ending == "else"
