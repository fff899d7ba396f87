"""Confusion, Mistakes and Map: the tabs that look at many examples at once."""

from nnviz.analysis.predictions import predict_examples
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.theme import look
from nnviz.ui.views.examples.activation_map import ActivationMap
from nnviz.ui.views.examples.confusion import Confusion
from nnviz.ui.views.examples.gallery import Mistakes, Send


class PredictionTabs:
    """Each takes the network's place. `send` is to show the given row of `dataset.examples`."""

    def __init__(self, page: NetworkPage, send: Send) -> None:
        self._page = page
        self.predictions = BackgroundResult(page.session, predict_examples)
        self.confusion = Confusion(page.view_model, self.predictions, send)
        self.mistakes = Mistakes(page.view_model, self.predictions, send)
        self.map = ActivationMap(page.view_model, send)
        for key, tip, widget in (
            ("mistakes", "Where it is most wrong. Click one to send it through", self.mistakes),
            ("confusion", "Which classes it takes for which", self.confusion),
            ("map", "How a layer sorts the examples", self.map),
        ):
            page.network.add_tab(key, key.capitalize(), tip, widget)
        page.network.tab_changed.connect(self._keep_clear)
        page.bind("confusion_cell", lambda: self.confusion.grid.pinned or (), self._pin_cell)
        page.bind("map_layer", lambda: self.map.layer, self.map.set_layer)
        page.session.restarted.connect(self._fit_data)
        self._fit_data()

    def _keep_clear(self, tab: str) -> None:
        """Only the network is joined to its neighbours."""
        margin = 0 if tab == "network" else look.px(14)
        self._page.network.layout().setContentsMargins(margin, 0, margin // 2, 0)

    def _pin_cell(self, cell: tuple[int, int]) -> None:
        self.confusion.grid.pin(cell if len(cell) == 2 else None)

    def _fit_data(self) -> None:
        """Regression has no classes to confuse."""
        page = self._page
        page.network.offer_tab("confusion", not page.session.state.dataset.is_regression)
