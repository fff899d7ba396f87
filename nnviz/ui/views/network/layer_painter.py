"""What draws one kind of layer. The frame itself draws what all kinds share."""

from collections.abc import Mapping
from types import MappingProxyType

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.analysis.selection import Edge, Selection
from nnviz.ui.views.network.layout import LayerColumn, NetworkLayout
from nnviz.ui.views.network.transition import Transition


class LayerPainter:
    """Draws what leads into the `layers` of one kind. A new one is made for each layout.

    A subclass gets these defaults: plain columns of neurons, with nothing between them.
    """

    labels: Mapping[Edge, QRectF] = MappingProxyType(
        {}
    )  # where weights are written; those can be dragged

    def __init__(self, layout: NetworkLayout, layers: list[int]) -> None: ...

    @staticmethod
    def place(layout: NetworkLayout, layer: int, left: float) -> LayerColumn | None:
        """Its own arrangement after an image, from `left` on. From the first None onwards, the
        layers stand in plain columns."""
        return None

    def prepare(self, scene: Scene, transition: Transition) -> None:
        """Works out what the next key frame shows. The transition says how far a change has got."""

    def paint_under(self, painter: QPainter) -> None:
        """Before the neurons are drawn. In training, only for key frames."""

    def paint_over(self, painter: QPainter) -> None:
        """After them."""

    def part_at(self, point: QPointF, within: float) -> Selection:
        """Asked only where there is no neuron."""
        return None
