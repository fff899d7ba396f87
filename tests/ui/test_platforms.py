"""What the window needs in order to look and read the same on every system."""

import ast
import gc
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from PyQt6.QtGui import QRawFont, QTextLayout
from PyQt6.QtWidgets import QApplication, QLabel, QWidget

import nnviz
from nnviz.ui.qt_advice import qt_advice
from nnviz.ui.teaching.prose import Prose
from nnviz.ui.theme import FONT, SYMBOL_FONT, font, look
from nnviz.ui.theme.style import FONT_FILES
from nnviz.ui.widgets.shortcuts import native_shortcuts


def shown_characters():
    """Those of the lessons, and of every string in the source but docstrings."""
    texts = [file.read_text("utf-8") for file in (files("nnviz.resources") / "lessons").iterdir()]
    for path in Path(nnviz.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts += [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    text = "".join(text for text in texts if isinstance(text, str))
    return sorted(character for character in set(text) if character.isprintable())


def test_every_character_is_in_a_bundled_font_and_is_drawn_from_it(launch):
    *weights, symbols = (QRawFont(file.read_bytes(), 14) for file in FONT_FILES)
    characters = shown_characters()
    assert "∇" in characters
    lacking = [c for c in characters if not all(w.supportsCharacter(ord(c)) for w in weights)]
    assert [c for c in lacking if not symbols.supportsCharacter(ord(c))] == []
    label = QLabel()
    label.ensurePolished()
    for face in (font(14), font(14, bold=True), label.font()):
        layout = QTextLayout(" ".join(characters), face)
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        assert {run.rawFont().familyName() for run in layout.glyphRuns()} == {FONT, SYMBOL_FONT}


@pytest.mark.parametrize(
    ("written", "on_a_mac"),
    [
        ("Undo (Ctrl+Z) or redo (Ctrl+Shift+Z)", "Undo (⌘Z) or redo (⇧⌘Z)"),
        ("Ctrl++", "⌘+"),
        ("Shift and the arrows; x+y", "Shift and the arrows; x+y"),
    ],
)
def test_shortcuts_are_written_as_the_platform_names_them(monkeypatch, written, on_a_mac):
    for platform, expected in [("win32", written), ("darwin", on_a_mac)]:
        monkeypatch.setattr(sys, "platform", platform)
        assert native_shortcuts(written) == expected


def test_nothing_on_a_mac_says_ctrl(launch, monkeypatch):
    monkeypatch.setattr("nnviz.ui.widgets.shortcuts.sys", type("Mac", (), {"platform": "darwin"}))
    user = launch("gates")
    user.window.commands.by_id["shortcuts"].trigger()
    prose = Prose()
    prose.show_words("Press Ctrl+T.", {})
    words = [prose.text(), *(widget.toolTip() for widget in user.window.findChildren(QWidget))]
    words += [label.text() for label in QApplication.activeModalWidget().findChildren(QLabel)]
    assert {"Press ⌘T.", "⇧⌘Z"} <= set(words)
    assert [text for text in words if "Ctrl" in text or "Shift+" in text] == []


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_only_linux_is_told_of_debians_packages(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert ("libegl1" in qt_advice("libegl1")) == (platform == "linux")


def test_no_widget_can_be_collected_while_qt_restyles_them(launch):
    """That crashed the process, whenever the collector's turn happened to come then."""
    could_collect = set()

    class Watcher(QWidget):
        def changeEvent(self, event):
            could_collect.add(gc.isenabled())

    watcher = Watcher()
    watcher.ensurePolished()
    could_collect.clear()
    look.set(theme="dark")
    assert could_collect == {False} and gc.isenabled()
