from pathlib import Path

from keywright.errors import KeywrightError
from keywright.manuscript import Span
from keywright.rules.model import Finding, Rule


def finding(root: Path, error: KeywrightError) -> Finding:
    return RULE.at(Span(root, 0, 0), f"The manuscript was not checked: {error}.")


RULE = Rule(
    name="unreadable-manuscript",
    severity="error",
    summary="A manuscript can't be read at all.",
    explanation="""
The file may not be opened, is not text, or is past one of the limits on size; the message says which. Half-typed
markup is never the cause. The other manuscripts are still checked. If this is the only one, `keywright check` has
nothing to report and exits 2.
""",
    find=lambda evidence: (),  # There is evidence only of a manuscript that was read.
)
