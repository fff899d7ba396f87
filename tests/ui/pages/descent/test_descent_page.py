import numpy as np
import pytest
from PyQt6.QtCore import QBuffer, QPoint, QPointF
from PyQt6.QtGui import QPainter
from PyQt6.QtSvg import QSvgGenerator

from nnviz.descent.landscapes import LANDSCAPES
from nnviz.descent.relief import Camera
from nnviz.descent.settings import suits
from nnviz.ui.drawing import paint
from nnviz.ui.export.pictures import as_image, as_svg
from nnviz.ui.model.numbers import number
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.pages.descent.controls import MODES
from nnviz.ui.pages.descent.surface_ground import SurfaceGround
from nnviz.ui.theme import colour, look
from tests.ui.user import pixel


def place_of(view, *v):
    return paint.square(QPointF(*view.ground.places(np.array([v], float))[0]), 2)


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
    assert (page.steps_figure.text(), page.curves.chart.heading.words[1]) == ("1", "2.56")
    picture = view.grab().toImage()
    above_the_arrows = place_of(view, 1.6).translated(-4, -6)
    assert picture.pixelColor(pixel(view, above_the_arrows)) == colour("ball")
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
    user.click("Try directions")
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
    assert not page.epoch.isVisible()
    user.click("Race batch sizes")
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
        lambda: user.click("Race rules"),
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
    seen = {"picture": "surface", "turn": 100, "tilt": 20, "log_cost": True}
    page.change_view(wanted | seen)
    view = user.view
    assert view | wanted | seen == view
    bad = {
        "rate": None,
        "mode": 7,
        "steps": -1,
        "start": "x",
        "tilt": 90,
        "tabs": {"output": "cloud"},
    }
    page.change_view(page.spec.usable(bad))
    assert user.view == view
    page.return_to(captured, "lesson")
    assert user.view == first
    page.playback.undo()  # brings back the run, and leaves how it is seen
    assert user.view | seen == view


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


def test_a_start_can_be_typed(user):
    user.click("Start at…")
    user.type(user.page.controls.start_card.fields[0], "1,25")
    user.page.controls.start_card.close()
    assert user.page.facts()["v1"] == 1.25


def test_the_gradient_arrow_is_as_long_as_the_rate_times_the_gradient(user):
    view, green = user.page.landscape_view, colour("gradient")
    for v1, rate in ((-2, 0.5), (-1, 0.5), (-2, 0.25)):  # on this axis, ∇C = (v₁, 0)
        user.page.change_view({"landscape": "bowl", "start": [v1, 0], "rate": rate})
        picture = view.grab().toImage()
        tip = pixel(view, place_of(view, v1 + rate * v1, 0))
        assert picture.pixelColor(tip + QPoint(8, 0)) == green
        assert picture.pixelColor(tip - QPoint(4, 0)) != green


@pytest.mark.parametrize(
    "setup", [{"rate": 1}, {"landscape": "bowl", "start": [0, 1], "rate": 0.8}]
)
def test_a_hop_back_does_not_lie_on_the_hop_there(user, setup):
    user.page.change_view(setup | {"steps": 2})
    ground, ball = user.page.landscape_view.ground, user.page.session.shown.ball
    (there, back), _ = ground.hops(ball, 0, 2, np.array([0, 0.5, 1]))
    assert np.allclose(there[[0, 2]], back[[2, 0]])
    assert np.linalg.norm(there[1] - back[1]) > 20


def test_the_surface_turns_by_mouse_and_keyboard_and_a_click_chooses_the_start(user):
    page, view = user.page, user.page.landscape_view
    assert not view.switch.isVisible()
    page.change_view({"landscape": "bowl", "turn": 0, "tilt": 40})
    user.click("Surface")
    user.wait_until(lambda: view.viewpoint.rise == 1)
    start, middle = user.view["start"], paint.square(view.area.center(), 2)
    user.drag(view, middle, middle.translated(50, -25))
    assert (user.view["turn"], user.view["tilt"]) == pytest.approx((20, 50), abs=0.5)
    look.set(motion=False)
    user.press("Left", "Down")
    assert (user.view["turn"], user.view["tilt"]) == pytest.approx((10, 40), abs=0.5)
    assert user.view["start"] == start
    user.click(view, place_of(view, 1.5, 1))
    assert user.view["start"] == [1.5, 1]
    user.press("Shift+Up")
    user.click(view, QPoint(3, 3))  # beside the ground
    assert user.view["start"] == [1.5, 1.1]


def test_the_tilt_begins_from_the_map(user):
    user.page.change_view({"landscape": "hills"})
    view, points = user.page.landscape_view, np.array([[-3.0, 1], [2, -1.5]])
    flat = view.ground
    barely = SurfaceGround(flat, view.area, (flat.low, flat.high), Camera(), 1e-6, True)
    assert np.allclose(barely.places(points), flat.places(points), atol=0.1)


def test_a_hill_hides_the_ball(user):
    look.set(motion=False)
    view, setup = user.page.landscape_view, {"landscape": "hills", "picture": "surface"}
    for tilt, is_seen in ((10, True), (80, False)):
        user.page.change_view(setup | {"start": [2, -0.6], "rate": 0.001, "tilt": tilt})
        drawn = view.grab().toImage().pixelColor(pixel(view, place_of(view, 2, -0.6)))
        assert (drawn == colour("ball")) == is_seen


def test_the_surface_draws_from_any_side_after_any_run_and_exports(user):
    look.set(motion=False)
    page, rng = user.page, np.random.default_rng(1)
    for mode in MODES:
        for name in (n for n, it in LANDSCAPES.items() if it.variables == 2 and suits(mode, n)):
            seen = {"turn": 45 * int(rng.integers(-4, 5)), "tilt": int(rng.choice([0, 40, 85]))}
            run = {"rate": float(rng.choice([0.1, 10])), "steps": 70}
            page.change_view({"mode": mode, "landscape": name, "picture": "surface"} | seen | run)
            assert not page.grab().isNull()
    assert not as_image(page.landscape_view).isNull()
    assert as_svg(page.landscape_view).count(b"<image") == 1  # the shading; its lines are vectors


def test_the_mouse_reads_out_each_racer_s_cost(user):
    page = user.page
    page.change_view({"mode": "optimisers", "steps": 20})
    chart, racers = page.curves.chart, page.session.shown.racers
    assert chart.plot.height() >= 200

    def labels():
        return [chart.plot.traces[f"curve {at}"].series.label for at in range(3)]

    assert labels() == ["Plain descent", "Momentum", "Adam"]
    chart.plot.pointed.emit(5.2)
    assert labels() == [number(racer.costs[5]) for racer in racers]
    assert chart.heading.words[2] == "after 5 steps"
