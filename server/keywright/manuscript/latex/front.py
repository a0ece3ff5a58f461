"""The title, the authors and the abstract, in the many ways that classes and authors declare them."""

import re
from collections.abc import Iterator, Sequence

from keywright.manuscript.latex.includes import span_of
from keywright.manuscript.latex.keywords import declare, declare_groups, inside, is_singular, keyword_name
from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.reading.draft import Rank
from keywright.manuscript.reading.names import split_names
from keywright.manuscript.reading.pieces import BREAK, MATHS, SEPARATOR, TEXT, Piece, name_text

TITLE = re.compile(
    r"(?i)(?:thesis|dissertation|paper|article|doc|main|my|the|icml|set|en?|eng|english|rus?|c)?title(?:en|eng|rus?|\*)?"
)
AUTHOR = re.compile(r"(?i)(?:thesis|icml|my|the)?author(?:s|name|names)?|name")
ABSTRACT_NAME = re.compile(
    r"(?i)(?!graphical|make|print|end|no|show)[a-z]*(?:abstracts?|abst)(?:en|eng|rus?|page|text)?|resum(?:o|en?)|annotation"
)
TYPE_SIZES = {"Large": 1, "LARGE": 2, "huge": 3, "Huge": 4, "HUGE": 5}

_ENDS_LARGE_TYPE = ("large", "huge", "normalsize", "small", "begin", "end", "input", "include", "section", "chapter")
_KEY = re.compile(r"\s*([A-Za-z][\w*/-]*)\s*=\s*")


