"""A user who does anything that the window offers, in any order, and waits for nothing.

It finds controls, menus and shortcuts by looking, so a new one is tried without being listed here.
The mouse goes through the window system, so grabs, pop-ups and double clicks work as they do live.
"""

import random
import re
from collections import Counter
from pathlib import Path

from PyQt6 import sip
from PyQt6.QtCore import QEvent, QPoint, QPointF, Qt
from PyQt6.QtGui import QKeySequence, QWheelEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QWidget,
)

from nnviz.lessons.loading import built_in
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.widgets.plot import Plot
from tests.ui.user import LEFT, PLAIN

BUTTONS = (QAbstractButton, QComboBox)
SURFACES = (Canvas, Plot, QAbstractSlider, QAbstractItemView)
KEYS = [
    *("Left", "Right", "Up", "Down") * 3,
    *("Shift+Left", "Shift+Right", "Shift+Up", "Shift+Down", "Home", "End", "Tab", "Shift+Tab"),
    *("Return", "Return", "Esc", "Del", "Backspace", "O", "N", "+", "-", "0"),
]
HABITS = ["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Space", ".", "E", "PgDown", "PgDown", "PgUp"]
TEXTS = [
    *("1", "2", "3", "7", "40", "0.5", "0,1", "0.03", "4, 3", "2 2 2", "90%", "-2.5", "1000000"),
    *("", " ", "0", "-1", "abc", "nan", "inf", "1e999", "1e-40", "1e300", "1,2,", "<b>", "9" * 30),
]
SIZES = [(832, 468), (1280, 720), (1280, 720), (1000, 900), (1600, 600), (1920, 1080)]
# Restyling, filming and opening a window take as long as some dozens of other actions.
SLOW_COMMANDS = ("theme", "larger", "smaller", "present", "record", "quit")


def name_of(widget):
    return widget.accessibleName() or type(widget).__name__


