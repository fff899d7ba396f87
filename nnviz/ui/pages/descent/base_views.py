"""What the views of this page share: following the descent, and the racers' colours."""

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from nnviz.descent.run import Descent
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.drawing.paint import Span
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.theme import look


class DescentCanvas(Canvas):
    def __init__(
        self, session: DescentSession, name: str, width: float = 0, height: float = 0
    ) -> None:
        super().__init__(name, width, height)
        self.session = session
        session.changed.connect(self.update)


class DescentPlot(QWidget):
    """Subclasses lay out a plot and fill it, which they are asked to do only while it is seen."""

    def __init__(self, session: DescentSession) -> None:
        super().__init__()
        self.session = session
        session.changed.connect(self.refresh)
        look.changed.connect(self.refresh)

    def fill(self, shown: Descent) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible():
            self.fill(self.session.shown)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


def racer_ink(index: int) -> str:
    return ("ball", "second_ball", "text")[index]


def legend_entry(name: str, ink: str) -> list[Span]:
    return [Span("● ", ink), Span(name)]
