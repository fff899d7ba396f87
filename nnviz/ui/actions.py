"""Commands, each declared once for its menu, its shortcut and the list in Help."""

from collections.abc import Callable
from typing import NamedTuple

from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QMenu, QWidget

MENUS = ("File", "Edit", "Run", "View", "Help")


class Command(NamedTuple):
    title: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    is_on: Callable[[], bool] | None = None  # makes it a tick in the menu


class Actions:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.menu = QMenu(window)
        self.menus = {title: QMenu(title, window) for title in MENUS}
        self.by_id: dict[str, QAction] = {}
        for menu in self.menus.values():
            self.menu.addMenu(menu)

    def add(self, menu_title: str, commands: dict[str, Command]) -> None:
        """Add a group of commands to a menu, set off from the group before."""
        menu = self.menus[menu_title]
        if not menu.isEmpty():
            menu.addSeparator()
        for name, command in commands.items():
            self.by_id[name] = self._action(menu, command)

    def shortcuts(self) -> dict[str, list[tuple[str, str]]]:
        """For each menu, the keys, as declared, and title of each command that has some."""
        return {
            title: [
                (action.shortcut().toString(), action.data())
                for action in menu.actions()
                if not action.shortcut().isEmpty()
            ]
            for title, menu in self.menus.items()
        }

    def _action(self, menu: QMenu, command: Command) -> QAction:
        action = QAction(command.title, self._window)
        action.setData(command.title.removesuffix("…"))
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.triggered.connect(lambda: command.run())
        if is_on := command.is_on:
            action.setCheckable(True)
            menu.aboutToShow.connect(lambda: action.setChecked(is_on()))
        menu.addAction(action)
        self._window.addAction(action)  # so that its keys work while the menus are hidden
        return action
