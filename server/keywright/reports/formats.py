"""The formats of `keywright check`, by name."""

from collections.abc import Callable, Sequence

from keywright.reports import github, html, records, sarif, text
from keywright.reports.outcome import Outcome

FORMATS: dict[str, Callable[[Sequence[Outcome]], str]] = {
    "text": text.render,
    "json": records.render,
    "github": github.render,
    "sarif": sarif.render,
    "html": html.render,
}
