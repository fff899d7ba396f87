"""A card that drops from a button, and goes with a click elsewhere."""

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QFrame, QWidget


class Popup(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("kind", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

    def drop_from(self, button: QWidget) -> None:
        """It stays within the window's width, and on the screen."""
        self.adjustSize()
        corner = button.mapToGlobal(button.rect().bottomLeft()) + QPoint(0, 6)
        screen, window = button.screen().availableGeometry(), button.window().geometry()
        x = min(corner.x(), window.right() - self.width() - 10)
        self.move(max(x, screen.left()), min(corner.y(), screen.bottom() - self.height()))
        self.show()
