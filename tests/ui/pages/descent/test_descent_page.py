import numpy as np
import pytest
from PyQt6.QtCore import QBuffer
from PyQt6.QtGui import QPainter
from PyQt6.QtSvg import QSvgGenerator

from nnviz.descent.landscapes import LANDSCAPES
from nnviz.descent.settings import suits
from nnviz.ui.drawing import paint
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.pages.descent.controls import MODES
from nnviz.ui.theme import colour, look
from tests.ui.user import pixel


def place_of(view, *v):
    """With one variable, the cost is the height."""
    point = v if len(v) == 2 else (*v, float(view.session.shown.surface.cost(np.array(v))))
    return paint.square(view.axes.place(point), 2)


@pytest.fixture
def user(launch):
    return launch("descent")


def footer(page):
    return "".join(span.text for span in page.arithmetic.line())


def run_to_the_end(user):
    user.page.playback.set_pace(FLAT_OUT)
    user.press("Space")
    user.wait_until(lambda: not user.page.playback.running)


def test_a_click_places_the_ball_and_a_step_does_what_the_footer_said(user):
    page, view = user.page, user.page.landscape_view
    user.click(view, place_of(view, 2))
    assert footer(page).endswith("v − ηC′ = 2 − 0.1 × 4 = 1.6")
    user.press(".")
    user.wait_until(lambda: not page.playback.clock.isActive())  # it glides, and then rests
    assert (page.steps_figure.text(), page.cost_figure.text()) == ("1", "2.56")
    picture = view.grab().toImage()
    assert picture.pixelColor(pixel(view, place_of(view, 1.6))) == colour(look.tokens.series[0])
    user.press("Left")
    assert (page.facts()["v1"], page.facts()["steps"]) == (1.9, 0)
    user.hover(view, place_of(view, -1))
    assert view.readout() == "At −1, C = 1"


def test_raising_the_rate_redraws_the_run_until_it_diverges(user):
    page, rate = user.page, user.page.controls.sliders["rate"].field
    run_to_the_end(user)
    assert page.notice.text().startswith("Settled in the minimum")
    user.type(rate, "0,95")
    assert page.notice.text() == "Oscillating: each step overshoots, and the swings are shrinking."
    user.type(rate, "1.2")
    assert page.notice.text().startswith("Diverged after 10 steps")
    for typed, reason in (("fast", "must be a number"), ("50", "from 0.001 to 10")):
        user.type(rate, typed)
        assert reason in page.notice.text() and rate.text() == "1.2"


def test_fixed_steps_bounce_in_a_valley_and_stay_on_the_hilltop(user):
    page, view = user.page, user.page.landscape_view
    user.choose(page.controls.landscapes, "Two valleys")
    user.choose(page.controls.rules, "Fixed length")
    run_to_the_end(user)
    assert page.notice.text().startswith("Bouncing within ε = 0.4 of a local minimum")
    user.click(view, place_of(view, 0))
    run_to_the_end(user)
    assert page.notice.text().startswith("It stays put: C′ = 0")


def test_the_step_turns_by_mouse_and_keyboard_and_its_answer_can_be_hidden(user):
    page, view = user.page, user.page.landscape_view
    user.click("ε-circle")
    v, gradient = page.session.descent.ball.position, page.session.descent.gradient
    uphill = gradient / np.linalg.norm(gradient)
    user.drag(view, place_of(view, *v + uphill), place_of(view, *v - 1.5 * uphill))
    assert page.facts()["angle"] == 180 and page.facts()["v1"] == v[0]
    assert "lowest at 196° instead" in page.notice.text()
    user.type(page.controls.sliders["length"].field, "0.01")
    assert "lowest at 180° too" in page.notice.text()
    view.setFocus()
    user.press("]", "B")
    assert "cos 195° = ?" in footer(page) and footer(page).endswith("= ?")


def test_an_epoch_of_the_batch_race(user):
    page = user.page
    assert not page.transport.epoch.isVisible()
    user.click("Batch race")
    user.click("Epoch")
    user.settle()
    found = page.facts()
    assert [found[f"updates_batch_{size}"] for size in (1, 20, "all")] == [100, 5, 1]
    assert found["spread_batch_1"] > found["spread_batch_20"] > found["spread_batch_all"] == 0
    assert page.output.tab == "cloud" and "100 ÷ 20 → 5" in footer(page)


def test_nothing_costs_a_run(user):
    page = user.page
    user.press(".", ".", ".")
    run = page.session.descent
    for change in (
        lambda: user.press("R"),
        lambda: user.press("Shift+R"),
        lambda: user.choose(page.controls.landscapes, "Bowl"),
        lambda: user.click("Rule race"),
    ):
        change()
        assert page.facts()["steps"] == 0 and page.session.earlier["ball", "parabola"] is run
        user.press("Ctrl+Z")
        assert page.session.descent is run and page.controls.modes.current == "ball"
    user.press("Ctrl+Y")
    assert page.controls.modes.current == "optimisers"


def test_lessons_can_set_and_restore_everything(user):
    page = user.page
    captured, first = page.capture(), user.view
    wanted = {"mode": "circle", "landscape": "hills", "start": [1, 1], "rule": "adam", "steps": 3}
    wanted |= {"rate": 0.5, "length": 0.2, "angle": 170}
    page.change_view(wanted)
    view = user.view
    assert view | wanted == view
    bad = {"rate": None, "mode": 7, "steps": -1, "start": "x", "tabs": {"output": "cloud"}}
    page.change_view(page.spec.usable(bad))
    assert user.view == view
    page.return_to(captured, "lesson")
    assert user.view == first
    page.playback.undo()
    assert user.view == view


def test_every_picture_draws_after_a_wild_run_and_exports_as_vectors(user):
    page = user.page
    look.set(theme="dark", notation="ng")
    for mode in MODES:
        for landscape in (name for name in LANDSCAPES if suits(mode, name)):
            page.change_view({"mode": mode, "landscape": landscape, "rate": 10, "steps": 45})
            for tab, button in page.output.tabs.buttons.items():
                if button.isVisible():
                    page.output.show_tab(tab)
                    assert not page.grab().isNull()  # an error in painting fails the test
    buffer, svg = QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    with QPainter(svg) as painter:
        page.landscape_view.render(painter)
    drawn = buffer.data().data()
    assert drawn.count(b"<path") >= 12 and b"<image" not in drawn
