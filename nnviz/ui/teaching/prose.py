"""A lesson's words, with bold, italics, live numbers and typeset maths."""

import math
from collections.abc import Mapping

from PyQt6.QtCore import QByteArray, QRectF, QSize, Qt, QUrl
from PyQt6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PyQt6.QtSvg import QSvgRenderer
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.lessons import maths
from nnviz.lessons.text import Piece, fill_in, pieces
from nnviz.pages.spec import Fact
from nnviz.ui.model.numbers import number, percent
from nnviz.ui.theme import colour, font, look
from nnviz.ui.widgets.shortcuts import native_shortcuts

FORMULA = "\ue000"  # holds a formula's place while the Markdown is read
MATHS_SCALE = {"inline": 1.16, "display": 1.3}  # the maths font has smaller letters than Inter


def written(fact: Fact, form: str) -> str:
    if isinstance(fact, str | bool):
        return str(fact)
    if math.isnan(fact):
        return "…"
    if form == "%":
        return percent(fact).replace(" ", "\u00a0")
    is_whole = math.isfinite(fact) and fact == int(fact)
    return f"{int(fact):,}".replace("-", "−") if is_whole else number(fact, int(form or 3))


class _Document(QTextDocument):
    def loadResource(self, kind: int, name: QUrl) -> object:
        """A lesson cannot pull in files."""
        return QImage()


class Prose(QWidget):
    def __init__(self, ink: str = "text") -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.pixel_size, self._ink = 17, ink
        self._parts: list[Piece] = []
        self._document = _Document(self)
        self._document.setDocumentMargin(0)
        self._shown: tuple = ()
        self._formulas: list[tuple[int, QTextImageFormat, float, float]] = []

    def set_pixel_size(self, size: int) -> None:
        self.pixel_size = size
        self._show_parts()

    def text(self) -> str:
        return self.accessibleName()

    def show_words(self, words: str, facts: Mapping[str, Fact]) -> None:
        def write(name: str, form: str) -> str:
            return written(facts.get(name, math.nan), form)

        self._parts = [
            Piece(kind, fill_in(text.replace(FORMULA, ""), write) if kind == "prose" else text)
            for kind, text in pieces(native_shortcuts(words.strip()), look.notation)
        ]
        self._show_parts()

    def _show_parts(self) -> None:
        parts = self._parts
        if (parts, self.pixel_size, look.theme) != self._shown:
            self._shown = (parts, self.pixel_size, look.theme)
            self._build(parts)
            self.setAccessibleName(" ".join("".join(text for _, text in parts).split()))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        self._lay_out(width)
        return math.ceil(self._document.size().height())

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._lay_out(self.width())
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, colour(self._ink))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._document.documentLayout().draw(painter, context)

    def _build(self, parts: list[Piece]) -> None:
        document, stand_ins = self._document, {"inline": FORMULA, "display": f"\n\n{FORMULA}\n\n"}
        document.clear()
        document.setDefaultFont(font(self.pixel_size, tabular=False))
        markdown = "".join(stand_ins.get(kind, text) for kind, text in parts)
        document.setMarkdown(markdown, QTextDocument.MarkdownFeature.MarkdownNoHTML)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(
            look.px(1 if look.presenting else 3),
            QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value,
        )
        spacing.setTopMargin(0)
        spacing.setBottomMargin(look.px(9))
        everything = QTextCursor(document)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(spacing)
        self._formulas = []
        for formula in (part for part in parts if part.kind != "prose"):
            if not (cursor := document.find(FORMULA)).isNull():
                self._insert(cursor, formula)
        document.setTextWidth(-1)

    def _insert(self, cursor: QTextCursor, piece: Piece) -> None:
        formula = maths.typeset(piece.text, piece.kind == "inline")
        scale = self.pixel_size * MATHS_SCALE[piece.kind] / maths.SIZE
        # Qt centres a picture half the x-height up, so pad it until the baselines agree.
        above = formula.above * scale - QFontMetricsF(self._document.defaultFont()).xHeight() / 2
        half = math.ceil(max(above, formula.height * scale - above))
        if piece.kind == "display":
            half = math.ceil(above := formula.height * scale / 2)
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.mergeBlockFormat(centred)
        width, ratio = math.ceil(formula.width * scale), self.devicePixelRatioF()
        image = QImage(QSize(width, 2 * half) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.transparent)
        drawing = formula.svg.replace('"black"', f'"{colour(self._ink).name()}"')
        with QPainter(image) as painter:
            place = QRectF(0, half - above, formula.width * scale, formula.height * scale)
            QSvgRenderer(QByteArray(drawing.encode())).render(painter, place)
        form = QTextImageFormat()
        form.setName(f"formula-{len(self._formulas)}")
        form.setVerticalAlignment(QTextImageFormat.VerticalAlignment.AlignMiddle)
        kind = QTextDocument.ResourceType.ImageResource
        self._document.addResource(kind, QUrl(form.name()), image)
        self._formulas.append((cursor.selectionStart(), form, width, 2 * half))
        cursor.insertImage(form)

    def _lay_out(self, width: int) -> None:
        """A formula that is wider than the panel shrinks to fit."""
        if width == self._document.textWidth():
            return
        for position, form, own_width, own_height in self._formulas:
            shrink = min(1.0, max(width - 2, 1) / own_width)
            form.setWidth(own_width * shrink)
            form.setHeight(own_height * shrink)
            cursor = QTextCursor(self._document)
            cursor.setPosition(position)
            cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(form)
        self._document.setTextWidth(width)
