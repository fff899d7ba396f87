"""No text is clipped, cut short, overlapped or tiny: on any page or lesson step, at any size."""

import pytest
from PyQt6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from nnviz.lessons.loading import built_in
from nnviz.pages import PAGES
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.teaching.player import LessonPlayer
from nnviz.ui.theme import look
from tests.ui.room import faults

SCREENS = {
    "1366×768 at scale 1.5": ((910, 480), {}),
    "1024×600, largest text": ((1024, 600), {"text_size": 1.35}),
    "720p, presenting": ((1280, 720), {"presenting": True}),
    "1080p, Ng's notation": ((1920, 1080), {"notation": "ng", "text_size": 1.1}),
}


@pytest.fixture(params=SCREENS)
def user(launch, request):
    size, appearance = SCREENS[request.param]
    user = launch("gates")
    user.window.resize(*size)
    look.set(window_size=size, **appearance)
    user.settle()
    assert (user.window.width(), user.window.height()) == size
    return user


def found(user, where):
    user.settle()
    return [f"{where}: {fault}" for fault in faults(user.window)]


def test_every_tab_of_every_page(user):
    problems = []
    for name in PAGES:
        page = user.window.show_page(name)
        problems += found(user, name)
        page.playback.set_pace(FLAT_OUT)
        page.playback.step()
        for panel in page.panels.values():
            for tab in filter(panel.offers, list(panel.tabs.buttons)[1:]):
                page.change_view(
                    {"tabs": {panel.name: tab}, **({"stage": 4} if tab == "update" else {})}
                )
                problems += found(user, f"{name}, {tab}")
                page.show_view(page.first_view)
    assert not problems, "\n".join(problems)


def test_every_step_of_every_lesson(user, monkeypatch):
    """Runs are skipped, which the walk in test_lessons does not."""
    monkeypatch.setattr(LessonPlayer, "went_as_told", True)
    problems, panel = [], user.window.lessons.panel
    for name, lesson in built_in().items():
        panel.start(name, 0)
        for at, step in enumerate(lesson.steps):
            panel.player.open_step(at)
            problems += found(user, f"{name} {at + 1}")
            if step.has_outcome:
                panel.player._act()
                user.page.playback.pause()
                panel.player._tell()
                problems += found(user, f"{name} {at + 1}, told")
            if look.presenting:
                assert panel.step_view.text.pixel_size >= 26
    assert not problems, "\n".join(problems)


def test_the_opening_screen_is_mostly_network_and_has_few_controls(launch):
    user = launch("digits")
    user.window.lessons.offer_if_new()
    for _ in ("untrained", "trained"):
        user.settle()
        network = user.find("network-view")
        assert network.width() * network.height() >= 0.45 * 1280 * 720
        assert min(user.find(name).height() for name in ("accuracy-plot", "cost-plot")) >= 200
        controls = user.window.findChildren(
            (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
        )
        assert sum(control.isVisible() for control in controls) <= 22
        user.press("E")


def test_a_diagnosis_is_read_to_its_end_and_the_settings_fit(user):
    user.click("XOR")
    user.page.choose_hidden(())
    user.page.playback.set_pace(FLAT_OUT)
    user.page.learn()
    assert found(user, "stuck") == []
    assert user.page.notice.label.text() == user.page.session.finding.text
    user.click("Settings")
    card = user.page.settings
    assert faults(card) == []
    assert card.width() <= user.window.width() and card.height() <= user.window.height()
