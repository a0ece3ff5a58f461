"""Commands that a class or a package defines, and that we can only guess at from how they are used."""

import re

from keywright.manuscript.latex.conditions import set_flag
from keywright.manuscript.latex.front import add_abstract, read_options
from keywright.manuscript.latex.includes import find_file, read_file
from keywright.manuscript.latex.parser import Command, Group
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.text import add_heading, skip_assignment
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.reading.pieces import GAP

_TAKES_A_FILE = re.compile(r"(?i)chapter|input|include|resource|file|appendix|abstract")
_PATH = re.compile(r"[\w./-]{1,200}")
_STRUCTURE = frozenset({"par", "begin", "input", "include", "section", "chapter", "item"})
_LONGEST_SETTING = 300


def unknown(tex: Typesetter, command: Command, stream: Stream) -> None:
    if set_flag(tex, command.name):
        return
    stream.star()
    arguments = stream.arguments()
    starts_line = _starts_line(command)
    if not arguments and starts_line and tex.draft.in_front_matter:
        arguments = list(iter(stream.another_group, None))
    if not any(argument.children for argument in arguments):
        skip_assignment(stream)
        if not starts_line or not _ends_line(stream) or "keyword" in command.name.lower():
            tex.emit("", command, stream.end, GAP)  # It may well print a name, or the list after a label.
    elif not _read_files(tex, command, arguments):
        others = [argument for argument in arguments if not read_options(tex, command, argument)]
        if others and others[-1] is arguments[-1]:
            _print(tex, command, others, stands_alone=starts_line and _ends_line(stream))


def _starts_line(command: Command) -> bool:
    before = command.origin.file_text[max(command.start - 40, 0) : command.start].rstrip(" \t")
    return not before or before[-1] in "\r\n"


def _ends_line(stream: Stream) -> bool:
    return not stream.next_text.lstrip(" \t").partition("\n")[0]


def _read_files(tex: Typesetter, command: Command, arguments: list[Group]) -> bool:
    r"""Whether this is a class's way to include files, such as `\addChapter{Heading}{file}`."""
    if tex.mode == "line" or not _TAKES_A_FILE.search(command.name):
        return False
    names = [source_text(argument.children) for argument in arguments]
    paths = [find_file(tex, name, tex.folders) if _PATH.fullmatch(name) else None for name in names]
    if not any(paths):
        return False
    if "abstract" in command.name.lower():
        for argument in (argument for argument, path in zip(arguments, paths, strict=True) if path):
            add_abstract(tex, [Command("input", command.origin, command.start, command.end), argument])
        return True
    if paths[0] is None:
        add_heading(tex, command, arguments[0], 0)
    for path in filter(None, paths):
        read_file(tex, path)
    return True


def _print(tex: Typesetter, command: Command, arguments: list[Group], stands_alone: bool) -> None:
    """Within a sentence, the last argument is taken for styled text. On its own line, it may be a setting."""
    for argument in filter(_has_structure, arguments):
        tex.run(argument.children)
    last = arguments[-1]
    if _has_structure(last):
        return
    if stands_alone and _is_setting(tex, last):
        with tex.aside("line" if tex.mode == "line" else "hidden"):
            tex.run(last.children)
    else:
        tex.wrap(last.children, command, last.end)


def _has_structure(argument: Group) -> bool:
    return any(type(node) is Command and node.name in _STRUCTURE for node in argument.children)


def _is_setting(tex: Typesetter, argument: Group) -> bool:
    follows_text = any(piece.prints for piece in tex.line[-4:])
    if tex.mode == "line":  # as a licence note after a title does
        return follows_text
    if tex.draft.in_front_matter:
        return not (tex.draft.in_abstract or tex.draft.has_headings)
    return not follows_text and argument.end - argument.start < _LONGEST_SETTING