class Impatient:
    def __init__(self, user, seed, folder):
        self.user, self.folder = user, folder
        self.random = random.Random(seed)
        self.diary, self.tried = [], Counter()
        self.moves = {
            self.click_button: 22,
            self.click_surface: 10,
            self.drag: 10,
            self.hover: 5,
            self.wheel: 3,
            self.type_value: 6,
            self.press_in_view: 9,
            self.shortcut: 8,
            self.habit: 9,
            self.train: 30,
            self.linger: 4,
            self.choose_from_menu: 2,
            self.open_file: 1,
            self.start_lesson: 0.5,
            self.go_on_in_lesson: 5,
            self.leave_lesson: 0.6,
            self.resize: 0.15,
            self.slow_command: 0.35,
        }

    @property
    def window(self):
        return self.user.window

    def act(self):
        moves = dict(self.moves)
        if self.window.page.playback.running:
            del moves[self.train]
        if not self.window.in_lesson:
            del moves[self.go_on_in_lesson], moves[self.leave_lesson]
        (move,) = self.random.choices(list(moves), list(moves.values()))
        if self.front() is not self.window:
            move = self.random.choice(
                [self.dismiss, self.confirm, self.click_button, self.type_value, self.drag]
            )
        page = self.window.page
        mood = " running" * page.playback.running + " in a lesson" * self.window.in_lesson
        self.diary.append(f"{page.name}{mood}: {move.__name__}")
        move()
        self.check_cancelled()

    def check_cancelled(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget() and not self.front().isActiveWindow():
            self.front().activateWindow()  # as a window manager would
            QApplication.processEvents()

    def front(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def note(self, detail):
        self.diary[-1] += f" {detail}"

    def pick(self, kinds):
        front = self.front()
        found = [
            widget
            for widget in front.findChildren(kinds)
            if widget.isVisible() and widget.isEnabled() and widget.window() is front
        ]
        found = [widget for widget in found if widget is not self.window.presenter.button]
        (widget,) = self.random.choices(found, list(map(self.appeal, found))) if found else [front]
        self.note(f"[{name_of(widget)}]")
        self.tried[name_of(widget)] += 1
        return widget

    def appeal(self, widget):
        """What is large or has seldom been tried draws the eye."""
        area = 1 + widget.width() * widget.height()
        return area / (1 + self.tried[name_of(widget)])

    def spot(self, widget, beyond=0.0):
        """A place on the widget, or a little off it, as its window counts places."""
        x, y = (self.random.uniform(-beyond, 1 + beyond) for _ in range(2))
        point = QPoint(int(x * widget.width()), int(y * widget.height()))
        return widget.mapTo(widget.window(), point)

    def target(self, widget):
        """Neurons are too small a part of the network to be left to chance."""
        view = getattr(self.window.page, "network_view", None)
        for _ in range(12 if widget is view else 1):
            place = self.spot(widget)
            if widget is view:
                self.user.hover(view, view.mapFrom(view.window(), place))
                if view.view_model.hovered:
                    break
        return widget.window().windowHandle(), place

    def click(self, widget):
        handle, place = self.target(widget)
        clicks = [QTest.mouseClick] * 5 + [QTest.mouseDClick]
        button = self.random.choice([LEFT] * 12 + [Qt.MouseButton.RightButton])
        self.random.choice(clicks)(handle, button, PLAIN, place)

    def press(self, keys):
        self.note(keys)
        combination = QKeySequence(keys)[0]
        front = self.front()
        target = front.focusWidget() or front
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def click_button(self):
        self.click(self.pick(BUTTONS))

    def click_surface(self):
        self.click(self.pick(SURFACES))

    def drag(self):
        """Now and then the other hand presses a key before the mouse is let go."""
        widget = self.pick(SURFACES)
        handle, place = self.target(widget)
        path = [self.spot(widget, beyond=0.1) for _ in range(self.random.randint(1, 3))]
        QTest.mousePress(handle, LEFT, PLAIN, place)
        for place in path:
            if self.random.random() < 0.15:
                self.random.choice([self.habit, self.shortcut, self.linger])()
            QTest.mouseMove(self.surviving(handle), place)
        QTest.mouseRelease(self.surviving(handle), LEFT, PLAIN, place)

    def surviving(self, handle):
        return self.window.windowHandle() if sip.isdeleted(handle) else handle

    def hover(self):
        QTest.mouseMove(*self.target(self.pick(SURFACES)))

    def wheel(self):
        widget = self.pick((*SURFACES, QComboBox))
        widget = widget.viewport() if hasattr(widget, "viewport") else widget
        at = QPointF(widget.mapFrom(widget.window(), self.spot(widget)))
        turn = QPoint(0, self.random.choice([-600, -120, 120, 600]))
        held = self.random.choice([PLAIN, Qt.KeyboardModifier.ControlModifier])
        rest = (Qt.MouseButton.NoButton, held, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(
            widget, QWheelEvent(at, widget.mapToGlobal(at), QPoint(), turn, *rest)
        )

    def type_value(self):
        field = self.pick(QLineEdit)
        if isinstance(field, QLineEdit):
            field.setFocus()
            field.selectAll()
            self.press("Backspace")
            QTest.keyClicks(field, text := self.random.choice(TEXTS))
            self.note(repr(text))
            self.press(self.random.choice(["Return", "Return", "Return", "Tab", "Esc", "End"]))
        elif field is self.window and hasattr(self.window.page, "summary"):
            self.click(self.window.page.summary.button)

    def press_in_view(self):
        widget = self.pick((*SURFACES, QComboBox))
        if widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            widget.setFocus()
        for _ in range(self.random.randint(1, 4)):
            self.press(self.random.choice(KEYS))

    def shortcut(self):
        actions = [a for name, a in self.window.commands.by_id.items() if name not in SLOW_COMMANDS]
        keys = [keys.toString() for action in actions for keys in action.shortcuts()]
        self.press(self.random.choice(keys))

    def slow_command(self):
        action = self.window.commands.by_id[self.random.choice(SLOW_COMMANDS)]
        self.window.centralWidget().setFocus()
        self.press(action.shortcut().toString())

    def habit(self):
        self.press(self.random.choice(HABITS))

    def train(self):
        self.window.centralWidget().setFocus()
        self.press("Space")

    def linger(self):
        self.user.wait(self.random.choice([1, 17, 17, 50]))

    def choose_from_menu(self):
        slow = [self.window.commands.by_id[name] for name in SLOW_COMMANDS]
        menu = self.random.choice(list(self.window.commands.menus.values()))
        menu.popup(self.window.geometry().center())
        self.choose_in(menu, slow)

    def choose_in(self, menu, unwanted=()):
        entries = [a for a in menu.actions() if a.text() and a.isEnabled() and a not in unwanted]
        if entries:
            menu.setActiveAction(entry := self.random.choice(entries))
            self.note(entry.text())
        QTest.keyClick(menu, Qt.Key.Key_Return if entries else Qt.Key.Key_Escape)

    def confirm(self):
        front = self.front()
        if isinstance(front, QMenu):
            self.choose_in(front)
        elif isinstance(front.parent(), QComboBox):
            rows = front.parent().view()
            rows.setCurrentIndex(
                rows.model().index(self.random.randrange(front.parent().count()), 0)
            )
            QTest.keyClick(rows, Qt.Key.Key_Return)
        else:
            self.press("Return")

    def dismiss(self):
        self.press("Esc")

    def open_file(self):
        self.window.centralWidget().setFocus()
        self.press("Ctrl+O")

    def start_lesson(self):
        name, lesson = self.random.choice(list(built_in().items()))
        self.note(f"{name} {(step := self.random.randrange(len(lesson.steps)))}")
        self.window.lessons.panel.start(name, step)

    def go_on_in_lesson(self):
        self.press("PgDown")

    def leave_lesson(self):
        self.window.centralWidget().setFocus()
        self.press("Ctrl+L")

    def resize(self):
        self.window.resize(*self.random.choice(SIZES))

    def name_to_open(self, parent: QWidget, title, proposal, kinds):
        """Answers the system's file dialog: any of its files, whatever kind was asked for."""
        path = self.random.choice(sorted(self.folder.glob("[!.]*")))
        self.note(path.name)
        return self.random.choice([str(path)] * 9 + [""]), ""

    def name_to_save(self, parent: QWidget, title, proposal, kinds):
        kind = self.random.choice(kinds.split(";;"))
        (suffix,) = re.findall(r"\*(\.\w+)", kind)
        folder = self.random.choice([self.folder] * 9 + [Path(self.folder, "gone")])
        path = folder / f"my réseau {self.random.randrange(2)}{suffix}"
        self.note(path.name)
        return self.random.choice([str(path)] * 9 + [""]), kind
