"""Short maths as plain text."""

import re

from keywright.manuscript.reading.symbols import symbols

_MARKUP = re.compile(r"\\([A-Za-z]+|.)|[{}^_$]", re.DOTALL)
_FONT_VARIANTS = str.maketrans("ϵϑϕϱ", "εθφρ")


def render_maths(source: str) -> str:
    r"""`(\varepsilon, \delta)` gives "(ε, δ)", and `\mathrm{CO}_2` gives "CO2"."""
    printed = _MARKUP.sub(lambda found: symbols().get(found[1], "") if found[1] else "", source)
    return printed.translate(_FONT_VARIANTS).strip()
