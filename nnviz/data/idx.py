"""The IDX format, in which MNIST and its relatives come."""

import gzip
import math
import struct
from typing import BinaryIO

import numpy as np
from numpy import ndarray


def read_idx(file: BinaryIO | gzip.GzipFile) -> ndarray:
    """Two zero bytes, the type (8 for bytes), the number of axes, their lengths, the values."""
    _, _, axes = struct.unpack(">HBB", file.read(4))
    shape = struct.unpack(f">{axes}I", file.read(4 * axes))
    return np.frombuffer(file.read(math.prod(shape)), np.uint8).reshape(shape)