def title(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    stream.options()
    if argument := stream.group():
        rank = Rank.DECLARED if command.name.lower() == "title" else Rank.DEFINED
        tex.draft.add_title(tex.capture(argument.children), rank if not tex.has_chapters else Rank.STRAY)
        tex.draft.landmarks.setdefault("title", span_of(command, stream.end))


def large_type(tex: Typesetter, command: Command, stream: Stream) -> None:
    """On a title page that is set by hand, the title is the longest text in the largest type."""
    if tex.draft.has_headings or tex.mode == "line":
        return
    nodes = []
    for node in stream.waiting[:-60:-1]:
        if type(node) is Command and node.name.lower() in _ENDS_LARGE_TYPE:
            break
        nodes.append(node)
    pieces = tex.rehearse(nodes[:1] if nodes and type(nodes[0]) is Group else nodes)
    size = (TYPE_SIZES[command.name], len(name_text(pieces)))
    if size > tex.largest_type and 0 < size[1] < 300:
        tex.largest_type = size
        tex.draft.titles = [found for found in tex.draft.titles if found[0] != Rank.HAND_SET]
        tex.draft.add_title(pieces, Rank.HAND_SET)


def author(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.star()
    stream.options()
    if (argument := stream.group()) and not tex.has_chapters:
        add_authors(tex, argument.children)
    stream.arguments()


def add_authors(tex: Typesetter, nodes: Sequence[Node]) -> None:
    r"""Of each block between `\and`s, the first line has the names and the others the address."""
    signs = {SEPARATOR: "\0", BREAK: "\n", MATHS: ","}
    text = "".join(signs.get(piece.role) or piece.text.replace("\n", " ") for piece in tex.capture(nodes))
    for block in text.split("\0"):
        tex.draft.authors += split_names(block.strip().partition("\n")[0])


def add_abstract(tex: Typesetter, nodes: Sequence[Node]) -> None:
    if tex.mode == "line":
        return
    tex.end_paragraph()
    interrupted = tex.draft.begin_abstract()
    with tex.aside("prose"):
        tex.run(nodes)
    tex.draft.end_abstract(interrupted)


def abstract_command(tex: Typesetter, command: Command, stream: Stream) -> None:
    """Astronomy & Astrophysics takes a group for each part of the abstract."""
    stream.star()
    stream.options()
    groups = list(iter(stream.group, None))
    if groups:
        tex.draft.landmarks.setdefault("abstract", span_of(command, stream.end))
        space = Piece(" ", command.origin, command.end, command.end, BREAK)
        add_abstract(tex, [node for group in groups for node in (*group.children, space)])


def abstract_environment(tex: Typesetter, begin: Command, stream: Stream) -> None:
    stream.options()
    arguments = list(iter(stream.adjacent_group, None))
    nodes = tex.take_environment(begin, stream)
    if begin.partner:
        tex.draft.landmarks.setdefault("abstract", span_of(begin, begin.partner.end))
        tex.draft.landmarks.setdefault(r"\end{abstract}", span_of(begin.partner, 0))
    if not source_text(nodes):  # Then the groups are the text itself.
        arguments, nodes = [], [*arguments, *nodes]
    add_abstract(tex, nodes)
    # A few classes take the keywords here; other arguments are a heading or a language.
    if len(arguments) > 2 or (arguments and len(re.findall("[,，;；]", source_text(arguments[0].children))) > 1):
        declare_groups(tex, arguments)


def read_options(tex: Typesetter, command: Command, options: Group) -> bool:
    r"""Whether these are key=value options, such as those of `\hypersetup`, which are then read."""
    entries = list(_options(options.children))
    # A listing has keywords too, and a box a title.
    if tex.draft.in_front_matter and not any(key.endswith(("basicstyle", "keywordstyle")) for key, _, _ in entries):
        for key, value, sign in entries:
            metadata = key.startswith("pdf") or "metadata" in command.name.lower()
            _read_option(tex, key.rpartition("/")[2].removeprefix("pdf"), value, sign, metadata)
    return bool(entries)


def _read_option(tex: Typesetter, name: str, value: list[Node], sign: Piece, metadata: bool) -> None:
    groups = [node for node in value if type(node) is Group]
    braced = len(groups) == len(value) > 0
    if keyword_name(name) and not is_singular(name):
        rank = Rank.METADATA if metadata else Rank.DECLARED
        if braced:
            declare_groups(tex, groups, name, rank)
        else:
            declare(tex, tex.capture(value), sign.origin.span(sign.end, sign.end), name, rank=rank, container="option")
    elif TITLE.fullmatch(name):
        tex.draft.add_title(tex.capture(value), Rank.METADATA if metadata else Rank.DEFINED)
    elif AUTHOR.fullmatch(name) and name != "name" and not metadata:
        add_authors(tex, value)
    elif ABSTRACT_NAME.fullmatch(name) and braced:
        add_abstract(tex, groups[0].children)


def _options(nodes: Sequence[Node]) -> Iterator[tuple[str, list[Node], Piece]]:
    """Each key, its value, and the text from the key to the value."""
    if not any(type(node) is Piece and node.role == TEXT and "=" in node.text for node in nodes):
        return
    entries: list[list[Node]] = [[]]
    for node in nodes:
        if type(node) is Piece and node.role == TEXT:
            for at, part in enumerate(re.finditer(r"(?:^|(?<=,))[^,]*", node.text)):
                if at:
                    entries.append([])
                if entries[-1] or part[0].strip():
                    entries[-1].append(node.cut(*part.span()))
        elif entries[-1] or type(node) is not Command:
            entries[-1].append(node)
    for first, *rest in filter(None, entries):
        if type(first) is Piece and first.role == TEXT and (key := _KEY.match(first.text)):
            value = [first.cut(key.end()), *rest]
            printing = [node for node in value if type(node) is not Piece or node.text.strip()]
            yield key[1], printing if all(type(node) is Group for node in printing) else value, first.cut(0, key.end())


def read_definitions(tex: Typesetter) -> None:
    r"""A class may print what the author only defines, as with `\def\keywords{…}` and `\def\thesisTitle{…}`."""
    has_abstract = any(part.is_abstract for part in tex.draft.parts)
    for name, macro in list(tex.macros.defined.items()):
        nodes = macro.body.children
        if macro.parameters or macro.is_internal or macro.alias:
            continue
        if keyword_name(name) and "," in source_text(nodes).replace(";", ","):
            declare(tex, tex.capture(nodes), inside(macro.body), name, rank=Rank.DEFINED)
        elif TITLE.fullmatch(name):
            tex.draft.add_title(tex.capture(nodes), Rank.DEFINED)
        elif AUTHOR.fullmatch(name) and not tex.draft.authors:
            add_authors(tex, nodes)
        elif ABSTRACT_NAME.fullmatch(name) and not has_abstract and len(source_text(nodes)) > 100:
            add_abstract(tex, nodes)
