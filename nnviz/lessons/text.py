"""The markup of a lesson's words: $maths$, {{facts}}, and [[Nielsen's|Ng's]] notation."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from nnviz.errors import UserError

_NOTATION = re.compile(r"\[\[([^\[|]*?)\|([^\[|]*?)\]\]")
_MATHS = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")
_FACT = re.compile(r"\{\{ *(\w+)(?::(%|[1-9]))? *\}\}")


class Piece(NamedTuple):
    kind: Literal["prose", "inline", "display"]
    text: str


def pieces(words: str, notation: str) -> list[Piece]:
    """Prose and formulas in turn, in one notation."""
    chosen = _NOTATION.sub(lambda both: both[2 if notation == "ng" else 1], words)
    kinds: tuple[Literal["prose", "inline", "display"], ...] = ("prose", "display", "inline")
    return [Piece(kinds[at % 3], part) for at, part in enumerate(_MATHS.split(chosen)) if part]


def fact_names(words: str) -> list[str]:
    prose = (p.text for n in ("nielsen", "ng") for p in pieces(words, n) if p.kind == "prose")
    return [match[1] for text in prose for match in _FACT.finditer(text)]


def fill_in(prose: str, write: Callable[[str, str], str]) -> str:
    """`write` gets each fact's name and its format: "", "%", or a number of digits."""
    return _FACT.sub(lambda match: write(match[1], match[2] or ""), prose)


def check_markup(words: str) -> None:
    for piece in (*pieces(words, "nielsen"), *pieces(words, "ng")):
        left = _FACT.sub("", piece.text) if piece.kind == "prose" else ""
        for mark, form in [("$", "$maths$"), ("{{", "{{fact}}"), ("[[", "[[Nielsen|Ng]]")]:
            if mark in left:
                near = " ".join(left[left.index(mark) :][:30].split())
                raise UserError(f"{near!r} is not closed properly; the form is {form}")
