"""What Pandoc, Quarto and MyST add to Markdown, hidden from the CommonMark parser and noted for later."""

import re
from dataclasses import dataclass

from keywright.manuscript.positions import with_line_feeds

FILLER = "\x1a"

_KEY = r"@(?:\{[^{}\s]++\}|\w++(?:[:.#$%&+?~/-]\w++)*+)"
_IN_BLOCK = r"\n(?![ \t]*+(?:\n|```))"
_BRACED = r"\{(?:[^{}`\n]|\{[^{}`\n]*+\})*+\}"
_EXTENSION = re.compile(
    rf"""(?=[\\\[\]@{{$:+(^~%])(?:
      (?P<gap> \$\$(?:[^$\n`]|\$(?!\$)|{_IN_BLOCK})++\$\$
             | \\begin\{{(?P<environment>[\w*]++)\}}
               (?:[^\\`\n]|\\(?!begin\{{(?P=environment)\}}|end\{{(?P=environment)\}})
               |{_IN_BLOCK})*+\\end\{{(?P=environment)\}} )
    | (?P<latex> \\(?P<command>[A-Za-z]++)\*?(?:\[[^\[\]\n`]*+\]){{0,2}}(?P<argument>{_BRACED})?(?:{_BRACED})*+ )
    | \\[\s\S] | \]\([^()\s]*+
    | (?P<citation> \[(?:[^\[\]@`\n]|{_IN_BLOCK})*+(?<![\w\\]){_KEY}(?:[^\[\]`\n]|{_IN_BLOCK})*+\](?!\() )
    | (?P<note> \^\[(?:[^\[\]`\n]|\[[^\[\]`\n]*+\]|{_IN_BLOCK})*+\] | \^[\d,–-]{{1,12}}\^ )
    | (?P<script> (?<!~)~[\w+-]{{1,12}}~ | \^[\w+-]{{1,12}}\^ )
    | (?P<mention> (?<![\w/]){_KEY} )
    | (?P<shortcode> \{{\{{<[^<>\n]*+>\}}\}} )
    | (?P<role> \{{(?P<name>[a-z][\w:-]*+)\}}`(?P<content>[^`\n]++)`(?!`) )
    | (?P<silent> (?<!`)\{{[ ]*+(?:[#.=][A-Za-z]|-\}}|[\w-]++=)[^{{}}\n`]*+\}}? | \[\^[^\]\s\[]++\](?!:)
                | (?<![^\n])(?: \([\w:-]++\)=(?=[ ]*$) | :[\w-]++:(?:[ ].*|$) | %[ ].* ) )
    | (?P<fence> (?<![^\n])(?::{{3,}}|\+{{3}}).* )
    )""",
    re.VERBOSE | re.MULTILINE,
)
# MyST's directives may be fenced with backticks too, which CommonMark would take for code.
_TICKED_ABSTRACT = re.compile(r"```(\{abstract\}(?:[^`]|`(?!``))*+)```")
_CITED = re.compile(rf"(?<![\w\\]){_KEY}")
CROSS_REFERENCE = re.compile(r"(?i:fig|tbl|sec|eq|lst|thm|lem|cor|prp|def|exm|alg)[-:]")


@dataclass(frozen=True)
class Masked:
    shadow: bytes
    """ASCII text of the same length as the source, so that the parser's byte offsets count characters."""
    found: dict[int, re.Match[str]]
    """By the offset where its filler starts."""


def mask(text: str, start: int) -> Masked:
    """Everything before `start` is blanked."""
    found = {}

    def fill(extension: re.Match[str]) -> str:
        if extension.lastgroup is None:
            return extension[0]
        found[extension.start()] = extension
        length = len(extension[0])
        # As a heading, a fence is a block of its own even when no blank line sets it off.
        if extension.lastgroup == "fence":
            found[extension.start() + 2] = found.pop(extension.start())
            return "# " + FILLER * (length - 2)
        return FILLER * length

    plain = with_line_feeds(text[start:]).replace(FILLER, " ").replace("\0", " ").replace("\\ \n", "  \n")
    plain = _TICKED_ABSTRACT.sub(r":::\1:::", plain)
    shadow = _EXTENSION.sub(fill, "\n" * start + plain)
    return Masked(shadow.encode("ascii", "replace").replace(b"?", b","), found)


def cited_keys(citation: str) -> list[str]:
    keys = (key[1:].strip("{}") for key in _CITED.findall(citation))
    return [key for key in keys if not CROSS_REFERENCE.match(key)]
