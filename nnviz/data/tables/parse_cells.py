"""The many ways in which people write one number, one word, or nothing."""

import re
import unicodedata
from collections.abc import Iterable

_MARKERS = ("", "NA", "N/A", "NaN", "NULL", "?", "-", "--", "–", "—", ".", "#N/A", "<NA>", "n.a.")
_EXCEL_ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NUM!")
MISSING = frozenset(
    form
    for text in (*_MARKERS, *_EXCEL_ERRORS, "k.A.")
    for form in (text, text.lower(), text.title())
) - {"Na"}  # sodium

_NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-+]?)[$€£¥₹]? ?(?P<late_sign>-?)"
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|[.,]?\d[\d.,]*)(?P<power>[eE][-+]?\d+)?"
    r"(?P<last_sign>-?) ?(?P<unit>[%$€£¥₹])?(?(open)\))"
)
# Keyed by the decimal mark. The other mark may separate thousands.
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}
_PACKED_DATE = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$"
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b|\d{1,2}:\d\d|" + _PACKED_DATE)


def tidy(text: str) -> str:
    """On one line, without stray spaces or control characters."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    return words if words.isprintable() else re.sub(r"[\x00-\x1f\x7f-\x9f\ufeff]", "", words)


def word_key(text: str) -> str:
    """The same for Male, male and "MALE.". Short codes, such as Aa and AA, keep their case."""
    plain = unicodedata.normalize("NFKC", text).rstrip(".")
    return plain.casefold() if len(plain) > 2 or plain.lower() == "no" else plain


def name_key(name: str) -> str:
    """The same for bill_length and Bill Length."""
    return re.sub(r"[\s_.-]+", "", unicodedata.normalize("NFKC", name).casefold())


def number_text(number: float) -> str:
    return f"{number + 0.0:.12g}"  # adding 0 turns −0 into 0


def is_date(text: str) -> bool:
    return bool(_DATE.match(text))


def parse(text: str, mark: str) -> float | None:
    """The number in a cell such as −1.234,5 € or 12 %, given the decimal mark."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    if match is None:
        return None
    digits = re.sub(r"[ '’]", "", match["digits"])
    if not _DIGITS[mark].fullmatch(digits):
        return None
    plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    number = float(plain + (match["power"] or "")) / (100 if match["unit"] == "%" else 1)
    is_negative = match["open"] or "-" in match.group("sign", "late_sign", "last_sign")
    return -number if is_negative else number


def is_number(text: str) -> bool:
    return text.isdecimal() or parse(text, ".") is not None or parse(text, ",") is not None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that more of these cells need. 1,234 needs neither."""
    lead = sum(
        (parse(cell, ".") is not None) - (parse(cell, ",") is not None)
        for cell in cells
        if "." in cell or "," in cell
    )
    return None if lead == 0 else "." if lead > 0 else ","
