"""The part of the network's picture that holds the answer, for lessons and screen readers."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtWidgets import QWidget

from nnviz.ui.views.examples.answer import spoken
from nnviz.ui.views.network.layout import NetworkLayout
from nnviz.ui.views.network.picture import NetworkPicture
from nnviz.ui.widgets.controls import stand_in_for


class AnswerArea(QWidget):
    """It draws nothing, and takes no clicks."""

    def __init__(self, picture: NetworkPicture) -> None:
        super().__init__()
        self.setObjectName("answer")
        self.setAccessibleName("Answer")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        stand_in_for(self, "output-panel")
        picture.attach(self, _place)
        picture.view_model.watch(
            picture, lambda scene: self.setAccessibleDescription(spoken(scene)), 100
        )


def _place(layout: NetworkLayout) -> QRectF | None:
    plan, left = layout.plan, layout.columns[-1].rects[0].left() - 6
    return QRectF(left, 0, plan.width - left, plan.height) if plan.has_bars else None
