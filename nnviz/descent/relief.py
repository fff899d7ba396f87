"""A landscape of two variables as a surface in space: where its points are seen, and which are.

The view is from far away, so each upright line of the picture shows one straight cut through the
ground. Along a cut, a point is hidden when nearer ground reaches higher in the picture.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.descent.contours import GRID_POINTS, cost_grid, cost_range
from nnviz.descent.landscapes import Landscape
from nnviz.descent.run import turned
from nnviz.descent.settings import extent

HEIGHT = 0.34  # of the highest point, as a share of the landscape's width
CUTS, SAMPLES = 400, 170  # across the picture, and along each cut
LIGHT = np.array([-0.62, -0.25, 0.74])  # towards it: from the viewer's left, and above
MOST_TILT = 85


class Camera(NamedTuple):
    """In degrees. With both at 0 it sees the map."""

    turn: float = -18.0  # of the ground, anticlockwise
    tilt: float = 40.0  # away from looking straight down


class Cuts(NamedTuple):
    """A row for each cut, from the left, with its samples from near to far."""

    points: ndarray
    costs: ndarray
    ups: ndarray  # in the picture


class Relief:
    """The ground between two corners. Places in its picture are (across, up), in units of v."""

    def __init__(self, surface: Landscape, low: ndarray, high: ndarray, camera: Camera) -> None:
        self.surface, self.low, self.high, self.camera = surface, low, high, camera
        self._right, self._away = (turned(axis, -camera.turn) for axis in np.eye(2))
        self._cos, self._sin = np.cos(np.radians(camera.tilt)), np.sin(np.radians(camera.tilt))
        self.corners = np.array([low, (high[0], low[1]), high, (low[0], high[1])])
        self.lowest = cost_range(surface)[0]
        highest = float(self.cost(surface.grid(low, high, 21)).max())
        self.stretch = HEIGHT * surface.width / (highest - self.lowest)  # height for a unit of cost
        self.left, self.right = np.sort(self.corners @ self._right)[[0, -1]]

    def cost(self, points: ndarray) -> ndarray:
        """From the grid, since a neuron's costs take too long to work out for each frame."""
        return self._between(cost_grid(self.surface)[1], points)

    def project(self, points: ndarray, costs: ndarray | float | None = None) -> ndarray:
        """On the ground, unless other costs are given."""
        heights = ((self.cost(points) if costs is None else costs) - self.lowest) * self.stretch
        ups = points @ self._away * self._cos + heights * self._sin
        return np.stack([points @ self._right, ups], axis=-1)

    @cached_property
    def cuts(self) -> Cuts:
        middles = (np.arange(CUTS) + 0.5) / CUTS
        return self._cut(self.left + (self.right - self.left) * middles, SAMPLES)

    @cached_property
    def horizons(self) -> tuple[ndarray, ndarray]:
        """The lowest and the highest that the ground has reached so far along each cut."""
        ups = self.cuts.ups
        return np.minimum.accumulate(ups, axis=1), np.maximum.accumulate(ups, axis=1)

    def light(self) -> ndarray:
        """How squarely it falls on each sample of the cuts, from −1 to 1."""
        low, high = extent(self.surface)
        spacing = (high - low) / (GRID_POINTS - 1)
        along_2, along_1 = np.gradient(cost_grid(self.surface)[1] * self.stretch, *spacing[::-1])
        x, y = LIGHT[0] * self._right + LIGHT[1] * self._away
        facing = (LIGHT[2] - x * along_1 - y * along_2) / np.sqrt(1 + along_1**2 + along_2**2)
        return self._between(facing, self.cuts.points)

    def holds(self, points: ndarray) -> ndarray:
        return ((points >= self.low - 1e-9) & (points <= self.high + 1e-9)).all(axis=-1)

    def sees(self, points: ndarray, lifts: ndarray | float = 0) -> ndarray:
        """Whether the upper side of the ground is in view at each, or the air so far above it."""
        return self._is_near(self.horizons[1], points, lifts * self._sin)

    def sees_underside(self, points: ndarray) -> ndarray:
        return self._is_near(self.horizons[0], points, 0)

    def point_at(self, across: float, up: float) -> ndarray | None:
        """The point whose upper side is seen at this place, if there is one."""
        if not self.left <= across <= self.right:
            return None
        (points,), _, (ups,) = self._cut(np.array([across]), 2000)
        first = int((ups >= up).argmax())
        if not first:  # below the near edge, or above everything
            return None
        share = (up - ups[first - 1]) / (ups[first] - ups[first - 1])
        return points[first - 1] + share * (points[first] - points[first - 1])

    def _is_near(self, horizon: ndarray, points: ndarray, leeway: ndarray | float) -> ndarray:
        share = (points @ self._right - self.left) / (self.right - self.left)
        cut = (share * CUTS).clip(0, CUTS - 1).astype(int)
        near, far = (self.cuts.points[cut, end] @ self._away for end in (0, -1))
        along = (points @ self._away - near) / np.maximum(far - near, 1e-9)
        sample = np.rint(along.clip(0, 1) * (SAMPLES - 1)).astype(int)
        gap = horizon[cut, sample] - self.cuts.ups[cut, sample]
        return self.holds(points) & (np.abs(gap) < leeway + 1e-4 * self.surface.width)

    def _cut(self, across: ndarray, samples: int) -> Cuts:
        feet = across[:, None] * self._right
        away = np.where(np.abs(self._away) < 1e-12, 1e-12, self._away)
        enters, leaves = np.sort([(self.low - feet) / away, (self.high - feet) / away], axis=0)
        near, far = enters.max(axis=1), leaves.min(axis=1)
        depths = np.linspace(near, far, samples, axis=1, dtype=np.float32)
        feet, away = feet.astype(np.float32), away.astype(np.float32)
        points = np.moveaxis(feet.T[:, :, None] + away[:, None, None] * depths, 0, -1)
        costs = self.cost(points)
        heights = (costs - self.lowest) * self.stretch
        return Cuts(points, costs, depths * float(self._cos) + heights * float(self._sin))

    def _between(self, grid: ndarray, points: ndarray) -> ndarray:
        """Bilinear. Beyond the grid, it has the value at the nearest edge."""
        (low, high), last = extent(self.surface), GRID_POINTS - 1
        x, y = (
            ((points[..., at] - float(low[at])) * float(last / (high[at] - low[at]))).clip(0, last)
            for at in (0, 1)
        )
        column, row = np.minimum(np.floor(x), last - 1), np.minimum(np.floor(y), last - 1)
        index, x, y = (row * GRID_POINTS + column).astype(np.intp), x - column, y - row
        values = grid.ravel().astype(x.dtype)
        a, b, c, d = (values[shift:][index] for shift in (0, 1, GRID_POINTS, GRID_POINTS + 1))
        below, above = a + (b - a) * x, c + (d - c) * x
        return below + (above - below) * y
