"""The way from raw data to what a network receives. It is saved with the network."""

from functools import lru_cache

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.features import expand


class Transform(msgspec.Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Each raw column becomes (x − offset) × scale. Then `terms`, if any, are built from those.

    `offset` and `scale` hold one number for all columns, or one for each.
    """

    offset: tuple[float, ...] = (0.0,)
    scale: tuple[float, ...] = (1.0,)
    terms: tuple[str, ...] = ()
    image_shape: tuple[int, int] | None = None  # rows and columns, when an example is a picture
    # A regression's label is its network's output × label_scale + label_offset.
    label_offset: float = 0.0
    label_scale: float = 1.0

    def apply(self, raw: ndarray) -> ndarray:
        """Double-precision data stays so. Anything else, such as bytes, becomes float32."""
        dtype = np.dtype(np.float64 if raw.dtype == np.float64 else np.float32)
        offset, scale = _as_arrays(self, dtype)
        inputs = raw.astype(dtype)
        if offset is not None:
            inputs -= offset
        inputs *= scale
        return expand(inputs, self.terms) if self.terms else inputs

    def then(self, second: "Transform") -> "Transform":
        """The one that scales by this and then by the second, which keeps its other parts."""
        offset = np.add(self.offset, np.divide(second.offset, self.scale))
        scale = np.multiply(self.scale, second.scale)
        return msgspec.structs.replace(
            second,
            offset=tuple(offset.tolist()) if offset.any() else (0.0,),
            scale=tuple(scale.tolist()),
            image_shape=self.image_shape,
        )

    def to_label(self, outputs: ndarray) -> ndarray:
        """A regression's outputs, in the label's own units."""
        return outputs * self.label_scale + self.label_offset


@lru_cache(maxsize=16)
def _as_arrays(transform: Transform, dtype: np.dtype) -> tuple[ndarray | None, ndarray]:
    offset = np.array(transform.offset, dtype).squeeze() if any(transform.offset) else None
    return offset, np.array(transform.scale, dtype).squeeze()
