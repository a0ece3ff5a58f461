"""Comments that silence findings: `keywright: keep PHRASE` and `keywright: ignore RULE [SUBJECT]`."""

import re

from keywright.manuscript.escaping import can_write
from keywright.manuscript.files import is_markdown
from keywright.manuscript.model import Dismissal, Edit, Manuscript, Span
from keywright.manuscript.positions import line_start
from keywright.manuscript.splicing import write

_DIRECTIVE = re.compile(
    r"keywright ?: ?(?:keep (?P<kept>.+)|ignore (?P<rule>[\w-]+)(?: (?P<subject>.+))?)", re.IGNORECASE
)


def read_dismissal(comment: str, span: Span) -> Dismissal | None:
    """`comment` is without the marks that make it one."""
    found = _DIRECTIVE.fullmatch(" ".join(comment.split()))
    if found is None:
        return None
    return Dismissal(found["rule"] and found["rule"].lower(), found["kept"] or found["subject"] or "", span)


def dismiss(manuscript: Manuscript, span: Span, rule: str, subject: str = "") -> tuple[Edit, ...]:
    """Silence the finding at `span` by a comment on a line of its own."""
    kept = next((keyword for keyword in manuscript.keywords if keyword.span == span), None)
    directive = " ".join((f"keywright: keep {kept.text}" if kept else f"keywright: ignore {rule} {subject}").split())
    source = manuscript.sources[span.file]
    if "-->" in directive or not (directive.isprintable() and can_write(manuscript, source, directive)):
        return ()
    header = manuscript.landmarks.get("front matter")
    if header and header.file == span.file:
        at, comment = header.start, f"# {directive}\n"
    elif source.path.suffix in (".yml", ".yaml"):
        at, comment = len(source.text), f"\n# {directive}\n"
    elif is_markdown(source.path):  # Anywhere else, it might cut a list or a quotation in two.
        at, comment = len(source.text), "\n" * (2 - source.text.endswith(("\n", "\r"))) + f"<!-- {directive} -->\n"
    else:
        at, comment = line_start(source.text, span.start), f"% {directive}\n"
    return (write(source, at, at, comment),)
