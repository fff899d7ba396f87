"""What a lesson can quote about the example on show and the selection."""

import math
from collections.abc import Callable
from functools import lru_cache

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge
from nnviz.pages.spec import Fact, FactSpec
from nnviz.training import edits
from nnviz.training.scoring import score

NUDGE = 1e-6


def _selected_z(scene: Scene) -> float:
    layer, unit = scene.subject.layer, scene.subject.unit
    return float(scene.z(layer)[unit]) if layer else math.nan


def _selected_delta(scene: Scene) -> float:
    walk, layer, unit = scene.walk, scene.subject.layer, scene.subject.unit
    return float(walk.update.delta(layer, walk.example)[unit]) if walk and layer else math.nan


def _slope(scene: Scene) -> float:
    if not isinstance(scene.selection, Edge):
        return math.nan
    return scene.value(scene.selection, "gradient") / scene.network.gain


@lru_cache(maxsize=1)
def _nudged_slope(scene: Scene) -> float:
    """The slope of the walk's cost by finite differences, which need double precision."""
    edge = scene.selection
    if not isinstance(edge, Edge) or scene.walk is None or scene.dataset.dtype != float:
        return math.nan
    batch, costs = scene.dataset.train[scene.walk.update.rows], []
    weight = scene.value(edge) / scene.network.gain
    for nudge in (NUDGE, -NUDGE):
        nudged = edits.set_weight(scene.state, edge.layer, edge.unit, edge.source, weight + nudge)
        costs.append(score(nudged.network, scene.dataset, batch, scene.state.experiment.cost).cost)
    return (costs[0] - costs[1]) / (2 * NUDGE)


def _of_scene(kind: type[Fact], meaning: str, compute: Callable[[Scene], Fact]) -> FactSpec:
    return FactSpec(kind, meaning, lambda now: compute(now.scene))


# What does not apply is NaN.
SCENE_FACTS = {
    "output": _of_scene(float, "the winning output", lambda s: float(s.a(-1)[s.winner])),
    "z": _of_scene(float, "its z", lambda s: float(s.z(-1)[s.winner])),
    "answer": _of_scene(int, "the class that wins, from 0", lambda s: s.answer),
    "label": _of_scene(
        float, "the right one", lambda s: math.nan if s.example.label is None else s.example.label
    ),
    "stage": _of_scene(
        str, "of One update, or none", lambda s: s.walk.stage.kind if s.walk else "none"
    ),
    "selected_z": _of_scene(float, "the selected neuron's z", _selected_z),
    "selected_a": _of_scene(
        float, "its activation", lambda s: s.precise_a(s.subject.layer, s.subject.unit)
    ),
    "selected_delta": _of_scene(float, "its δ, in One update", _selected_delta),
    "selected_gradient": _of_scene(float, "the selected weight's gradient", _slope),
    "measured_gradient": _of_scene(float, "the same by finite differences", _nudged_slope),
    "gradient_gap": _of_scene(
        float, "between those two", lambda s: abs(_slope(s) - _nudged_slope(s))
    ),
}
