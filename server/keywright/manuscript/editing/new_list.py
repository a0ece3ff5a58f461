"""Writing a first keyword list, in a form that the document's class or converter accepts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from keywright.language import is_cyrillic
from keywright.manuscript.editing.escaping import quoted, typed
from keywright.manuscript.editing.keywords import spelled
from keywright.manuscript.editing.splicing import write
from keywright.manuscript.editing.validity import keeping_metadata_valid
from keywright.manuscript.latex.venues import PRINTS_NO_KEYWORDS, TYPED, Venue, venue_of
from keywright.manuscript.model import Container, Edit, KeywordList, Manuscript, Passage, Source, Span
from keywright.manuscript.positions import line_end, line_start
from keywright.manuscript.reading.pieces import CLOSE, GAP, Extent
from keywright.manuscript.reading.separators import would_split

_METADATA = Venue(r"\hypersetup{pdfkeywords={*}}", r"\begin{document}")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_FURTHER_ARGUMENTS = re.compile(f"(?:{_GROUP})+")
_WITHOUT_ARGUMENTS = re.compile(r"\\(?:maketitle|end *\{[^{}]*\})\Z")
_TRAILING_NOTES = re.compile(
    r"(?:(?:[ \t~]|(?:%[^\r\n]*+)?(?>\r\n?|\n)(?![ \t]*[\r\n]))*+"
    rf"\\\w*(?:cite|footnote)\w*(?:\[[^\]]*\])*{_GROUP})+"
)
_GOES_BEFORE = (r"\end{abstract}", r"\begin{document}")
_FIRST_KEY = re.compile(r"(?<![^\r\n])( *+)[\w\"'-]++ *(?::\s|=)")
_END_OF_BLOCK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:[\r\n]|#{1,6} |```|~~~|<!--|\Z)|\Z")


@keeping_metadata_valid
def insert_list(manuscript: Manuscript, phrases: Sequence[str]) -> tuple[Edit, ...]:
    """An empty list is filled in. Phrases that can't be written safely are left out."""
    if manuscript.keywords:
        return ()
    if manuscript.keyword_lists:
        return _fill(manuscript, manuscript.keyword_lists[0], phrases)
    if manuscript.format == "latex":
        return _insert_latex(manuscript, phrases)
    header = manuscript.landmarks.get("front matter")
    return _insert_in_header(manuscript, header, phrases) if header else _insert_line(manuscript, phrases)


def _fill(manuscript: Manuscript, empty: KeywordList, phrases: Sequence[str]) -> tuple[Edit, ...]:
    items = list(filter(None, (spelled(manuscript, empty, empty.span, phrase) for phrase in phrases)))
    if not (items and empty.style):
        return ()
    text = empty.style.opening + empty.style.separator.join(items) + empty.style.closing
    return (write(manuscript.sources[empty.span.file], empty.span.end, empty.span.end, text),)


def _joined(manuscript: Manuscript, source: Source, phrases: Sequence[str], separator: str) -> str:
    whole = (phrase for phrase in phrases if not would_split(phrase, separator, ()))
    return separator.join(filter(None, (typed(manuscript, source, manuscript.format, "file", each) for each in whole)))


def _labelled(template: str, keywords: str) -> str:
    return template.replace("Keywords", "Ключевые слова") if is_cyrillic(keywords) else template


def _latex_forms(manuscript: Manuscript) -> list[Venue]:
    """The best first; a later one serves a document that lacks the landmark of those before it."""
    declared = manuscript.declarations
    plain = _at_each_landmark(TYPED)
    venue = venue_of(manuscript.document_class)
    if venue is not TYPED:
        return [*_at_each_landmark(venue), *plain]
    styles = [name for name in declared if PRINTS_NO_KEYWORDS.fullmatch(name) and "nohyperref" not in declared]
    # ACL's own style loads hyperref.
    if styles and ("hyperref" in declared or "acl" in styles):
        return [_METADATA, *plain]
    if styles and "cleveref" not in declared:  # That package stops the run if hyperref comes after it.
        return [Venue("\\usepackage{hyperref}\n" + _METADATA.template, _METADATA.landmark), *plain]
    return [replace(TYPED, template=r"\keywords{*}"), *plain] if r"\keywords" in declared else plain


