"""What a lesson can quote about the example on show and the selection."""

import math

from nnviz.lessons.facts import Fact
from nnviz.training import edits
from nnviz.training.scoring import score
from nnviz.ui.model.scene import Scene
from nnviz.ui.model.selection import Edge

NUDGE = 1e-6


def scene_facts(scene: Scene) -> dict[str, Fact]:
    """Every name is always present; what does not apply is NaN."""
    last, (layer, unit) = scene.last, (scene.subject.layer, scene.subject.unit)
    winner, walk = scene.answer if scene.network.output_size > 1 else 0, scene.walk
    found = measured = math.nan
    if isinstance(scene.selection, Edge):
        found = scene.value(scene.selection, "gradient") / scene.network.gain
        measured = _nudged_slope(scene, scene.selection)
    return {
        "output": float(scene.a(last)[winner]),
        "z": float(scene.z(last)[winner]),
        "answer": scene.answer,
        "label": math.nan if scene.example.label is None else scene.example.label,
        "stage": walk.stage.kind if walk else "none",
        "selected_z": float(scene.z(layer)[unit]) if layer else math.nan,
        "selected_a": float(scene.a(layer)[unit]),
        "selected_delta": float(walk.update.delta(layer, walk.example)[unit])
        if walk and layer
        else math.nan,
        "selected_gradient": found,
        "measured_gradient": measured,
        "gradient_gap": abs(found - measured),
    }


def _nudged_slope(scene: Scene, edge: Edge) -> float:
    """The slope of the walk's cost by finite differences, which need double precision."""
    if scene.walk is None or scene.dataset.dtype != float:
        return math.nan
    batch, costs = scene.dataset.train[scene.walk.update.rows], []
    weight = scene.value(edge) / scene.network.gain
    for nudge in (NUDGE, -NUDGE):
        nudged = edits.set_weight(scene.state, edge.layer, edge.unit, edge.source, weight + nudge)
        costs.append(score(nudged.network, scene.dataset, batch, scene.state.experiment.cost).cost)
    return (costs[0] - costs[1]) / (2 * NUDGE)
