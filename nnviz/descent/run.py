"""Balls going down a landscape. A run is an immutable value."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, Self

import numpy as np
from numpy import ndarray

from nnviz.descent.landscapes import EXAMPLES, Landscape, neuron_gradient
from nnviz.descent.settings import RULES, Settings
from nnviz.nn.optimizers import OPTIMIZERS, FixedStep, GradientDescent
from nnviz.training.randomness import Purpose, stream

Ending = Literal["", "settled", "still", "repeating", "diverged"]

MOST_STEPS = 2000
BATCHES = {"batch_1": 1, "batch_20": 20, "batch_all": EXAMPLES}  # the size for each racer
ARRIVED = 0.005  # this near a minimum, for three points running
FAR = 10  # widths of the landscape
REPEATS = 12  # steps to and fro between the same two points


@dataclass(frozen=True, eq=False)
class Racer:
    key: str
    title: str
    optimizer: GradientDescent
    path: ndarray  # the start, then a row for each update
    costs: ndarray
    batch: int | None = None  # in the race of batch sizes
    ending: Ending = ""

    @property
    def position(self) -> ndarray:
        return self.path[-1]

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @property
    def updates(self) -> int:
        return len(self.path) - 1

    @property
    def is_oscillating(self) -> bool:
        """Each of its last three steps turned back on the one before."""
        moves = np.diff(self.path[-5:], axis=0)
        return len(moves) == 4 and bool(((moves[1:] * moves[:-1]).sum(axis=1) < 0).all())


@dataclass(frozen=True, eq=False)
class Descent:
    """In the race of batch sizes a step is one example, so that all have seen equally many."""

    settings: Settings
    racers: tuple[Racer, ...]
    steps: int = 0

    @classmethod
    def begin(cls, settings: Settings) -> Self:
        path = np.array([settings.start], float)
        costs = settings.surface.cost(path)
        if settings.mode == "batches":
            racers = []
            for key, size in BATCHES.items():
                title = f"{'Batch' if size < EXAMPLES else 'All'} {size}"
                racers.append(Racer(key, title, GradientDescent(), path, costs, size))
        else:
            rule = "fixed" if settings.has_fixed_length else settings.rule
            keys = list(OPTIMIZERS) if settings.mode == "optimisers" else [rule]
            racers = [Racer(key, RULES[key].title, RULES[key](), path, costs) for key in keys]
        return cls(settings, tuple(racers))

    @property
    def surface(self) -> Landscape:
        return self.settings.surface

    @property
    def ball(self) -> Racer:
        """The only racer, or the first of several."""
        return self.racers[0]

    @property
    def leader(self) -> Racer:
        return min(self.racers, key=lambda racer: racer.cost)

    @property
    def has_ended(self) -> bool:
        return self.steps >= MOST_STEPS or all(racer.ending for racer in self.racers)

    @cached_property
    def gradient(self) -> ndarray:
        return self.surface.gradient(self.ball.position)

    @property
    def gradient_length(self) -> float:
        return float(np.linalg.norm(self.gradient))

    @cached_property
    def next(self) -> "Descent":
        return self.advanced(1)

    def with_settings(self, settings: Settings) -> "Descent":
        """The same path so far, to be continued under other settings."""
        racers = tuple(replace(racer, ending="") for racer in self.racers)
        return Descent(settings, racers, self.steps)

    def advanced(self, steps: int) -> "Descent":
        """So many steps later, or at its end if that comes first."""
        if self.has_ended or steps < 1:
            return replace(self)
        until = min(self.steps + steps, MOST_STEPS)
        racers = tuple(_run(racer, self.settings, until) for racer in self.racers)
        if all(racer.ending for racer in racers):
            until = max(racer.updates * (racer.batch or 1) for racer in racers)
        return Descent(self.settings, racers, until)


def turned(vector: ndarray, degrees: float | ndarray) -> ndarray:
    """Anticlockwise. Many angles give a row each."""
    point = complex(*vector) * np.exp(1j * np.radians(degrees))
    return np.stack([point.real, point.imag], axis=-1)


@lru_cache(maxsize=64)
def _order(seed: int, epoch: int) -> ndarray:
    return stream(seed, Purpose.ORDER, epoch).permutation(EXAMPLES)


def batch_rows(seed: int, size: int, update: int) -> ndarray:
    """The examples of this update, counted from 0. Every batch size meets them in one order."""
    epoch, first = divmod(update * size, EXAMPLES)
    return _order(seed, epoch)[first : first + size]


def _run(racer: Racer, settings: Settings, until: int) -> Racer:
    due = range(racer.updates, until // (racer.batch or 1))
    if racer.ending or not due:
        return racer
    surface, optimizer = settings.surface, racer.optimizer.copy()
    size = settings.length if isinstance(optimizer, FixedStep) else settings.rate
    recent = list(racer.path[-REPEATS - 1 :])
    known = len(recent)
    ending: Ending = ""
    for update in due:
        v = recent[-1].copy()
        if racer.batch:
            gradient = neuron_gradient(v, batch_rows(settings.seed, racer.batch, update))
        else:
            gradient = surface.gradient(v)
        if settings.mode == "circle":
            gradient = turned(gradient, settings.angle - 180)
        optimizer.step(v, gradient, size)
        recent.append(v.round(12))  # six steps of 0.4 from 2.4 reach 0 on paper, so they must here
        if ending := _ending(recent, surface, racer.batch, update):
            break
    new = np.array(recent[known:])
    path, costs = np.concatenate([racer.path, new]), np.append(racer.costs, surface.cost(new))
    return replace(racer, optimizer=optimizer, path=path, costs=costs, ending=ending)


def _ending(points: list[ndarray], surface: Landscape, batch: int | None, update: int) -> Ending:
    if np.abs(points[-1] - surface.centre).max() > FAR * surface.width:
        return "diverged"
    if batch:
        return ""  # the next mini-batch may always move it on
    if (points[-1] == points[-2]).all() and not surface.gradient(points[-1]).any():
        at_minimum = np.abs(surface.minima - points[-1]).max(axis=1).min() < ARRIVED
        return "settled" if at_minimum and update else "still"
    if len(points) > 2 and np.abs(points[-1] - points[-3]).max() < 2 * ARRIVED:
        last = np.array(points[-REPEATS - 1 :])
        if np.abs(last[-3:, None] - surface.minima).max(axis=(0, 2)).min() < ARRIVED:
            return "settled"
        stride = np.abs(last[-1] - last[-2]).max()
        if len(last) > REPEATS and np.abs(last[2:] - last[:-2]).max() < 1e-4 * stride:
            return "repeating"
    return ""