def _at_each_landmark(venue: Venue) -> list[Venue]:
    others = ("abstract", r"\maketitle", "title") if venue.in_place else ("title",)
    return [venue, *(replace(venue, landmark=landmark) for landmark in others)]


def _insert_latex(manuscript: Manuscript, phrases: Sequence[str]) -> tuple[Edit, ...]:
    places = dict(manuscript.landmarks)
    if "abstract heading" in places and manuscript.abstracts:
        places.setdefault("abstract", _end_of(manuscript.abstracts[0]))
    names = list(places)
    preamble = names[: names.index(r"\begin{document}")] if r"\begin{document}" in places else []
    for form in _latex_forms(manuscript):
        if form.landmark in places and (form.fits_preamble or form.landmark not in preamble):
            place = places[form.landmark]
            source = manuscript.sources[place.file]
            keywords = _joined(manuscript, source, phrases, form.separator)
            text = _labelled(form.template, keywords).replace("*", keywords)
            before = form.landmark in _GOES_BEFORE or (form.landmark == r"\maketitle" and not form.in_place)
            return ((_before if before else _after)(source, place, text),) if keywords else ()
    return ()


def _end_of(abstract: Passage) -> Span:
    """Past the groups that its last words are in, and the notes that follow them."""
    last = next(piece for piece in reversed(abstract.pieces) if piece.prints or piece.role in (CLOSE, GAP))
    end = Extent(last, last).span.end
    notes = _TRAILING_NOTES.match(last.origin.file_text, end)
    return Span(last.origin.path, end, notes.end() if notes else end)


def _before(source: Source, place: Span, text: str) -> Edit:
    start = line_start(source.text, place.start)
    if source.text[start : place.start].strip():
        return write(source, place.start, place.start, f"\n{text}\n")
    return write(source, start, start, f"{text}\n")


def _after(source: Source, place: Span, text: str) -> Edit:
    takes_none = _WITHOUT_ARGUMENTS.search(source.text, place.start, place.end)
    arguments = None if takes_none else _FURTHER_ARGUMENTS.match(source.text, place.end)
    start = arguments.end() if arguments else place.end
    end = line_end(source.text, start)
    rest = source.text[start:end].strip()
    if rest and not rest.startswith("%"):
        return write(source, start, start, f"\n{text}\n")
    return write(source, end, end, f"\n{text}")


def _insert_in_header(manuscript: Manuscript, header: Span, phrases: Sequence[str]) -> tuple[Edit, ...]:
    source = manuscript.sources[header.file]
    fence = source.text[header.end : header.end + 3]
    container: Container = "array" if fence == "+++" else "sequence"
    texts = filter(None, (typed(manuscript, source, "markdown", container, phrase) for phrase in phrases))
    items = [quoted(text, container, "") for text in texts]
    first_key = _FIRST_KEY.search(source.text, header.start, header.end)
    if (
        not (items and first_key)
        or fence not in ("---", "...", "+++")
        or {"keywords", "tags"} & manuscript.declarations
    ):
        return ()
    if fence == "+++":  # At the end it might fall into a table.
        return (write(source, header.start, header.start, f"keywords = [{', '.join(items)}]\n"),)
    is_joss = {"affiliations", "authors", "bibliography"} <= manuscript.declarations and source.path.name == "paper.md"
    lines = ["tags:" if is_joss else "keywords:", *(f"  - {item}" for item in items)]
    return (write(source, header.end, header.end, "".join(f"{first_key[1]}{line}\n" for line in lines)),)


def _insert_line(manuscript: Manuscript, phrases: Sequence[str]) -> tuple[Edit, ...]:
    above = manuscript.abstracts[0] if manuscript.abstracts else manuscript.title
    if above is None or above.span.file != manuscript.root:
        return ()
    source = manuscript.sources[manuscript.root]
    keywords = _joined(manuscript, source, phrases, ", ")
    blank = _END_OF_BLOCK.search(source.text, above.span.end)
    end = blank.start() if blank else len(source.text)
    return (write(source, end, end, _labelled("\n\n**Keywords:** ", keywords) + keywords),) if keywords else ()
