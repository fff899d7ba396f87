"""Published sets whose files hold only numbers, so that they are known by their names."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from numpy import ascontiguousarray, ndarray

FASHION = (
    *("T-shirt", "Trouser", "Pullover", "Dress", "Coat"),
    *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
)
_EMNIST = r"(?<![a-z])emnist"
_CLASS_NAMES = {
    "fashion": dict(enumerate(FASHION)),
    f"{_EMNIST}.*letters": dict(enumerate(ascii_uppercase, start=1)),
    f"{_EMNIST}.*(balanced|bymerge)": dict(enumerate(digits + ascii_uppercase + "abdefghnqrt")),
    f"{_EMNIST}.*byclass": dict(enumerate(digits + ascii_uppercase + ascii_lowercase)),
}


def known_class_names(name: str, numbers: ndarray) -> tuple[str, ...] | None:
    for pattern, names in _CLASS_NAMES.items():
        if re.search(pattern, name.lower()) and set(numbers) <= names.keys():
            return tuple(names[int(number)] for number in numbers)
    return None


def upright(name: str, pixels: ndarray) -> tuple[ndarray, tuple[str, ...]]:
    """The images, and a note if they had to be turned."""
    if not re.search(_EMNIST, name.lower()):
        return pixels, ()
    note = "Turned the images upright, since EMNIST stores them column by column."
    return ascontiguousarray(pixels.transpose(0, 2, 1)), (note,)
