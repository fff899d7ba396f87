"""The IDX format, in which MNIST and its relatives come."""

import gzip
import math
import struct
from importlib.resources.abc import Traversable

import numpy as np
from numpy import ndarray

from nnviz.data.reading import check_values
from nnviz.errors import UserError

GZIP = b"\x1f\x8b"
MAGIC = b"\0\0\x08"


def read_idx(path: Traversable) -> ndarray:
    """Two zero bytes, the type (8 for bytes), the number of axes, their lengths, the values."""
    with path.open("rb") as stored:
        is_packed = stored.read(2) == GZIP
        stored.seek(0)
        file = gzip.GzipFile(fileobj=stored) if is_packed else stored
        start = file.read(4)
        if start.lstrip().startswith(b"<"):
            raise UserError("It is a web page, not an IDX file: the download probably failed.")
        if start[:3] != MAGIC:
            raise UserError("It is not an IDX file of bytes.")
        shape = struct.unpack(f">{start[3]}I", file.read(4 * start[3]))
        check_values(math.prod(shape))
        values = np.frombuffer(file.read(math.prod(shape)), np.uint8).reshape(shape)
        file.read(1)  # reaching the end makes gzip verify its checksum
    return values
