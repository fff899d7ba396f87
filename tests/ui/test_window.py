import pytest
from PyQt6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QSlider

from nnviz.ui.preferences import Preferences
from nnviz.ui.theme import look
from tests.ui.room import faults


def test_presenting_enlarges_hides_and_reveals_from_a_clicker(launch):
    user = launch("gates")
    page = user.page
    user.press("F5")
    assert user.window.isFullScreen()
    assert look.scale > user.window.width() / 1280
    assert not (
        page.rail.isVisible() or page.menu_button.isVisible() or user.window.tabs.isVisible()
    )
    user.press("PgUp")
    assert user.find("gate-output").text() == "?"
    assert user.find("arithmetic").text().endswith("= ?")
    user.press("PgDown")
    assert user.find("gate-output").text() == "0.00005"
    user.press("F")
    assert page.network.isVisible() and not page.stage.side.isVisible()
    assert page.network.width() > 0.95 * user.window.width()
    user.press("Esc", "Esc")
    assert not user.window.isFullScreen()
    assert page.network.isVisible() and page.stage.side.isVisible()


def test_theme_notation_and_text_size_are_remembered(launch):
    user = launch("gates")
    height = user.page.transport.height()
    user.press("Ctrl+D", "Ctrl+T", "Ctrl+=", "Ctrl+=")
    user.settle()
    saved = Preferences.load()
    assert (saved.theme, saved.notation, saved.text_size) == ("dark", "ng", 1.2)
    assert user.window.grab().toImage().pixelColor(3, 300).lightness() < 60
    assert user.page.transport.height() > height


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe{", b'{"text_size": 1e9}', b'{"lesson_steps": {"a": -9}}', b"[1]"]
)
def test_damaged_preferences_mean_the_defaults(home, content):
    home.mkdir()
    (home / "preferences.json").write_bytes(content)
    assert Preferences.load() == Preferences()


def test_every_control_has_a_spoken_name(launch):
    user = launch("gates")
    for name in ("plane", "digits", "descent"):
        user.window.show_page(name)
    controls = user.window.findChildren((QAbstractButton, QComboBox, QLineEdit, QSlider))
    own = [control for control in controls if not control.objectName().startswith("qt_")]
    own = [control for control in own if type(control.window()).__name__ == "Window"]
    assert len(own) > 100
    assert [control for control in own if not control.accessibleName()] == []


def test_help_lists_the_shortcuts_and_the_credits(launch):
    user = launch("gates")
    for command, expected in [("shortcuts", "Play or pause"), ("about", "Yann LeCun")]:
        user.window.commands.by_id[command].trigger()
        dialog = QApplication.activeModalWidget()
        assert expected in " ".join(label.text() for label in dialog.findChildren(QLabel))
        user.click(user.button("Close", dialog))


@pytest.mark.parametrize("name", ["digits", "gates", "plane", "table", "descent"])
def test_each_picture_can_be_enlarged_in_turn(launch, name):
    user = launch(name)
    for panel in user.page.usual_panels():
        user.press("F")
        user.settle()
        assert user.page.enlarged == panel and user.page.panels[panel].isVisible()
        assert not user.page.stage.side.isVisible()
        assert user.page.panels[panel].width() > 0.4 * user.window.width()
        assert faults(user.window) == []


def test_tab_reaches_the_pad_the_network_and_the_curves(launch):
    user = launch("digits")
    reached = []
    for _ in range(30):
        user.press("Tab")
        reached.append(QApplication.focusWidget())
    page = user.page
    assert {page.pad, page.picker.name, page.network_view, page.curves, page.menu_button} <= set(
        reached
    )
