"""Commands that shape running text: symbols, styles, breaks, headings, citations, and what isn't prose."""

import re

from keywright.manuscript.latex.parser import Command, Group
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.typesetter import Handler, Typesetter
from keywright.manuscript.reading.pieces import BREAK, CODE, GAP, MATHS, SEPARATOR, name_text
from keywright.manuscript.reading.symbols import accented, symbols

HEADING_LEVELS = {
    "part": -1,
    "chapter": 0,
    "addchap": 0,
    "section": 1,
    "addsec": 1,
    "subsection": 2,
    "subsubsection": 3,
    "paragraph": 4,
    "subparagraph": 5,
}
_PARENTHETICAL = frozenset({"citep", "parencite", "autocite", "footcite", "smartcite", "supercite"})
_LENGTH = re.compile(
    r"\s*=?\s*-?\d*[.,]?\d+\s*(?:(?:true)?(?:pt|em|ex|cm|mm|in|bp|fil+)\b)?(?:\s*(?:plus|minus)\s*\S+)*"
)
_ASSIGNMENT = re.compile(r"\s*=\s*-?[\d.]+(?:pt|em|ex|cm|mm|in)?|-?[\d.]+(?:pt|em|ex|cm|mm|in)\b")
_GLOSS_ENDS = frozenset({"par", "z", "xe", "endgl"})


def printing(signature: str) -> Handler:
    """A command with one argument for each sign of the signature: "+" is printed and "-" is not."""

    def handle(tex: Typesetter, command: Command, stream: Stream) -> None:
        stream.star()
        printed = []
        for sign in signature:
            stream.options()
            argument = stream.group() if sign == "+" or type(stream.peek()) is not Command else stream.argument()
            printed += argument.children if argument and sign == "+" else []
        if printed:
            tex.wrap(printed, command, stream.end)

    return handle


def drop(tex: Typesetter, command: Command, stream: Stream) -> None:
    """A command whose arguments, however many, aren't prose."""
    stream.star()
    stream.options()
    if stream.waiting and type(stream.waiting[-1]) is Command and command.name.startswith(("title", "new", "Declare")):
        stream.argument()
    stream.group()
    stream.arguments()


def declaration(tex: Typesetter, command: Command, stream: Stream) -> None:
    r"""A command such as `\bfseries`, which takes nothing from what follows it."""


def skip_length(tex: Typesetter, command: Command, stream: Stream) -> None:
    if length := _LENGTH.match(stream.next_text):
        stream.take_text(length.end())
    tex.emit(" ", command, stream.end)


def skip_assignment(stream: Stream) -> None:
    r"""The value in `\parindent=0pt`."""
    if value := _ASSIGNMENT.match(stream.next_text):
        stream.take_text(value.end())


