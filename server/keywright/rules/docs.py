"""The page of rules. To write it again: python -m keywright.rules.docs"""

from pathlib import Path

from keywright.folders import shipped_models
from keywright.rules import RULES

_OPENING = """\
<!-- Generated from server/keywright/rules/ by `python -m keywright.rules.docs`. -->

# Rules

An `error` or a `warning` makes `keywright check` exit 1; `info` doesn't, and only editors show a `hint`. The table
`rules` in the settings changes a rule's severity or turns it off. A keyword gets at most one finding.

In an editor, a finding's code actions replace or remove the keyword. A manuscript with over 100 keywords is offered
no replacements.
"""

_DISMISSING = """\
## Dismissing a finding

A comment in any file of the manuscript silences a finding in every editor and in CI. The code actions "Keep this
keyword" and "Dismiss" write it for you.

| Silences | LaTeX, or `#` in front matter | Markdown |
|---|---|---|
| Any finding on one keyword | `% keywright: keep PHRASE` | `<!-- keywright: keep PHRASE -->` |
| One rule | `% keywright: ignore RULE` | `<!-- keywright: ignore RULE -->` |
| One rule, for one keyword or paper | `% keywright: ignore RULE SUBJECT` | `<!-- keywright: ignore RULE SUBJECT -->` |

`keywright check` counts what was dismissed, the HTML report lists it, and `--no-suppressions` disregards the comments.
"""


def page_file() -> Path:
    """The page lies beside the models, in a wheel and in a checkout alike."""
    return shipped_models().with_name("docs") / "rules.md"


def rule_uri(name: str) -> str:
    return f"{page_file().as_uri()}#{name}"


def page() -> str:
    rules = [RULES[name] for name in sorted(RULES)]
    rows = "".join(f"| [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |\n" for rule in rules)
    sections = (f"## {rule.name}\n\n{rule.summary}\n{rule.explanation}" for rule in rules)
    return "\n".join([_OPENING, f"| Rule | Severity | Finds |\n|---|---|---|\n{rows}", _DISMISSING, *sections])


if __name__ == "__main__":
    page_file().write_text(page(), encoding="utf-8", newline="\n")
