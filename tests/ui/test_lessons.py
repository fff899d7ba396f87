import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QPushButton

from nnviz.analysis.selection import Edge
from nnviz.errors import UserError
from nnviz.lessons.checks import all_hold, parse_check
from nnviz.lessons.loading import built_in
from nnviz.lessons.validation import validate
from nnviz.ui.model.pace import Pace
from nnviz.ui.preferences import Preferences
from nnviz.ui.theme import look
from tests.ui.room import faults

OWN_LESSON = """
id = "mine"
title = "<b>Mine</b>"

[[steps]]
title = "One"
page = "gates"
setup = { gate = "or" }
text = 'The output is {{output}} <img src="x"> and $z^2$.'
"""


@pytest.fixture
def user(launch):
    return launch("gates")


def start(user, name, step=0):
    panel = user.window.lessons.panel
    panel.start(name, step)
    user.settle()
    return panel.player, panel.step_view


@pytest.mark.parametrize("name", list(built_in()))
def test_a_clicker_walks_every_step_and_each_outcome_is_true(user, name):
    lesson = built_in()[name]
    validate(lesson, name)
    player, view = start(user, name)
    for step in lesson.steps:
        user.settle()
        player.watch()
        assert view.title.text() == step.title
        if step.point_at:
            assert user.window.lessons.panel.spotlight.isVisible(), step.title
        if step.goal:
            assert not all_hold(step.reached, user.page.facts()), step.title
            assert view.forward.text() == "Show me"
        if step.has_outcome:
            assert not view.then.isVisible()
            user.press("PgDown")
            if user.page.name == "descent" and step.action and step.action.until:
                user.page.playback.set_pace(Pace(8 * step.action.speed))
            elif user.page.playback.running:
                user.press("PgDown")
            user.wait_until(lambda: player.place.phase == "told")
            facts = user.page.facts()
            for check in (*step.reached, *step.expect):
                assert parse_check(check).holds(facts), (
                    step.title,
                    [facts.get(name) for name in parse_check(check).names],
                )
            assert view.then.isVisible()
            assert "cut short" not in view.then.text()
        assert "…" not in view.text.text() + view.then.text(), step.title
        user.settle()
        assert faults(user.window) == [], step.title
        user.press("PgDown")
    assert Preferences.load().finished_lessons == [name]


def test_a_goal_is_met_by_the_users_own_edit(user):
    player, view = start(user, "gates")
    user.click("When either input is 1")
    user.wait_until(lambda: player.place.phase == "told")
    shown = [button.text() for button in view.choices if button.isVisible()]
    assert shown == ["✗  When either input is 1", "✓  Only when both are 1"]
    user.press("PgDown")
    user.click("Hint")
    assert view.hint.isVisible()
    network = user.find("network-view")
    user.double_click(network, network.place_of(Edge(1, 0, None)))
    user.type(network.editor, "-5")
    user.wait_until(view.then.isVisible)
    assert view.then.text().startswith("✓")


def test_page_up_restores_the_state_before_wherever_the_focus_is(user):
    player, view = start(user, "scaling")
    user.page.network_view.setFocus()
    user.press("PgDown")
    user.wait_until(lambda: player.place.phase == "told")
    user.press("PgDown", "PgUp")
    assert (view.title.text(), user.state.network.gain) == ("Exercise 1", 0.01)
    user.press("PgUp")
    assert (view.forward.text(), user.state.network.gain) == ("Reveal", 1)


def test_an_outcome_that_did_not_happen_is_not_claimed(user):
    player, view = start(user, "scaling")
    user.page.choose_gate("and")
    user.press("PgDown")
    user.wait_until(lambda: player.place.phase == "told")
    assert "changed or cut short" in view.then.text()


def test_a_lesson_gives_the_users_work_back(user):
    user.choose_preset("learn XOR")
    user.press("E", "E", "1")
    user.settle()
    own, view = user.state.network, user.view
    start(user, "gates")
    assert user.state.network is not own
    user.click("Leave the lesson")
    assert user.state.network is own
    assert user.view == view
    assert not user.page.hidden_panels and user.page.input.isVisible()
    user.press("Ctrl+Z")
    assert user.state.network.sizes == (2, 1)  # what was on show in the lesson is not lost either


def test_progress_is_remembered_and_can_be_cleared(user):
    start(user, "valleys", step=3)
    user.press("Ctrl+L")
    contents = user.window.lessons.panel.contents
    assert contents.marks["valleys"].text() == "4 / 7"
    user.click(contents.buttons["valleys"])
    assert user.window.lessons.panel.step_view.title.text() == "On the hilltop"
    user.press("Ctrl+L")
    user.click("Clear progress")
    assert contents.marks["valleys"].text() == ""