def space(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    stream.argument()
    tex.emit(" ", command, stream.end)


def gap(tex: Typesetter, command: Command, stream: Stream) -> None:
    drop(tex, command, stream)
    tex.emit("", command, stream.end, GAP)


def code(tex: Typesetter, command: Command, stream: Stream) -> None:
    """The code is the last argument, after any options and its language."""
    for argument in stream.arguments()[-1:]:
        tex.emit(name_text(tex.capture(argument.children)), command, stream.end, CODE)


def symbol(tex: Typesetter, command: Command, stream: Stream) -> None:
    printed = symbols()[command.name]
    is_letter = len(command.name) <= 2 and printed.isalpha() and not printed.isascii()
    if command.name.isalpha() and not stream.skip_empty_group() and is_letter:
        stream.skip_spaces()  # as in "Stra\ss e"
    if printed:
        tex.emit(printed, command, stream.end)


def hyphen(tex: Typesetter, command: Command, stream: Stream) -> None:
    r"""`\-` only allows a break, but `\-/` is the hyphen of the extdash package."""
    if stream.next_text.startswith("/"):
        stream.take_text(1)
        tex.emit("-", command, stream.end)


def accent(tex: Typesetter, command: Command, stream: Stream) -> None:
    if argument := stream.argument():
        letters = name_text(tex.capture(argument.children))
        tex.emit(accented(letters, command.name) or command.name * (command.name in "~^"), command, argument.end)


def ensure_maths(tex: Typesetter, command: Command, stream: Stream) -> None:
    if argument := stream.argument():
        source = argument.origin.file_text[argument.start : argument.end]
        tex.emit(tex.macros.spell_out(source) if "#" not in source else "", command, stream.end, MATHS)


def line_break(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    if not stream.next_text.isspace():
        stream.option()
    tex.emit(" ", command, stream.end, BREAK)


def separator(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.skip_empty_group()
    tex.emit(" ", command, stream.end, SEPARATOR)


def paragraph_break(tex: Typesetter, command: Command, stream: Stream) -> None:
    tex.end_paragraph()


def item(tex: Typesetter, command: Command, stream: Stream) -> None:
    tex.end_paragraph()
    tex.emit(" ", command, command.end, SEPARATOR)
    if label := stream.option():
        tex.wrap(label.children, label, label.end)
        tex.emit(" ", label, label.end, BREAK)


def heading(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    stream.options()
    if argument := stream.group():
        add_heading(tex, command, argument, HEADING_LEVELS[command.name])


def add_heading(tex: Typesetter, command: Command, argument: Group, level: int) -> None:
    if tex.mode != "line":
        tex.start_body()
        tex.end_paragraph()
        with tex.aside("line"):
            tex.wrap(argument.children, command, argument.end)
            pieces = tex.line
        tex.draft.add_heading(pieces, level)
        if tex.draft.in_front_matter and tex.draft.has_headings:
            tex.draft.landmarks.setdefault("abstract heading", argument.origin.span(argument.start, argument.end))
        tex.has_chapters |= level <= 1 and not tex.draft.in_front_matter


def note(tex: Typesetter, command: Command, stream: Stream) -> None:
    """A footnote or a caption is a paragraph of its own."""
    stream.star()
    stream.options()
    if command.name == "captionof":
        stream.group()
    argument = stream.group()
    if argument is None or tex.mode == "line":
        return
    if tex.draft.in_front_matter or tex.mode == "hidden":
        with tex.aside("hidden"):
            tex.run(argument.children)
    else:
        tex.notes.append(tex.capture(argument.children))


def citation(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    stream.options()
    groups = [stream.group(), *(stream.arguments() if command.name.endswith("cites") else [])]
    keys = (key.strip() for group in groups if group for key in source_text(group.children).split(","))
    follows_any_word = command.name in _PARENTHETICAL or command.name == "cite"
    tex.draft.add_citation(filter(re.compile(r"[^\s*]+").fullmatch, keys), f"\\{command.name}" * follows_any_word)
    if command.name not in _PARENTHETICAL and command.name != "nocite":
        tex.emit("", command, stream.end, GAP)


def glossed_example(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.until(lambda node: type(node) is Command and node.name in _GLOSS_ENDS)
    tex.end_paragraph()


def define_term(tex: Typesetter, command: Command, stream: Stream) -> None:
    r"""`\newacronym{key}{short}{long}` and `\acro{short}{long}`."""
    stream.options()
    key = stream.group()
    short = stream.group() if command.name == "newacronym" else stream.option() or key
    if key and short and stream.group():
        tex.terms[source_text(key.children)] = name_text(tex.capture(short.children))


def term(tex: Typesetter, command: Command, stream: Stream) -> None:
    r"""`\gls{key}` and its kin. A key that we saw no entry for is, as a rule, the term itself."""
    stream.star()
    stream.options()
    if argument := stream.group():
        key = source_text(argument.children)
        printed = tex.terms.get(key, key.rpartition(":")[2].replace("_", " "))
        tex.emit(printed + "s" * command.name.endswith(("pl", "p")), command, stream.end)
