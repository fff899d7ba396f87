"""The results of this run and the earlier ones, and sets of variants to run with one click."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QMenu, QSizePolicy, QWidget

from nnviz.analysis.scene import Scene
from nnviz.errors import UserError
from nnviz.training.runs import Run, comparisons, name_runs
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.numbers import number, score_text
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.curves.plots import HELD_INK, run_ink
from nnviz.ui.widgets.controls import STRETCH, Button, column, row
from nnviz.ui.widgets.popup import drop_menu

HEADINGS = ("Run", "Final", "Epochs", "Updates", "Seconds")
COLUMN, ROW, NAME_LEFT = 84, 25, 70


class RunTable(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "Results of the runs", height=ROW, every_ms=250)
        self.rows: Sequence[tuple[str, tuple[str, ...]]] = []  # the ink, then the cells
        self._has_own = False

    def show_scene(self, scene: Scene) -> None:
        session = self.view_model.session
        runs = [*session.runs, Run.of(session.tip)]
        inks = [*map(run_ink, range(len(session.runs))), HELD_INK]
        self.rows = [
            (ink, (name, score_text(run.scores()[-1], run.is_regression), *_effort(run)))
            for run, name, ink in zip(runs, name_runs(runs), inks, strict=True)
            if run.history
        ][::-1]
        self.setAccessibleDescription("; ".join(", ".join(cells) for _, cells in self.rows))
        self._has_own = bool(runs[-1].history)
        self.set_height(ROW * (len(self.rows) + 1))
        self.update()

    def draw(self, painter: QPainter) -> None:
        # Figures are left out, last first, before a name is cut short.
        names = max((paint.text_width(cells[0], 16, True) for _, cells in self.rows), default=0)
        room = self.area.width() - NAME_LEFT
        columns = int(min(max((room - names) // COLUMN, 1), len(HEADINGS) - 1))
        first = min(room - COLUMN * columns, max(names, 120))
        for at, (ink, (name, *figures)) in enumerate([("", HEADINGS), *self.rows]):
            line, size, words = (
                QRectF(0, at * ROW, first, ROW),
                16 if ink else 14,
                "text" if ink else "muted",
            )
            if ink:
                which = (
                    "this run" if at == 1 and self._has_own else f"run {len(self.rows) + 1 - at}"
                )
                paint.text(painter, line, which, ink=ink, align="left", bold=True)
            name = paint.elided(name, first + 1, size, at == 1)
            paint.text(painter, line.translated(NAME_LEFT, 0), name, size, words, "left", at == 1)
            for place, figure in enumerate(figures[:columns]):
                cell = QRectF(NAME_LEFT + first + place * COLUMN, line.y(), COLUMN - 2, ROW)
                paint.text(painter, cell, figure, size, words, "right")


def _effort(run: Run) -> tuple[str, str, str]:
    last = run.history[-1]
    return number(round(last.epochs, 2)), number(last.updates), f"{last.seconds:.1f}"


class Runs(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._session = view_model.session
        self.table = RunTable(view_model)
        self.compare_button = Button(
            "Compare…", "Run several variants from one seed, one after another"
        )
        self.menu = QMenu(self)
        self.compare_button.clicked.connect(self._open_menu)
        clear = Button(
            "Clear", "Take the earlier runs off the plots", self._session.forget_runs, kind="link"
        )
        self.setLayout(
            row(self.table, column(self.compare_button, clear, STRETCH, spacing=2), spacing=30)
        )

    def _open_menu(self) -> None:
        self._fill_menu()
        drop_menu(self.menu, self.compare_button)

    def _fill_menu(self) -> None:
        self.menu.clear()
        try:
            offers = comparisons(self._session.state)
        except UserError as mistake:
            self._session.refuse(str(mistake))
            return
        for title, variants in offers.values():
            self.menu.addAction(title, lambda variants=variants: self._session.compare(variants))
