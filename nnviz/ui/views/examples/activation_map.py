"""Examples as dots, placed by a layer's activations. As it learns, the classes pull apart."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QWidget

from nnviz.analysis.projection import Projection, project
from nnviz.analysis.scene import Scene
from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.examples.gallery import Heading, Send
from nnviz.ui.views.examples.scatter import Scatter
from nnviz.ui.widgets.controls import Dropdown, column, row


def layer_titles(sizes: tuple[int, ...]) -> dict[int, str]:
    hidden = range(1, len(sizes) - 1)
    names = ["Hidden layer" if len(hidden) == 1 else f"Hidden layer {layer}" for layer in hidden]
    return dict(enumerate(["Inputs", *names, "Outputs"]))


def shown_layer(wanted: int | None, sizes: tuple[int, ...]) -> int:
    """Left to itself, the map shows the last hidden layer or, without one, the outputs."""
    return max(len(sizes) - 2, 1) if wanted is None else min(wanted, len(sizes) - 1)


class ActivationMap(QWidget):
    def __init__(self, view_model: ViewModel, send: Send) -> None:
        super().__init__()
        self._view_model = view_model
        self.layer: int | None = None
        self._last: Projection | None = None  # belongs to the thread that projects
        self.projections = BackgroundResult(view_model.session, partial(self._project, None))
        self.scatter = Scatter(view_model, send)
        self.heading = Heading("muted")
        self.layer_choice = Dropdown("Layer of the map", "Whose activations place the dots", {})
        self.layer_choice.chosen.connect(self.set_layer)
        top = row(self.layer_choice, self.heading, stretch=(0, 1))
        self.setLayout(column(top, self.scatter, spacing=4))
        view_model.watch(self, self._show_layers, every_ms=100)
        self.projections.feed(view_model, self, self._show)

    def set_layer(self, layer: int | None) -> None:
        if layer != self.layer:
            self.layer, self.projections.work = layer, partial(self._project, layer)
            self._view_model.set()

    def _project(
        self,
        wanted: int | None,
        network: Network,
        dataset: Dataset,
        check_cancelled: Callable[[], None],
    ) -> Projection:
        layer = shown_layer(wanted, network.sizes)
        self._last = project(network, dataset, layer, self._last, check_cancelled)
        return self._last

    def _show_layers(self, scene: Scene) -> None:
        if len(scene.sizes) != self.layer_choice.count():
            self.layer_choice.set_options(layer_titles(scene.sizes))
        self.layer_choice.show_choice(shown_layer(self.layer, scene.sizes))

    def _show(self, projection: Projection | None) -> None:
        self.scatter.show_projection(projection)
        words = ""
        if projection:
            words, width = projection.description, len(projection.mean)
            if not projection.points.any():
                words += ", all alike in this layer"
            elif width > 2:
                kept = f"{projection.kept * 100:.0f} % of the variance"
                words += f". PCA: 2 of {width:,} dimensions, {kept}"
        self.heading.setText(words)
