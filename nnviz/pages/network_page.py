"""What every page with a network declares."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from nnviz.analysis.diagnosis.findings import Finding
from nnviz.analysis.predictions import Predictions
from nnviz.analysis.scene import Colouring, Scene
from nnviz.pages.spec import ViewPart
from nnviz.training.runs import Run
from nnviz.training.state import State

Index = Annotated[int, Meta(ge=0)]

TARGETS = (
    "network-panel network legend layer colouring preset settings finished-epochs score "
    "what-is-scored arithmetic curves accuracy-plot cost-plot legend-of-the-curves time-axis log "
    "copy-the-log runs results-of-the-runs compare clear inspect inspected-part workings "
    "activation-curve edited-number value weight switch-off remove matrix matrix-equation "
    "one-update stages-of-the-update start back gradients gradient-size-in-each-layer"
)
PREDICTION_TARGETS = (
    f"{TARGETS} confusion confusion-matrix examples-in-this-cell mistakes previous-page next-page "
    "map layer-of-the-map"
)


class NetworkTabs(ViewPart, frozen=True):
    """None leaves a panel as it is. Each page names its own tabs for `input` and `output`."""

    input: Any = None
    network: Literal["network", "confusion", "mistakes", "map"] | None = None
    output: Any = None
    details: Literal["curves", "runs", "inspect", "matrix", "update", "gradients"] | None = None


class NetworkPageView(ViewPart, frozen=True):
    """Each page adds its `tabs`."""

    colouring: Colouring = "auto"
    axis: Literal["epochs", "updates", "seconds"] = "epochs"
    log_cost: bool = False  # the cost is on a logarithmic scale
    log: bool = False  # each epoch's result is listed beside the curves
    # Nothing, [layer, unit] or [layer, unit, source], where source −1 is the bias.
    selection: Annotated[tuple[int, ...], Meta(max_length=3)] = ()
    stage: int = -1  # of One update; below 0, it has not begun


class PredictionsView(NetworkPageView, frozen=True):
    """Of a page that has Confusion, Mistakes and Map."""

    confusion_cell: Annotated[tuple[Index, ...], Meta(max_length=2)] = ()  # label and answer
    map_layer: Index | None = None


@dataclass(frozen=True, eq=False)
class Situation:
    """All that the facts of a page with a network are computed from."""

    scene: Scene
    view: Any  # the page's own
    earlier_runs: tuple[Run, ...] = ()
    finding: Finding | None = None
    predictions: Predictions | None = None  # for the test set, once they have been worked out

    @property
    def state(self) -> State:
        return self.scene.state
