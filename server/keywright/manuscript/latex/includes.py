"""Commands that read other files."""

import re
from itertools import islice
from pathlib import Path

from keywright.manuscript.files import is_markdown
from keywright.manuscript.latex.macros import Macros
from keywright.manuscript.latex.parser import Command, Group, Node, parse
from keywright.manuscript.latex.stream import Stream, source_text
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.limits import MAX_NESTING, LimitError
from keywright.manuscript.model import Passage, Source, Span

_BARE_NAME = re.compile(r'\s*(?:"[^"\n]+"|\S+)')
_NO_CHAPTER = re.compile(
    r"(?<![a-z])(?:fig(?:ure)?|tab(?:le)?|tikz|plot|img|image|graphic|diagram|macro|version)s?(?![a-z])|\.(?!tex$)[a-z_]+$",
    re.IGNORECASE,
)


def read_file(tex: Typesetter, path: Path) -> None:
    """A file counts once, which also ends cycles."""
    source = None if path in tex.files_read else tex.draft.sources.open(path)
    if source is None:
        return
    if len(tex.open_files) >= MAX_NESTING:
        raise LimitError(tex.draft.sources.root, MAX_NESTING, "levels of nesting")
    tex.files_read.add(path)
    tex.end_paragraph()
    if is_markdown(path):
        from keywright.manuscript.markdown.reader import read_chapter

        read_chapter(tex.draft, source)
        return
    tex.open_files.append(path)
    tex.run(_nodes(tex, source))
    tex.open_files.pop()
    tex.end_paragraph()


def _nodes(tex: Typesetter, source: Source) -> list[Node]:
    tree = parse(source.path, source.text)
    for comment in tree.comments:
        tex.draft.add_comment(comment.text, comment.span)
    return tree.nodes


def written_name(tex: Typesetter, argument: Group) -> str:
    """A path as it is written, with the author's macros expanded."""
    return " ".join("".join(piece.text for piece in tex.capture(argument.children)).replace('"', "").split())


def find_file(tex: Typesetter, name: str, folders: list[Path]) -> Path | None:
    """A chapter that is generated from Markdown may not have been built, but its source says the same."""
    return tex.draft.sources.find(folders, (f"{name}.tex", name, f"{name.removesuffix('.tex')}.md")) if name else None


def include(tex: Typesetter, command: Command, stream: Stream) -> None:
    if argument := stream.group():
        name = written_name(tex, argument)
    elif bare := _BARE_NAME.match(stream.next_text):
        stream.take_text(bare.end())
        name = bare[0].strip().strip('"')
    else:
        return
    path = find_file(tex, name, [*tex.folders, *_input_path(tex), *(file.parent for file in tex.open_files[-1:])])
    if path and command.name.startswith("subfile"):
        _read_from(tex, path, path.parent)
    elif path:
        read_file(tex, path)
    elif command.name != "InputIfFileExists":
        _note_missing(tex, name, command, stream)


def _input_path(tex: Typesetter) -> list[Path]:
    r"""The folders in `\def\input@path{{one/}{two/}}`."""
    macro = tex.macros.defined.get("input@path")
    names = (source_text([node]) for node in macro.body.children if type(node) is Group) if macro else ()
    return [tex.draft.sources.root.parent / name for name in islice(filter(str.isprintable, names), MAX_NESTING)]


def import_file(tex: Typesetter, command: Command, stream: Stream) -> None:
    r"""`\import{folder}{file}`, after which paths start at that folder."""
    stream.star()
    folder, file = stream.group(), stream.group()
    if not (folder and file):
        return
    base = (tex.folders[0] if command.name.startswith("sub") else tex.draft.sources.root.parent) / written_name(
        tex, folder
    )
    name = written_name(tex, file)
    if str(base).isprintable() and (path := find_file(tex, name, [base])):
        _read_from(tex, path, base)
    else:
        _note_missing(tex, name, command, stream)


def _read_from(tex: Typesetter, path: Path, folder: Path) -> None:
    tex.folders.insert(0, folder)
    read_file(tex, path)
    tex.folders.remove(folder)


def _note_missing(tex: Typesetter, name: str, command: Command, stream: Stream) -> None:
    """What the preamble or a figure asks for is no chapter."""
    if name and tex.mode == "prose" and not _NO_CHAPTER.search(name):
        tex.draft.missing.append(Passage(name, span_of(command, stream.end)))


def span_of(command: Command, end: int) -> Span:
    return command.origin.span(
        command.start, end if command.end <= end <= len(command.origin.file_text) else command.end
    )


def end_input(tex: Typesetter, command: Command, stream: Stream) -> None:
    if all(tex.conditions):
        stream.waiting.clear()


def bibliography(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.options()
    if argument := stream.group():
        for name in filter(None, map(str.strip, written_name(tex, argument).split(","))):
            tex.draft.add_bibliography(tex.draft.sources.root.parent, name if name.endswith(".bib") else f"{name}.bib")


def use_package(tex: Typesetter, command: Command, stream: Stream) -> None:
    options = [source_text(option.children) for option in stream.options()]
    if argument := stream.group():
        names = [name.strip().rpartition("/")[2] for name in source_text(argument.children).split(",")]
        tex.draft.declarations.update(names)
        if "inputenc" in names and options and not options[0].startswith("utf8"):
            tex.draft.declarations.add("8-bit input")
        if any("nohyperref" in option for option in options):
            tex.draft.declarations.add("nohyperref")
        for name in names:
            _read_abbreviations(tex, name)
    stream.option()


def _read_abbreviations(tex: Typesetter, package: str) -> None:
    """Of a package that lies beside the manuscript, only the macros without parameters are simple enough to follow."""
    sources = tex.draft.sources
    path = sources.find(tex.folders, [f"{package}.sty"], frozenset({".sty"}))
    if path is None or path in sources.read or (source := sources.open(path)) is None:
        return
    macros, stream = Macros(), Stream(_nodes(tex, source))
    while node := stream.take():
        if type(node) is Command and node.name in ("newcommand", "DeclareRobustCommand"):
            macros.define(node, stream)
    tex.macros.defined |= {
        name: macro for name, macro in macros.defined.items() if not (macro.parameters or macro.is_internal)
    }


def document_class(tex: Typesetter, command: Command, stream: Stream) -> None:
    stream.options()
    name = source_text(argument.children).rpartition("/")[2] if (argument := stream.group()) else None
    if tex.draft.document_class is None and not tex.draft.has_headings:
        tex.draft.document_class = name
        tex.end_paragraph()
        tex.mode = "hidden" if tex.mode == "prose" else tex.mode
    else:  # Of an included document, only the body counts.
        stream.until(lambda node: type(node) is Command and node.environment == "document")
