r"""What happens at `\begin` and `\end`."""

import re
from collections.abc import Iterator, Sequence

from keywright.manuscript.latex.front import ABSTRACT_NAME, abstract_environment, read_options
from keywright.manuscript.latex.includes import span_of
from keywright.manuscript.latex.keywords import keyword_environment, keyword_name
from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.reading.labels import ABSTRACT, KEYWORD_LABEL
from keywright.manuscript.reading.pieces import BREAK, GAP

_MATHS = re.compile(
    r"(?:sub|d)?equations?|(?:fl|x)?align(?:at|ed)?|(?:IEEE)?eqnarray|gather|multline|d?(?:isplay)?math"
)
_FLOAT = re.compile(r"(?i)(?:sideways|wrap|sub|long|margin|teaser|SC|deluxe)?(?:figure|table|fig)|listing|scheme")
_NOT_PROSE = re.compile(
    r"(?i).*(?:tabular|picture|algorithm|bibliography|biography|acknowledg|tikz|matrix).*|tabu|tblr|tabbing|array|acks?"
    r"|exe|xlist|forest|dependency|prooftree|mathpar|axis|references|dedication|declaration|graphicalabstract|credits"
)
_ARGUMENTS = {"minipage": 1, "multicols": 1, "otherlanguage": 1, "spacing": 1, "adjustbox": 1, "list": 2}


def begin(tex: Typesetter, command: Command, stream: Stream) -> None:
    name = command.environment
    if name == "document":
        tex.draft.landmarks.setdefault(r"\begin{document}", span_of(command, 0))
        tex.start_body()
    elif keyword_name(name) or name in tex.keyword_commands:
        keyword_environment(tex, command, stream)
    elif ABSTRACT_NAME.fullmatch(name) or (name == "summary" and not tex.draft.has_headings):
        abstract_environment(tex, command, stream)
    elif _MATHS.fullmatch(name):
        tex.take_environment(command, stream)
        tex.emit("", command, stream.end, GAP)
    elif _FLOAT.fullmatch(name):
        tex.end_paragraph()
        tex.run(list(_captions(tex.take_environment(command, stream))))
    elif name in tex.hidden_environments or _NOT_PROSE.fullmatch(name):
        _skip(tex, command, stream)
    elif (
        name == "titlepage" and command.partner and tex.mode == "prose" and not _has_abstract(command, command.partner)
    ):
        with tex.aside("hidden"):
            tex.run(tex.take_environment(command, stream))
    else:
        _enter(tex, command, stream)


def _has_abstract(begin: Command, end: Command) -> bool:
    return ABSTRACT.search(begin.origin.file_text, begin.end, end.start) is not None


def _skip(tex: Typesetter, command: Command, stream: Stream) -> None:
    """A table may be what lays out the authors or the keywords."""
    is_layout = "tabular" in command.environment
    if is_layout:
        stream.options()
        stream.arguments()
    if is_layout and tex.mode == "line":
        return
    nodes = tex.take_environment(command, stream)
    tex.end_paragraph()
    if is_layout and tex.draft.in_front_matter:
        with tex.aside("hidden"):
            tex.run(nodes)


def _captions(nodes: Sequence[Node]) -> Iterator[Node]:
    for at, node in enumerate(nodes):
        if type(node) is Group and len(node.children) > 1:
            yield from _captions(node.children)
        elif type(node) is Command and node.name == "caption":
            stream = Stream(nodes[at + 1 : at + 50])
            stream.options()
            if text := stream.group():
                yield from (node, text)


def _enter(tex: Typesetter, command: Command, stream: Stream) -> None:
    """The content is prose, and the arguments aren't."""
    tex.end_paragraph()
    if command.partner and len(tex.open_files) == 1 and r"\begin{document}" not in tex.draft.landmarks:
        tex.start_body()  # Some classes begin the document themselves.
    arguments = [*stream.options(), *(stream.group() for _ in range(_ARGUMENTS.get(command.environment, 0)))]
    if command.environment not in ("center", "quote", "quotation", "flushleft", "flushright", "titlepage"):
        arguments += stream.arguments()
    for argument in filter(None, arguments):
        if KEYWORD_LABEL.fullmatch(source_text(argument.children)):
            tex.wrap(argument.children, argument, argument.end)
            tex.emit(" ", argument, argument.end, BREAK)
        elif "box" not in command.environment and not read_options(tex, command, argument):
            with tex.aside("hidden" if tex.mode != "line" else "line"):
                tex.run(argument.children)


def end(tex: Typesetter, command: Command, stream: Stream) -> None:
    if command.environment != "document":
        tex.end_paragraph()
    elif all(tex.conditions):
        stream.waiting.clear()


def define_hidden(tex: Typesetter, command: Command, stream: Stream) -> None:
    """A new kind of listing or comment."""
    if name := stream.group():
        tex.hidden_environments.add(source_text(name.children))
    stream.arguments()


def define(tex: Typesetter, command: Command, stream: Stream) -> None:
    """An environment that only wraps maths or a table isn't prose either."""
    stream.star()
    name = stream.group()
    stream.options()
    opening, _ = stream.group(), stream.group()
    inner = [node.environment for node in opening.children if type(node) is Command] if opening else []
    if name and any(_MATHS.fullmatch(each) or _NOT_PROSE.fullmatch(each) for each in inner):
        tex.hidden_environments.add(source_text(name.children))
