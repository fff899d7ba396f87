"""Examples as dots, placed by a layer's activations. As it learns, the classes pull apart."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QWidget

from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network
from nnviz.training.projection import Projection, project
from nnviz.ui.model.bench import Bench
from nnviz.ui.model.scene import Scene
from nnviz.ui.views.controls import Dropdown, column, row
from nnviz.ui.views.gallery import Heading, Send
from nnviz.ui.views.live import Live
from nnviz.ui.views.scatter import Scatter


def layer_titles(sizes: tuple[int, ...]) -> dict[int, str]:
    hidden = range(1, len(sizes) - 1)
    names = ["Hidden layer" if len(hidden) == 1 else f"Hidden layer {layer}" for layer in hidden]
    return dict(enumerate(["Inputs", *names, "Outputs"]))


def shown_layer(wanted: int | None, sizes: tuple[int, ...]) -> int:
    """Left to itself, the map shows the last hidden layer or, without one, the outputs."""
    return max(len(sizes) - 2, 1) if wanted is None else min(wanted, len(sizes) - 1)


class ActivationMap(QWidget):
    def __init__(self, bench: Bench, send: Send) -> None:
        super().__init__()
        self._bench = bench
        self.layer: int | None = None
        self._last: Projection | None = None  # belongs to the thread that projects
        self.projections = Live(bench.session, partial(self._project, None))
        self.scatter = Scatter(bench, send)
        self.heading = Heading("muted")
        self.layer_choice = Dropdown("Layer of the map", "Whose activations place the dots", {})
        self.layer_choice.chosen.connect(self.set_layer)
        top = row(self.layer_choice, self.heading)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.scatter, spacing=4))
        bench.watch(self, self._show_layers, every_ms=100)
        self.projections.feed(bench, self, self._show)

    def set_layer(self, layer: int | None) -> None:
        if layer != self.layer:
            self.layer, self.projections.work = layer, partial(self._project, layer)
            self._bench.set()

    def _project(
        self, wanted: int | None, network: Network, dataset: Dataset, breathe: Callable[[], None]
    ) -> Projection:
        layer = shown_layer(wanted, network.sizes)
        self._last = project(network, dataset, layer, self._last, breathe)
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
