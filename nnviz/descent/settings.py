"""Everything that decides a run on the Descent page, as one validated value."""

from typing import Any, Literal

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.descent.landscapes import LANDSCAPES, Landscape, LandscapeName
from nnviz.errors import UserError
from nnviz.nn.optimizers import OPTIMIZERS, FixedStep, GradientDescent

RULES: dict[str, type[GradientDescent]] = {"sgd": GradientDescent, "fixed": FixedStep, **OPTIMIZERS}
RANGES = {"rate": (0.001, 10.0), "length": (0.01, 2.0), "angle": (0.0, 360.0)}
NAMES = {"rate": "The learning rate", "length": "The step length", "angle": "The angle"}


def suits(mode: str, landscape: str) -> bool:
    """Only the neuron has examples to put in batches, and a circle needs two variables."""
    if mode == "batches":
        return landscape == "neuron"
    return mode != "circle" or LANDSCAPES[landscape].variables == 2


def extent(landscape: Landscape) -> tuple[ndarray, ndarray]:
    """The corners of the ground on which a ball may start. A map fills a window of any shape."""
    if landscape.variables == 1:
        return np.array(landscape.low), np.array(landscape.high)
    reach = landscape.width * np.array([0.9, 0.45])
    return landscape.centre - reach, landscape.centre + reach


def _usual(mode: str, surface: Landscape) -> dict[str, Any]:
    """Momentum builds up to ten times the plain step and a batch of one is noisy, so the races
    go more gently. The circle starts nearer the middle, to have room."""
    rate = float(f"{surface.rate * {'optimisers': 1 / 3, 'batches': 2 / 3}.get(mode, 1):.2g}")
    if mode != "circle":
        return {"start": surface.start, "rate": rate, "length": 0.4}
    start = ((surface.centre + surface.start) / 2).round(1)
    return {"start": tuple(start.tolist()), "rate": rate, "length": 1.0}


class Settings(msgspec.Struct, frozen=True):
    mode: Literal["ball", "circle", "batches", "optimisers"] = "ball"
    landscape: LandscapeName = "parabola"
    start: tuple[float, ...] = LANDSCAPES["parabola"].start
    rule: Literal["sgd", "fixed", "momentum", "adam"] = "sgd"  # of the one ball
    rate: float = LANDSCAPES["parabola"].rate
    length: float = 0.4  # ε
    angle: float = 120.0  # of the step on the ε-circle, in degrees anticlockwise from ∇C
    seed: int = 1  # shuffles the mini-batches

    @property
    def surface(self) -> Landscape:
        return LANDSCAPES[self.landscape]

    @property
    def has_fixed_length(self) -> bool:
        return self.mode == "circle" or (self.mode == "ball" and self.rule == "fixed")

    def but(self, **changes: Any) -> "Settings":
        """Another mode or landscape brings the settings that suit it, unless they are given."""
        try:
            wanted = msgspec.convert(msgspec.structs.asdict(self) | changes, Settings)
        except msgspec.ValidationError as mistake:
            raise UserError(f"Descent has no such setting: {mistake}.") from None
        if (wanted.mode, wanted.landscape) != (self.mode, self.landscape):
            suited = self._suggest(wanted, "landscape" in changes)
            fresh = {key: value for key, value in suited.items() if key not in changes}
            wanted = msgspec.structs.replace(wanted, **fresh | {"mode": suited["mode"]})
        wanted._check()
        return wanted

    def _suggest(self, wanted: "Settings", keep_landscape: bool) -> dict[str, Any]:
        mode: str = wanted.mode
        name: str = wanted.landscape
        if keep_landscape:
            mode = mode if suits(mode, name) else "ball"
        elif not suits(mode, name) or (mode == "optimisers" and wanted.surface.variables == 1):
            name = {"circle": "bowl", "batches": "neuron", "optimisers": "ravine"}[mode]
        suited = {"mode": mode, "landscape": name, **_usual(mode, LANDSCAPES[name])}
        if name == self.landscape and self.start != _usual(self.mode, self.surface)["start"]:
            suited["start"] = self.start  # the user's own
        return suited

    def _check(self) -> None:
        for key, (lowest, highest) in RANGES.items():
            if not lowest <= getattr(self, key) <= highest:
                raise UserError(f"{NAMES[key]} must be from {lowest:g} to {highest:g}.")
        if self.seed < 0:
            raise UserError("The seed cannot be negative.")
        if len(self.start) != self.surface.variables:
            raise UserError("The start needs one number for each variable.")
        for value, lowest, highest in zip(self.start, *extent(self.surface), strict=True):
            if not lowest <= value <= highest:
                limits = f"{lowest:g} to {highest:g}".replace("-", "−")
                raise UserError(f"That start is off the map, which runs from {limits}.")
