"""A LaTeX manuscript, from its root."""

import re
from collections.abc import Iterable

from keywright.manuscript.files import Sources
from keywright.manuscript.latex.commands import handler_for
from keywright.manuscript.latex.front import read_definitions
from keywright.manuscript.latex.includes import read_file
from keywright.manuscript.latex.typesetter import Typesetter
from keywright.manuscript.model import Manuscript
from keywright.manuscript.reading.assembly import assemble
from keywright.manuscript.reading.draft import Draft

_LOADS_NATBIB = re.compile(r"natbib|(?:[en]?a?acl|emnlp)\d*", re.IGNORECASE)


def read_latex(sources: Sources, keyword_commands: Iterable[str]) -> Manuscript:
    draft = Draft(sources)
    tex = Typesetter(draft, handler_for)
    tex.keyword_commands = frozenset(name.lstrip("\\") for name in keyword_commands)
    read_file(tex, sources.root)
    read_definitions(tex)
    return assemble(draft, "latex", _usual_citation(draft.declarations))


def _usual_citation(packages: set[str]) -> str:
    """For a manuscript that cites nothing yet."""
    if "biblatex" in packages:
        return r"\autocite"
    return r"\citep" if any(map(_LOADS_NATBIB.fullmatch, packages)) else r"\cite"
