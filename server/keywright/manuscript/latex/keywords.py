"""The commands, environments and options that declare keywords."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from keywright.manuscript.latex.parser import Command, Group, Node
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.latex.venues import venue_of
from keywright.manuscript.model import Container, ListStyle, Span
from keywright.manuscript.reading.draft import Rank
from keywright.manuscript.reading.labels import CLASSIFICATION_LABEL, KEYWORD_LABEL, language_named
from keywright.manuscript.reading.letters import Letters
from keywright.manuscript.reading.lists import read_list
from keywright.manuscript.reading.pieces import GAP, SEPARATOR, Piece

_NAME = re.compile(
    r"(?P<prefix>[a-z]*?)[-_ ]?(?P<word>key-?words?|kwords?|(?<![a-z])kwds?|indexterms|palavras?-?chaves?|pchave"
    r"|palabras-?claves?|mots-?cles|schlagw(?:orte|oerter)|hitz-gakoak)[-_ ]?(?P<suffix>[a-z]*)\*?",
    re.IGNORECASE,
)
_NOT_A_LIST = frozenset({"more", "other", "delete", "nd", "morend", "make", "print", "show", "no", "not", "end", "if"})
_SUFFIX = re.compile(r"|[ivx]+|list|text|and(?:phrases)?", re.IGNORECASE)
_MID_SENTENCE = re.compile(r"\w,? \Z")
_OWN_LABEL = re.compile(rf"[\s\x0e]*(?:{KEYWORD_LABEL.pattern})[\s\x0f]*(?::|---)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def keyword_name(name: str) -> re.Match[str] | None:
    r"""Classes name their lists in endless ways, such as `\KeyWords`, `\enkeywords` and `keywordsRu`."""
    found = _NAME.fullmatch(name)
    if found is None or found["prefix"].lower() in _NOT_A_LIST:
        return None
    return found if _SUFFIX.fullmatch(found["suffix"]) or language_named(found["suffix"]) else None


def is_singular(name: str) -> bool:
    r"""`\keyword` may well be a way to set a term in bold."""
    found = keyword_name(name)
    return found is not None and found["word"].lower() in ("keyword", "kword", "kwd", "pchave")


def _language(name: str) -> str | None:
    found = keyword_name(name)
    if found is None:
        return None
    label = KEYWORD_LABEL.fullmatch(found["word"])
    own = label.lastgroup if label and label.lastgroup != "en" else None
    return language_named(found["prefix"]) or language_named(found["suffix"]) or own


def declare(
    tex: Typesetter,
    pieces: Sequence[Piece],
    place: Span,
    name: str,
    *,
    rank: Rank = Rank.DECLARED,
    language: str | None = None,
    container: Container = "file",
) -> None:
    letters = Letters(pieces)
    label = _OWN_LABEL.match(letters.mask)
    separator = "; " if container == "option" else venue_of(tex.draft.document_class).separator
    style = ListStyle("latex", container, ", " if rank == Rank.METADATA and container == "file" else separator)
    found = read_list(letters.cells[label.end() if label else 0 :], place, style)
    if not found.keywords and (label or GAP in letters.mask):  # A macro that we can't see may print the keywords.
        return
    language = language or _language(name) or (label.lastgroup if label else None)
    tex.draft.add_list(replace(found, language=language, printed=rank != Rank.METADATA), rank)


def inside(group: Group) -> Span:
    """Just after the opening brace."""
    return group.origin.span(group.start + 1, group.start + 1)


def keyword_command(tex: Typesetter, command: Command, stream: Stream) -> None:
    options = stream.options()
    first = stream.group()
    if first is None:
        tex.emit("", command, command.end, GAP)
    elif _only_styles_a_term(tex, command):
        tex.wrap(first.children, command, first.end)
    elif is_singular(command.name) and (tex.mode == "line" or _is_called_again(command, stream)):
        _one_call_each(tex, command, first, stream)
    else:
        groups = [first, *iter(stream.another_group, None)]
        labels = [at for at, group in enumerate(groups[:-1]) if KEYWORD_LABEL.fullmatch(source_text(group.children))]
        if labels or len(groups) > 2:
            declare_groups(tex, groups[labels[-1] + 1 if labels else 0 :])
        else:
            _list_for_each_group(tex, command, [*options, *groups], len(options))


def _only_styles_a_term(tex: Typesetter, command: Command) -> bool:
    """Two of three signs tell: the name is singular, it is within a sentence, or it is past the front matter."""
    before = tex.line[-1] if tex.line and tex.mode == "prose" else None
    in_sentence = bool(before and before.end == command.start and _MID_SENTENCE.search(before.text[-3:]))
    return is_singular(command.name) + in_sentence + (not tex.draft.in_front_matter) > 1


def _list_for_each_group(tex: Typesetter, command: Command, arguments: Sequence[Group], options: int) -> None:
    """An option, or an argument before the last, may name the language instead."""
    if _names_a_classification(arguments[:options]):
        return
    language = None
    for at, argument in enumerate(arguments):
        named = language_named(source_text(argument.children))
        if at < options or (named and argument is not arguments[-1]):
            language = named
        elif not CLASSIFICATION_LABEL.match(source_text(argument.children)):
            declare(tex, _before_codes(tex, argument.children), inside(argument), command.name, language=language)


def _names_a_classification(options: Sequence[Group]) -> bool:
    return any(re.search("MSC|AMS|JEL|PACS", source_text(option.children)) for option in options)


def declare_groups(tex: Typesetter, groups: Sequence[Group], name: str = "", rank: Rank = Rank.DECLARED) -> None:
    """Arguments that each hold one keyword, so that their number can't change. One alone holds the whole list."""
    if len(groups) == 1:
        declare(tex, tex.capture(groups[0].children), inside(groups[0]), name, rank=rank)
        return
    pieces = [piece for group in groups for piece in _item(tex, group, group)]
    found = read_list(pieces, inside(groups[0]), ListStyle("latex"))
    fixed = tuple(replace(keyword, item=keyword.item and keyword.span, separator=None) for keyword in found.keywords)
    style = ListStyle("latex", separator="")
    tex.draft.add_list(replace(found, keywords=fixed, style=style, printed=rank != Rank.METADATA), rank)


