"""What the name of a column suggests. The values always have a say as well."""

import re

from nnviz.data.tables.parse_cells import name_key


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Whole names, as `name_key` spells them.
LABELS = _set("label labels target classlabel targetclass")
# What happened to a row: seldom a feature, wherever it stands.
OUTCOMES = _set("outcome survived diagnosis churn attrition exited")
# What a row is: the label at either end of a table, but often a feature in its middle.
KINDS = _set("y class species variety quality digit")
SEXES = _set("sex gender")  # often first, and seldom the label

# The last word of a name.
AMOUNTS = _set(
    "price saleprice medv sales profit salary wage rent charges cost fare tip revenue mpg value"
)
CLASS_WORDS = _set("label labels class classes category type species variety digit letter cluster")
VERDICTS = _set(
    "output result response decision status grade rating passed pass admitted approved "
    "purchased bought default fraud spam disease satisfaction"
)
SCALES = _set("hour hours day days week weeks month months year years age time t x epoch step")


def last_word(name: str) -> str:
    """'price' for SalePrice, sale_price and Price (€)."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])|[(\[].*", " ", name))
    return words[-1].casefold() if words else ""


def is_plural(name: str) -> bool:
    return bool(re.search("[^isu]s$", last_word(name)))


def suggests_label(name: str) -> bool:
    """Enough for a last column, where a label usually is."""
    return name_key(name) in LABELS | OUTCOMES | KINDS | {"score", "num"} or last_word(name) in (
        LABELS | OUTCOMES | CLASS_WORDS | VERDICTS
    )
