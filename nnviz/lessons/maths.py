"""Typesets LaTeX as SVG."""

import re
from functools import lru_cache
from typing import NamedTuple

from nnviz.errors import UserError

SIZE = 20  # the em of the drawing, in its own units
# ziamath would space a leading minus, ∇ and ∂ as if they stood between two things.
_TIGHT = re.compile(r"((?:[=(<>]|\\[lg]e) ?(?=-)|(?=\\))(-|\\nabla|\\partial)")


class Formula(NamedTuple):
    svg: str
    width: float
    height: float
    above: float  # the part of its height that is above the baseline


@lru_cache(maxsize=512)
def typeset(latex: str, inline: bool) -> Formula:
    import ziamath  # it takes half a second to load its font

    ziamath.config.svg2 = False  # Qt's renderer does not know <symbol>
    try:
        drawing = ziamath.Latex(
            _TIGHT.sub(r"\1{\2}", " ".join(latex.split())), size=SIZE, inline=inline
        )
        svg = drawing.svg()
    except Exception as error:  # its parser raises a different, bare class for each mistake
        raise UserError(f"the formula {latex.strip()[:40]!r} cannot be typeset") from error
    if unknown := re.search(r"\\[A-Za-z]+", "".join(drawing.mathml.itertext())):
        raise UserError(f"the formula {latex.strip()[:40]!r} has the unknown command {unknown[0]}")
    _, top, width, height = map(float, svg.split('viewBox="')[1].split('"')[0].split())
    return Formula(svg, width, height, -top)
