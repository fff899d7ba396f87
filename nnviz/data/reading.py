"""What every reader of users' files shares: limits, progress, and one-line messages."""

import math
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.errors import Cancelled, UserError

MAX_BYTES = 1_000_000_000  # of a file, and of what an archive unpacks to
MAX_VALUES = 100_000_000  # cells of a table, or pixels of all images
MAX_CLASSES = 1000

_CELLS_APART = bytes.maketrans(b",;", b"  ")

# Called now and then with the share that is done. It raises `Cancelled` to abandon the work.
Progress = Callable[[float], None]


def quietly(done: float) -> None:
    """The `Progress` of a caller that shows none."""


def name_of(path: Path) -> str:
    """A file's name as one line that can be shown and saved, whatever bytes it is made of."""
    return "".join(c if c.isprintable() else "?" for c in path.name or path.resolve().name)


def quoted(text: str) -> str:
    """A piece of a user's file, short enough for a message."""
    return repr(text if len(text) <= 40 else f"{text[:39]}…")


def listed(names: tuple[str, ...] | list[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def reading(path: Path, what: str) -> Iterator[None]:
    """Turns whatever goes wrong inside into a message that names the file.

    Parsers meet damage with exceptions of every kind, so all are caught.
    """
    name = name_of(path)
    try:
        if path.is_file():
            check_bytes(path.stat().st_size)
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            yield
    except Cancelled:
        raise
    except UserError as mistake:
        if str(mistake).startswith(f"{name}: "):
            raise
        raise UserError(f"{name}: {mistake}") from mistake
    except MemoryError:
        raise UserError(f"{name}: There is not enough memory to open it.") from None
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            raise UserError(f"{name}: {error.strerror}.") from error
        raise UserError(f"{name}: This {what} is damaged or cut short.") from error


def check_bytes(size: int, verb: str = "is") -> None:
    if size > MAX_BYTES:
        raise UserError(f"It {verb} {size / 1e9:,.1f} GB; the limit is {MAX_BYTES / 1e9:g} GB.")


def check_values(count: int) -> None:
    if count > MAX_VALUES:
        raise UserError(f"It holds more than the limit of {MAX_VALUES:,} values.")


def text_encoding(data: bytes) -> str:
    """chardet goes by the statistics of a language, which a table's numbers would drown."""
    import chardet

    if not data.isascii() and b"\0" not in data:  # UTF-16 cannot be cut byte by byte
        words = data.translate(_CELLS_APART, b"0123456789.-")
        starts = range(0, len(words), 2**20)
        data = b"".join(b" ".join(words[at : at + 2**20].split()) for at in starts)
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    if found is None:
        raise UserError("It is not text, nor any other kind of file that nnviz opens.")
    return found


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """A zip file never gives more than its list promises, so checking the list stops bombs."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), "unpacks to")
        yield archive


def read_array(archive: zipfile.ZipFile, member: str) -> ndarray:
    """One .npy file, whose header is checked before any memory is set aside for it."""
    npy = np.lib.format
    with archive.open(member) as file:
        is_first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise UserError(f"{quoted(member)} holds pickled objects, which nnviz never loads.")
        check_values(math.prod(shape))
        if math.prod(shape) * dtype.itemsize != archive.getinfo(member).file_size - file.tell():
            raise ValueError("the header does not match the contents")
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)
