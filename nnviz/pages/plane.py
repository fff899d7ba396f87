"""Plane: points with one or two coordinates, so that all of a network's function can be seen."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from nnviz.data.builtin.plane import features_of
from nnviz.data.features import count_of_order
from nnviz.pages.network_page import PREDICTION_TARGETS, NetworkTabs, PredictionsView, Situation
from nnviz.pages.run_facts import RUN_FACTS
from nnviz.pages.scene_facts import SCENE_FACTS
from nnviz.pages.spec import FactSpec, PageSpec
from nnviz.training.plane_presets import DEFAULT, PLANE_PRESETS
from nnviz.training.state import State

PICTURE_SIDE = 50  # of the picture whose polynomial features are counted, as in Ng's course
PIXELS = PICTURE_SIDE**2


class PlaneTabs(NetworkTabs, frozen=True):
    input: Literal["data", "features"] | None = None
    output: Literal["output"] | None = None


class PlaneView(PredictionsView, frozen=True):
    tool: Literal["probe", "paint", "erase"] = "probe"
    brush: int = 0  # a class, or one of the heights
    sharp: bool = False  # regions are thresholded
    held_out: bool = True  # test and validation points are drawn
    region: int | None = None  # the one output that is shown; otherwise the answer
    probe: tuple[float, float] | None = None  # where it was put; None for its start
    example: int | None = None  # the row that the probe stands on, if it does
    tabs: PlaneTabs = PlaneTabs()


class PlaneSpec(PageSpec):
    def usable(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Data with one input may have been saved from Table, whose what-if is a probe."""
        settings, tabs, changes = dict(settings), settings.get("tabs"), settings.get("changes")
        if isinstance(tabs, dict):
            settings["tabs"] = {k: tab for k, tab in tabs.items() if tab not in ("row", "answer")}
        if isinstance(changes, dict) and len(changes) == 1:
            settings |= {"probe": [*changes.values(), 0.0], "example": None}
        return super().usable(settings)


def _has_squares(now: Situation) -> bool:
    return {"x1^2", "x2^2"} <= set(features_of(now.state.dataset))


FACTS = {
    "has_squares": FactSpec(bool, "whether both squares are features", _has_squares),
    "picture_inputs": FactSpec(int, "pixels of a 50×50 picture", lambda _: PIXELS),
    "picture_terms": FactSpec(int, "its quadratic terms", lambda _: count_of_order(PIXELS, 2)),
    "colour_picture_terms": FactSpec(int, "in colour", lambda _: count_of_order(3 * PIXELS, 2)),
}
SPEC = PlaneSpec(
    PlaneView,
    RUN_FACTS | SCENE_FACTS | FACTS,
    f"{PREDICTION_TARGETS} data circle xor clouds spiral moons slope bumps wave blank noise "
    "points training classes regenerate features x₁ x₂ x₁² x₂² x₁x₂ sin-x₁ sin-x₂ order "
    "polynomial-order and-for-a-picture output decision-regions region test sharp probe paint "
    "erase the-probe-s-reading",
    partial(State.begin, DEFAULT),
    PLANE_PRESETS,
)
