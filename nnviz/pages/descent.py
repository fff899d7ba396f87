"""Descent: the update rules, on costs of one or two variables."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nnviz.descent import measurements as measured
from nnviz.descent.measurements import best_angle, coming_change, minimum_reached
from nnviz.descent.relief import MOST_TILT, Camera
from nnviz.descent.run import BATCHES, MOST_STEPS, Descent, Racer
from nnviz.descent.settings import RULES, Settings
from nnviz.pages.spec import Fact, FactSpec, PageSpec, ViewPart


class DescentTabs(ViewPart, frozen=True):
    input: Literal["try"] | None = None
    landscape: Literal["landscape"] | None = None
    output: Literal["steps", "fit", "circle", "cloud", "race"] | None = None
    details: Literal["curves"] | None = None


class DescentView(Settings, frozen=True, forbid_unknown_fields=True):
    steps: Annotated[int, Meta(ge=0, le=MOST_STEPS)] = 0  # to take at once
    picture: Literal["map", "surface"] = "map"  # of a landscape of two variables
    turn: Annotated[float, Meta(ge=-180, le=180)] = Camera().turn
    tilt: Annotated[float, Meta(ge=0, le=MOST_TILT)] = Camera().tilt
    log_cost: bool = False
    tabs: DescentTabs = DescentTabs()

    def applied_to(self, settings: Settings, names: Collection[str]) -> Settings:
        """Only the named ones. Raises UserError if they do not go together."""
        given = (name for name in Settings.__struct_fields__ if name in names)
        return settings.but(**{name: getattr(self, name) for name in given})


def _step_length(run: Descent) -> float:
    return float(np.linalg.norm(coming_change(run).steps))


def _angle(run: Descent) -> float:
    if run.settings.mode == "circle":
        return run.settings.angle
    lengths = run.gradient_length * _step_length(run)
    cosine = np.clip(coming_change(run).estimated / lengths, -1, 1) if lengths else 1
    return float(np.degrees(np.arccos(cosine)))


def _coordinate(point: int, at: int, run: Descent) -> float | None:
    return float(run.ball.path[point, at]) if at < run.surface.variables else None


def _of_racer(kind: type[Fact], meaning: str, key: str, compute: Callable[..., float]) -> FactSpec:
    """`compute` takes the run and the racer with this key, if there is one."""
    return FactSpec(
        kind, meaning, lambda run: next((compute(run, r) for r in run.racers if r.key == key), None)
    )


def _spread(run: Descent, racer: Racer) -> float:
    return measured.spread(run.racers[-1].position, racer.batch or 1)


def _ended_as(ending: str, meaning: str) -> FactSpec:
    return FactSpec(bool, meaning, lambda run: run.ball.ending == ending)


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
    "gradient_length": FactSpec(float, "‖∇C‖", lambda run: run.gradient_length),
    "step_length": FactSpec(float, "the coming step's length", _step_length),
    "angle": FactSpec(float, "its angle to ∇C, in degrees", _angle),
    "estimated_change": FactSpec(float, "∇C·Δv", lambda run: float(coming_change(run).estimated)),
    "true_change": FactSpec(float, "C(v + Δv) − C(v)", lambda run: float(coming_change(run).true)),
    "best_angle": FactSpec(float, "where a step of length ε truly gains most", best_angle),
    "minimum": FactSpec(
        int, "the one that it is in, from 1 for the deepest, or 0", minimum_reached
    ),
    "minimum_kind": FactSpec(
        str, "global, local or none", lambda run: measured.minimum_kind(minimum_reached(run))
    ),
    "settled": _ended_as("settled", "it has come to rest in a minimum"),
    "still": _ended_as("still", "it stands where the gradient is 0"),
    "diverged": _ended_as("diverged", "it has left the map"),
    "ended": FactSpec(bool, "whether the run has ended", lambda run: run.has_ended),
    "oscillating": FactSpec(
        bool, "three steps each turned back", lambda run: run.ball.is_oscillating
    ),
    "bouncing": FactSpec(bool, "steps of ε do so within ε of a minimum", measured.is_bouncing),
    "leader": FactSpec(str, "the lowest racer", lambda run: run.leader.title),
}
for _key in (*RULES, *BATCHES):
    FACTS[f"cost_{_key}"] = _of_racer(float, "its cost", _key, lambda _, racer: racer.cost)
    FACTS[f"updates_{_key}"] = _of_racer(int, "its updates", _key, lambda _, racer: racer.updates)
for _key in BATCHES:
    FACTS[f"spread_{_key}"] = _of_racer(float, "its gradients' RMS error", _key, _spread)

SPEC = PageSpec(
    DescentView,
    FACTS,
    "try mode one-ball ε-circle batch-race rule-race landscape landscape-panel rule learning-rate "
    "step-length angle start-1 start-2 steps fit the-neuron-s-fit angles change-in-cost gradients "
    "race standings cost cost-against-steps key-to-the-curves arithmetic-of-the-next-step "
    "map surface",
)
