"""Confusion, Mistakes and Map: the tabs that look at many examples at once."""

from collections.abc import Mapping
from typing import Any

from nnviz.analysis.predictions import predict_examples
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.views.examples.activation_map import ActivationMap
from nnviz.ui.views.examples.confusion import Confusion
from nnviz.ui.views.examples.gallery import Mistakes, Send


class PredictionTabs:
    def __init__(self, page: NetworkPage, send: Send) -> None:
        self._page = page
        self.predictions = BackgroundResult(page.session, predict_examples)
        self.confusion = Confusion(page.view_model, self.predictions, send)
        self.mistakes = Mistakes(page.view_model, self.predictions, send)
        self.map = ActivationMap(page.view_model, send)

    def view(self) -> dict[str, Any]:
        return {
            "confusion_cell": list(self.confusion.grid.pinned or ()),
            "map_layer": self.map.layer,
        }

    def set_view(self, view: Mapping[str, Any]) -> None:
        """`confusion_cell` is [label, answer] or []. `map_layer` counts from the inputs, as 0."""
        match view.get("confusion_cell"):
            case [int(label), int(answer)] if min(label, answer) >= 0:
                self.confusion.grid.pin((label, answer))
            case []:
                self.confusion.grid.pin(None)
        layer = view.get("map_layer", self.map.layer)
        if layer is None or (isinstance(layer, int) and layer >= 0):
            self.map.set_layer(layer)

    def fit_data(self) -> None:
        """Regression has no classes to confuse."""
        self._page.network.offer_tab(
            "confusion", not self._page.session.state.dataset.is_regression
        )


def add_prediction_tabs(page: NetworkPage, send: Send) -> PredictionTabs:
    """Put the tabs beside "Network". `send` is to show the given row of `dataset.examples`."""
    tabs = PredictionTabs(page, send)
    for key, tip, widget in (
        ("confusion", "Which classes it takes for which", tabs.confusion),
        ("mistakes", "Where it is most wrong. Click one to send it through", tabs.mistakes),
        ("map", "How a layer sorts the examples", tabs.map),
    ):
        page.network.add_tab(key, key.capitalize(), tip, widget)
    page.extras.append(tabs)
    page.session.restarted.connect(tabs.fit_data)
    tabs.fit_data()
    return tabs