def test_the_first_lesson_is_offered_once(launch):
    for offered in (True, False):
        user = launch("gates")
        user.window.lessons.offer_if_new()
        assert user.page.notice.button.isVisible() == offered
        if offered:
            user.click("New here? Take the first lesson")
            assert user.window.lessons.panel.player.lesson.id == "neuron"


def test_a_teachers_lesson_opens_and_its_markup_stays_text(user, tmp_path):
    path = tmp_path / "my lesson.toml"
    path.write_text(OWN_LESSON)
    _, view = start(user, str(path))
    assert view.lesson_title.text() == "<b>Mine</b>"
    assert view.text.text() == 'The output is 4.54×10⁻⁵ <img src="x"> and z^2.'


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("{{output}}", "{{outptu}}", "no fact 'outptu' on this page; did you mean output"),
        ('"or"', '"nope"', "no gate 'nope'"),
        ('gate = "or"', "settings = { learning_rate = -1 }", "learning rate must be above 0"),
        ('gate = "or"', 'settings = { hidden = "wide" }', "hidden"),
        ('gate = "or"', "weights = [[[1, 2]]]", "needs a bias, then a weight"),
        ('gate = "or"', 'view = { tabs = { details = "x" } }', "'x' - at `tabs.details`"),
        ('gate = "or"', 'view = { colouring = "gradeint" }', "'gradeint' - at `colouring`"),
        ('gate = "or"', 'view = { coloring = "weight" }', "did you mean colouring"),
        ("z^2", r"\frac{z", "formula"),
        ("z^2", r"\nosuch z", "unknown command"),
        ("z^2", r"\left(\rule{1em}{900in}\right)", "add up to more than 60 em"),
        ("z^2", "z+" * 501, "longer than 1,000 characters"),
        ("z^2", "z+" * 90, "more than 100 em wide"),
        ("z^2", r"\sqrt{" * 9 + "z" + "}" * 9, "nested more than 8 deep"),
        ("z^2", "{" * 8 + "z+" * 9 + "}" * 8, "too many symbols"),
        ("z^2", r"\def\a{\a\a}\a", "which a lesson cannot"),
        ("$z^2$", "$z$ " * 101, "more than 100 formulas"),
        ("z^2", "{}", "is empty"),
        ("$z^2$", r"$\rule{25em}{25em}$ " * 7, "cover more than 4,000 square em"),
        ("$z^2$", " ".join(f"${'{' * 8}{n}{'}' * 8}$" for n in range(100, 130)), "too much"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_reported_with_its_place_before_anything_changes(
    user, tmp_path, right, wrong, message
):
    path, before = tmp_path / "mine.toml", user.state.network
    path.write_text(OWN_LESSON.replace(right, wrong))
    with pytest.raises(UserError, match=f"^mine.toml, step 1: .*{message}"):
        start(user, str(path))
    assert user.state.network is before


def test_a_lesson_cannot_set_up_networks_without_end(user, tmp_path, monkeypatch):
    monkeypatch.setattr("nnviz.lessons.validation.MOST_WEIGHTS", 5)
    path = tmp_path / "mine.toml"
    path.write_text(OWN_LESSON + OWN_LESSON[OWN_LESSON.index("[[steps]]") :])
    with pytest.raises(UserError, match=r"step 2: .* over 5 weights"):
        start(user, str(path))


def test_a_presented_step_gives_its_subject_the_stage_and_dims_the_rest(user):
    look.set(presenting=True)
    player, _ = start(user, "no-hidden")
    player.open_step(2)
    user.settle()
    page, spotlight = user.page, user.window.lessons.panel.spotlight
    assert page.stage.side.width() >= 0.66 * page.width()
    assert not (page.rail.isVisible() or page.menu_button.isVisible())

    def shade_of(widget):
        corner = widget.mapTo(user.window, QPoint(2, 2))
        return user.window.grab().toImage().pixelColor(corner).lightness()

    assert shade_of(page.network_view) < shade_of(spotlight.target) == 255
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(4, 200))
    assert shade_of(page.network_view) == 255


def test_a_presented_lesson_has_one_next_and_back_and_the_learning_rate(user):
    look.set(presenting=True)
    start(user, "backprop")
    buttons = [one for one in user.window.findChildren(QPushButton) if one.isVisible()]
    assert sum(one.accessibleName() == "Back" for one in buttons) == 1
    start(user, "no-hidden")
    user.page.summary.rate.setFocus()
    user.press("Left", "Left")
    assert user.state.experiment.learning_rate == 1
