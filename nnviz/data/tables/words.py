"""Which cells of a column of words mean the same, and which mean nothing."""

import re
from collections.abc import Collection, Sequence

from nnviz.data.tables.parse_cells import MISSING, word_key

PAIRS = (("yes", "no"), ("true", "false"), ("male", "female"))
FEWEST_IN_ALPHABET = 10


def markers_meant_as_words(words: Collection[str], marks_gaps: Collection[str]) -> set[str]:
    """Such as - beside +, and NA beside EU. `marks_gaps` stand for gaps in the table's numbers."""
    markers = MISSING.intersection(words) - {""}
    others = {word for word in words if word not in MISSING} if markers else set()
    are_codes = (
        len(others) > 1
        and all(re.fullmatch("[A-Z]{2,5}", word) for word in others)
        and not any(word.lower() in pair for word in others for pair in PAIRS)
    )

    def is_word(marker: str) -> bool:
        if not marker.strip("-–—"):
            is_opposite = "+" * len(marker) in others
            return is_opposite or (len(others) == 1 and marker not in marks_gaps)
        return marker == "NA" and are_codes and marker not in marks_gaps

    return set(filter(is_word, markers))


def spelling_keys(words: Sequence[str]) -> list[str]:
    """One key for Y, y and Yes. Case is kept where it tells values apart."""
    keys = [word_key(word) for word in words]
    short = {key for key in keys if len(key) <= 2}
    are_genotypes = any(key[:1] != key[1:] == key[:1].lower() for key in short)  # AA, Aa, aa
    in_both_cases = len(short) - len({key.casefold() for key in short})
    if are_genotypes or in_both_cases >= FEWEST_IN_ALPHABET:
        return keys
    keys = [key.casefold() if key in short else key for key in keys] if short else keys
    for pair in PAIRS:
        whole = {form: word for word in pair for form in (word, word[0])}
        if all(key in whole for key in keys):
            return [whole[key] for key in keys]
    return keys
