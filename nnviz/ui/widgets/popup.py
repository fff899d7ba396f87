"""Cards and menus that drop from a button, and go with a click elsewhere."""

from collections.abc import Callable

from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QFrame, QMenu, QWidget


def new_menu(parent: QWidget) -> QMenu:
    """For one use."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def submenu(menu: QMenu, title: str) -> QMenu:
    menu.addMenu(own := QMenu(title, menu))
    return own


def add_tick(menu: QMenu, title: str, is_on: bool, choose: Callable[[], object]) -> None:
    action = menu.addAction(title, choose)
    action.setCheckable(True)
    action.setChecked(is_on)


def drop_menu(menu: QMenu, button: QWidget) -> None:
    """It stays within the window's width."""
    corner = button.mapToGlobal(button.rect().bottomLeft())
    right = button.window().geometry().right() - menu.sizeHint().width()
    menu.popup(QPoint(min(corner.x(), right), corner.y()))


class Popup(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("kind", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

    def drop_from(self, button: QWidget) -> None:
        """It stays within the window's width, and on the screen."""
        self.layout().activate()
        self.resize(self.sizeHint())  # adjustSize would stop at two thirds of a small screen
        corner = button.mapToGlobal(button.rect().bottomLeft()) + QPoint(0, 6)
        screen, window = button.screen().availableGeometry(), button.window().geometry()
        x = min(corner.x(), window.right() - self.width() - 10)
        self.move(max(x, screen.left()), min(corner.y(), screen.bottom() - self.height()))
        self.show()