def _item(tex: Typesetter, first: Node, argument: Group) -> list[Piece]:
    """A keyword that is set off by its own command or braces, and so by no separator."""
    with tex.aside("line"):
        tex.line.append(Piece(" ", first.origin, first.start, first.start, SEPARATOR))
        tex.wrap(argument.children, first, argument.end)
        return tex.line


def _is_called_again(command: Command, stream: Stream) -> bool:
    return type(following := stream.peek()) is Command and following.name == command.name


def _one_call_each(tex: Typesetter, command: Command, argument: Group | None, stream: Stream) -> None:
    r"""`\kwd{one} \kwd{two}`, on their own or within an environment."""
    pieces: list[Piece] = []
    call: Node | None = command
    place = command.origin.span(command.start, command.start)
    while call and argument:
        pieces += _item(tex, call, argument)
        call = stream.take() if _is_called_again(command, stream) else None
        argument = stream.group() if call else None
    if tex.mode == "line":
        tex.line += pieces
    else:
        declare(tex, pieces, place, command.name)


def keyword_environment(tex: Typesetter, begin: Command, stream: Stream) -> None:
    options = stream.options()
    language = next((language_named(source_text(option.children)) for option in options), None)
    place = begin.origin.span(*[(options[-1] if options else begin).end] * 2)
    nodes = tex.take_environment(begin, stream)
    if _names_a_classification(options):
        return
    declare(tex, _before_codes(tex, nodes), place, begin.environment, language=language)


def _before_codes(tex: Typesetter, nodes: Sequence[Node]) -> list[Piece]:
    """Some classes take classification codes after the keywords."""
    codes = (at for at, node in enumerate(nodes) if type(node) is Command and node.name in ("PACS", "MSC", "JEL"))
    return tex.capture(nodes[: next(codes, None)])
