"""Someone at the window, with a mouse and a keyboard."""

import json
import time

import msgspec
from PyQt6.QtCore import QEventLoop, QPoint, QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import QKeySequence, QMouseEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QWidget

from nnviz.ui.app import settle
from nnviz.ui.theme import look
from nnviz.ui.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def pixel(widget, place):
    """A QRectF is a place on a canvas, in design units. A point is in pixels already."""
    if place is None:
        return widget.rect().center()
    if isinstance(place, QRectF):
        place = place.center() * look.scale
    return place if isinstance(place, QPoint) else place.toPoint()


class User:
    def __init__(self, page):
        self.window = Window(page)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.settle()

    @property
    def page(self):
        return self.window.page

    @property
    def view(self):
        """As a document holds it."""
        return json.loads(msgspec.json.encode(self.page.view()))

    @property
    def state(self):
        return self.page.session.state

    def settle(self):
        """Wait for steps, measurements and any run that has an end."""
        settle(self.window)

    def wait(self, milliseconds):
        loop = QEventLoop()  # unlike QTest.qWait, this lets the training thread have the GIL
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def wait_until(self, condition, seconds=240):
        give_up = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < give_up, "waited in vain"
            self.wait(5)

    def find(self, name):
        return self.window.findChild(QWidget, name)

    def button(self, name, within=None):
        """The visible button that a screen reader would call this."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.accessibleName() == name and b.isVisible())

    def click(self, target, place=None):
        widget = self.button(target) if isinstance(target, str) else target
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, PLAIN, pixel(widget, place))
        QApplication.processEvents()

    def double_click(self, widget, place=None):
        QTest.mouseDClick(widget, LEFT, PLAIN, pixel(widget, place))

    def hover(self, widget, place, held=Qt.MouseButton.NoButton):
        point = QPointF(pixel(widget, place))
        kind, no_button = QMouseEvent.Type.MouseMove, Qt.MouseButton.NoButton
        move = QMouseEvent(kind, point, widget.mapToGlobal(point), no_button, held, PLAIN)
        QApplication.sendEvent(widget, move)

    def drag(self, widget, start, *path):
        QTest.mousePress(widget, LEFT, PLAIN, pixel(widget, start))
        for place in path:
            self.hover(widget, place, LEFT)
        QTest.mouseRelease(widget, LEFT, PLAIN, pixel(widget, path[-1]))
        QApplication.processEvents()

    def press(self, *sequences):
        """Keys such as "Space" or "Ctrl+Z", sent to whatever has the focus."""
        for sequence in sequences:
            keys = QKeySequence(sequence)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, keys.key(), keys.keyboardModifiers())
            QApplication.processEvents()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, dropdown, title):
        dropdown.showPopup()
        view = dropdown.view()
        view.setCurrentIndex(view.model().index(dropdown.findText(title), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.window.activateWindow()
        QApplication.processEvents()

    def open_tab(self, title):
        """One of the side column's, by way of the rail."""
        if title in ("Inspect", "Matrix", "One update", "Gradients"):
            self.click("Inside")
        if title in ("Confusion", "Map"):
            self.click(self.page.rail.buttons["mistakes"])
        self.click(title)

    def pick(self, menu, *titles):
        """Down through a menu that is open."""
        for title in titles:
            action = next(a for a in menu.actions() if a.text() == title)
            menu = action.menu()
        if popup := QApplication.activePopupWidget():
            popup.close()
        action.trigger()
        self.window.activateWindow()
        QApplication.processEvents()

    def option(self, *titles):
        """From the page's ⋯ menu."""
        self.click("Panel menu")
        self.pick(QApplication.activePopupWidget(), *titles)

    def choose_preset(self, name):
        self.click("Settings")
        choice = self.page.settings.preset
        self.choose(choice, choice.itemText(choice.keys.index(name)))

    def change_setting(self, name, text):
        self.click("Settings")
        card = self.page.settings
        self.type(card.controls[name], text)
        QTest.keyClick(card, Qt.Key.Key_Escape)
        self.window.activateWindow()
        QApplication.processEvents()
