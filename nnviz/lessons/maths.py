"""Typesets LaTeX as SVG, within limits that keep a lesson quick to open and to draw."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nnviz.errors import UserError

SIZE = 20  # the em of the drawing, in its own units
MOST_CHARACTERS = 1000
MOST_NESTING = 8
MOST_WORK = 3000  # see `work_of`
MOST_WIDTH, MOST_HEIGHT = 100, 40  # em
MOST_SPACING = 60  # em, of all the lengths that a formula names

# ziamath would space a leading minus, ∇ and ∂ as if they stood between two things.
_TIGHT = re.compile(r"((?:[=(<>]|\\[lg]e) ?(?=-)|(?=\\))(-|\\nabla|\\partial)")
_DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment)(?![A-Za-z])")
_GROUPS = ("mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose", "merror")
_COLOURS = ("mathcolor", "mathbackground")
_LENGTH = re.compile(r"(.+?)([a-z]{2}|%)?")
_EMS = {"em": 1, "ex": 0.43, "mu": 0.06, "pc": 0.8, "mm": 0.19, "cm": 1.9, "in": 4.8, "%": 0.01}
_EMS_A_POINT = 0.07


class Formula(NamedTuple):
    svg: str
    width: float
    height: float
    above: float  # the part of its height that is above the baseline


@lru_cache(maxsize=512)
def typeset(latex: str, inline: bool) -> Formula:
    import ziamath  # it takes half a second to load its font

    work_of(latex, inline)
    ziamath.config.svg2 = False  # Qt's renderer does not know <symbol>
    with _refusing(latex):
        svg = ziamath.Latex(_tidied(latex), size=SIZE, inline=inline).svg()
        _, top, width, height = map(float, svg.split('viewBox="')[1].split('"')[0].split())
        if not (width > 0 and height > 0):
            raise UserError("is empty")
        if width > MOST_WIDTH * SIZE or height > MOST_HEIGHT * SIZE:
            raise UserError(f"is more than {MOST_WIDTH} em wide or {MOST_HEIGHT} em high")
    return Formula(svg, width, height, -top)


@lru_cache(maxsize=512)
def work_of(latex: str, inline: bool) -> int:
    """A formula's symbols, each counted twice for every group around it, as ziamath lays a group
    out twice. This is quick, so whatever would be slow to typeset is refused here."""
    from ziamath.tex import tex2mml

    with _refusing(latex):
        if len(latex) > MOST_CHARACTERS:
            raise UserError(f"is longer than {MOST_CHARACTERS:,} characters")
        if definition := _DEFINITION.search(latex):  # a few short ones can expand without end
            raise UserError(f"uses {definition[0]}, which a lesson cannot")
        mathml = ElementTree.fromstring(tex2mml(_tidied(latex), inline))
        if unknown := re.search(r"\\[A-Za-z]+", "".join(mathml.itertext())):
            raise UserError(f"has the unknown command {unknown[0]}")
        settings = (pair for part in mathml.iter() for pair in part.attrib.items())
        lengths = " ".join(value for name, value in settings if name not in _COLOURS).split()
        if not sum(map(_ems, lengths)) <= MOST_SPACING:  # brackets stretch to them piece by piece
            raise UserError(f"names lengths that add up to more than {MOST_SPACING} em")
        work = _work_within(mathml, -1)  # the whole formula is a group too
        if work > MOST_WORK:
            raise UserError("has too many symbols for its nesting; split it up")
        return work


def _tidied(latex: str) -> str:
    return _TIGHT.sub(r"\1{\2}", " ".join(latex.split()))


def _work_within(part: Element, nesting: int) -> int:
    kind = part.tag.rpartition("}")[2]
    nesting += kind in _GROUPS
    if nesting > MOST_NESTING:
        raise UserError(f"is nested more than {MOST_NESTING} deep")
    symbols = 0 if len(part) else len(part.text or " ")
    if kind == "mtable":  # short rows are filled up
        symbols = len(part) * max(map(len, part), default=0)
    return symbols * 2 ** max(nesting, 0) + sum(_work_within(child, nesting) for child in part)


def _ems(word: str) -> float:
    """The size of a length such as -3pt, or 0 for any other word."""
    number, unit = _LENGTH.fullmatch(word).groups()  # type: ignore[union-attr]
    for figure, ems in ((word, _EMS_A_POINT), (number, _EMS.get(unit, _EMS_A_POINT))):
        with suppress(ValueError):
            return abs(float(figure)) * ems
    return 0


@contextmanager
def _refusing(latex: str) -> Iterator[None]:
    """Names the formula in whatever goes wrong."""
    name = f"the formula {latex.strip()[:40]!r}"
    try:
        yield
    except UserError as problem:
        raise UserError(f"{name} {problem}") from None
    except Exception as error:  # the parser raises a different, bare class for each mistake
        raise UserError(f"{name} cannot be typeset") from error
