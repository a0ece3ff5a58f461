"""Comments that silence findings: `keywright: keep PHRASE` and `keywright: ignore RULE [SUBJECT]`."""

import re

from keywright.manuscript.model import Dismissal, Edit, Manuscript, Span
from keywright.manuscript.positions import line_start, newline_of

_DIRECTIVE = re.compile(
    r"keywright ?: ?(?:keep (?P<kept>.+)|ignore (?P<rule>[\w-]+)(?: (?P<subject>.+))?)", re.IGNORECASE
)
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:\r\n|\r|\n)")


def read_dismissal(comment: str, span: Span) -> Dismissal | None:
    """`comment` is without the marks that make it one."""
    found = _DIRECTIVE.fullmatch(" ".join(comment.split()))
    if found is None:
        return None
    return Dismissal(found["rule"] and found["rule"].lower(), found["kept"] or found["subject"] or "", span)


def dismiss(manuscript: Manuscript, span: Span, rule: str, subject: str = "") -> tuple[Edit, ...]:
    """Silence the finding at `span` by a comment on a line of its own."""
    subject = " ".join(subject.split())
    kept = next((keyword for keyword in manuscript.keywords if keyword.span == span), None)
    directive = f"keywright: keep {kept.text}" if kept else f"keywright: ignore {rule} {subject}".rstrip()
    source = manuscript.sources[span.file]
    text, newline = source.text, newline_of(source.text)
    header = manuscript.landmarks.get("front matter")
    if source.path.suffix.lower() in (".yml", ".yaml"):
        at, comment = 0, f"# {directive}"
    elif source.path.suffix.lower() not in (".md", ".markdown", ".qmd", ".rmd"):
        at, comment = line_start(text, span.start), f"% {directive}"
    elif header and header.file == span.file:
        at, comment = header.start, f"# {directive}"
    elif "--" in directive:
        return ()
    else:
        at = max((blank.end() for blank in _BLANK_LINE.finditer(text, 0, span.start)), default=0)
        comment = f"<!-- {directive} -->{newline}"
    if not (directive.isprintable() and source.can_hold(directive)):
        return ()
    return (Edit(Span(span.file, at, at), comment + newline),)
