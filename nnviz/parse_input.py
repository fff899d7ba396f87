"""Numbers as people type them, the same in every locale, in the window and on the command line."""

import math
import re

from nnviz.errors import UserError

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*")


def parse_number(text: str, what: str) -> float:
    """Both 0.5 and 0,5 are a half. 1,000 could be one or a thousand, so it is refused."""
    plain = text.strip().replace("−", "-")
    if "," in plain and _THOUSANDS.fullmatch(plain.lstrip("+-")):
        raise UserError(
            f"{what}: {text!r} is ambiguous. "
            f"Write {plain.replace(',', '')} or {plain.replace(',', '.', 1)}."
        )
    try:
        number = float(plain.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UserError(f"{what} must be a number, not {text!r}.")
    return number


def parse_integer(text: str, what: str) -> int:
    """Separators of thousands are allowed, as in 50,000."""
    plain = text.strip()
    number = parse_number(re.sub(r"\D", "", plain) if _THOUSANDS.fullmatch(plain) else plain, what)
    if not number.is_integer():
        raise UserError(f"{what} must be a whole number, not {text!r}.")
    return int(number)


def parse_batch_size(text: str, what: str) -> int | None:
    """None stands for the whole training set."""
    return None if text.strip().lower() in ("all", "full") else parse_integer(text, what)


def parse_layers(text: str, what: str) -> tuple[int, ...]:
    """Sizes such as `784,30,10`, `784-30-10` or `[784, 30, 10]`."""
    sizes = re.split(r"\s*[,;]\s*|\s+|(?<=\d)[-–x×](?=\d)", text.strip("[]() ,"))
    if sizes in ([""], ["none"]):
        return ()
    if not all(size.isdecimal() and len(size) < 100 for size in sizes):
        raise UserError(f"{what} must be whole numbers with commas between, not {text!r}.")
    return tuple(map(int, sizes))
