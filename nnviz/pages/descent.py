"""Descent: the update rules, on costs of one or two variables."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nnviz.descent import measurements as measured
from nnviz.descent.run import MOST_STEPS, Descent, Racer
from nnviz.descent.settings import RULES, Settings
from nnviz.pages.spec import FactSpec, PageSpec, ViewPart


class DescentTabs(ViewPart, frozen=True):
    input: Literal["try"] | None = None
    landscape: Literal["landscape"] | None = None
    output: Literal["steps", "fit", "circle", "cloud", "race"] | None = None
    details: Literal["curves"] | None = None


class DescentView(Settings, frozen=True, forbid_unknown_fields=True):
    steps: Annotated[int, Meta(ge=0, le=MOST_STEPS)] = 0  # to take at once
    tabs: DescentTabs = DescentTabs()

    def applied_to(self, settings: Settings, names: Collection[str]) -> Settings:
        """Only the named ones. Raises UserError if they do not go together."""
        given = (name for name in Settings.__struct_fields__ if name in names)
        return settings.but(**{name: getattr(self, name) for name in given})


def _step_length(run: Descent) -> float:
    return float(np.linalg.norm(measured.coming_change(run).steps))


def _angle(run: Descent) -> float:
    if run.settings.mode == "circle":
        return run.settings.angle
    lengths = float(np.linalg.norm(run.gradient)) * _step_length(run)
    cosine = np.clip(measured.coming_change(run).estimated / lengths, -1, 1) if lengths else 1
    return float(np.degrees(np.arccos(cosine)))


def _best_angle(run: Descent) -> float | None:
    if run.ground.variables == 1:
        return None
    return float(measured.ANGLES[measured.round_the_circle(run).true.argmin()])


def _minimum(run: Descent) -> int:
    return measured.minimum_reached(run, run.ball)


def _coordinate(point: int, at: int, run: Descent) -> float | None:
    return float(run.ball.path[point, at]) if at < run.ground.variables else None


def _of_racer(key: str, compute: Callable[[Descent, Racer], float], run: Descent) -> float | None:
    return next((compute(run, racer) for racer in run.racers if racer.key == key), None)


def _spread(run: Descent, racer: Racer) -> float:
    return measured.spread(run.racers[-1].position, racer.batch or 1)


def _ended_as(ending: str, meaning: str) -> FactSpec:
    return FactSpec(bool, meaning, lambda run: run.ball.ending == ending)


_BATCHES = ("batch_1", "batch_20", "batch_all")
# In a race, those that name no racer describe the first.
FACTS = {
    "mode": FactSpec(str, "the mode", lambda run: run.settings.mode),
    "landscape": FactSpec(str, "the landscape", lambda run: run.settings.landscape),
    "rule": FactSpec(str, "the rule of one ball", lambda run: run.settings.rule),
    "rate": FactSpec(float, "η", lambda run: run.settings.rate),
    "length": FactSpec(float, "ε", lambda run: run.settings.length),
    "start1": FactSpec(float, "where it began", partial(_coordinate, 0, 0)),
    "start2": FactSpec(float, "the same for a second variable", partial(_coordinate, 0, 1)),
    "v1": FactSpec(float, "where it stands", partial(_coordinate, -1, 0)),
    "v2": FactSpec(float, "the same for a second variable", partial(_coordinate, -1, 1)),
    "steps": FactSpec(int, "steps taken", lambda run: run.steps),
    "cost": FactSpec(float, "the cost there", lambda run: run.ball.cost),
    "gradient_length": FactSpec(float, "‖∇C‖", lambda run: float(np.linalg.norm(run.gradient))),
    "step_length": FactSpec(float, "the coming step's length", _step_length),
    "angle": FactSpec(float, "its angle to ∇C, in degrees", _angle),
    "estimated_change": FactSpec(
        float, "∇C·Δv", lambda run: float(measured.coming_change(run).estimated)
    ),
    "true_change": FactSpec(
        float, "C(v + Δv) − C(v)", lambda run: float(measured.coming_change(run).true)
    ),
    "best_angle": FactSpec(float, "where a step of length ε truly gains most", _best_angle),
    "minimum": FactSpec(int, "the one that it is in, from 1 for the deepest, or 0", _minimum),
    "minimum_kind": FactSpec(
        str, "global, local or none", lambda run: measured.minimum_kind(_minimum(run))
    ),
    "settled": _ended_as("settled", "it has come to rest in a minimum"),
    "still": _ended_as("still", "it stands where the gradient is 0"),
    "diverged": _ended_as("diverged", "it has left the map"),
    "ended": FactSpec(bool, "whether the run has ended", lambda run: run.has_ended),
    "oscillating": FactSpec(
        bool, "three steps each turned back", lambda run: run.ball.is_oscillating
    ),
    "bouncing": FactSpec(bool, "steps of ε do so within ε of a minimum", measured.is_bouncing),
    "leader": FactSpec(
        str, "the lowest racer", lambda run: min(run.racers, key=lambda r: r.cost).title
    ),
}
for _key in (*RULES, *_BATCHES):
    FACTS[f"cost_{_key}"] = FactSpec(
        float, "its cost", partial(_of_racer, _key, lambda _, r: r.cost)
    )
    FACTS[f"updates_{_key}"] = FactSpec(
        int, "its updates", partial(_of_racer, _key, lambda _, r: r.updates)
    )
for _key in _BATCHES:
    FACTS[f"spread_{_key}"] = FactSpec(
        float, "its gradients' RMS error", partial(_of_racer, _key, _spread)
    )

SPEC = PageSpec(
    DescentView,
    FACTS,
    "try mode one-ball ε-circle batch-race rule-race landscape landscape-panel rule learning-rate "
    "step-length angle start-1 start-2 steps fit the-neuron-s-fit angles change-in-cost gradients "
    "race standings cost cost-against-steps key-to-the-curves arithmetic-of-the-next-step",
)
