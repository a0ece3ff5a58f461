"""How the well-known document classes want their keywords."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Venue:
    template: str
    """The whole list, with * for the keywords."""
    landmark: str
    """What the list goes beside; "\\end{abstract}" means just before that, and "abstract" just after it."""
    separator: str = ", "
    in_place: bool = False
    """Whether the list prints where it stands. Otherwise the class keeps it for the title block."""

    @property
    def fits_preamble(self) -> bool:
        return not (self.in_place or self.template.startswith(r"\begin"))


def _environment(name: str) -> str:
    return f"\\begin{{{name}}}\n*\n\\end{{{name}}}"


TYPED = Venue("\n\\noindent\\textbf{Keywords:} *\n", "abstract", in_place=True)
"""Plain text, which every class compiles."""

_VENUES = {
    r"acmart|ams(?:art|book|proc)|revtex4.*|apa[67]|sn-jnl|sagej|lipics.*|oasics.*": Venue(
        r"\keywords{*}", r"\maketitle"
    ),
    r"llncs|svjour3?|svproc": Venue(r"\keywords{*}", r"\end{abstract}", r" \and ", in_place=True),
    r"elsarticle": Venue(_environment("keyword"), "abstract", r" \sep "),
    r"cas-[sd]c|ceurart": Venue(_environment("keywords"), "abstract", r" \sep "),
    r"IEEEtran": Venue(_environment("IEEEkeywords"), "abstract", in_place=True),
    r"aastex\d*|emulateapj": Venue(r"\keywords{*}", "abstract", " --- ", in_place=True),
    r"mnras": Venue(_environment("keywords"), "abstract", " -- ", in_place=True),
    r"spie": Venue(r"\keywords{*}", "abstract", in_place=True),
    r"mdpi": Venue(r"\keyword{*}", "abstract", "; "),
}

PRINTS_NO_KEYWORDS = re.compile(r"(?:[en]?a?acl|emnlp|coling|neurips_|nips_|iclr|cvpr|iccv)\d*(?:_\w+)?", re.IGNORECASE)
"""The style packages of conferences whose papers have no keyword line."""


def venue_of(document_class: str | None) -> Venue:
    return next((venue for names, venue in _VENUES.items() if re.fullmatch(names, document_class or "")), TYPED)
