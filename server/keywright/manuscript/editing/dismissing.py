"""Writing a comment that silences a finding."""

from keywright.manuscript.editing.escaping import can_write
from keywright.manuscript.editing.splicing import write
from keywright.manuscript.files import is_markdown
from keywright.manuscript.model import Edit, Manuscript, Span
from keywright.manuscript.positions import line_start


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
