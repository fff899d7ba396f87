"""Small changes to a picture that a person would shrug off, and a network may not."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray
from PIL import Image


class Distortion(NamedTuple):
    across: int = 0  # pixels to the right
    down: int = 0
    turn: int = 0  # degrees clockwise
    noise: int = 0  # its standard deviation, in per cent of full ink

    def apply(self, raw: ndarray, shape: tuple[int, int]) -> ndarray:
        """`raw` is a flat row of pixels from 0 to 255. The noise is the same grain every time."""
        if not any(self):
            return raw
        pixels = raw.reshape(shape).astype(np.float32)
        paper = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]))
        moved = Image.fromarray(pixels).rotate(
            -self.turn,
            Image.Resampling.BILINEAR,
            translate=(self.across, self.down),
            fillcolor=float(paper),
        )
        grain = np.random.default_rng(0).standard_normal(shape) * (255 * self.noise / 100)
        return (np.asarray(moved) + grain).round().clip(0, 255).astype(raw.dtype).ravel()
