import csv
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image
from PyQt6.QtGui import QGuiApplication
from PyQt6.QtWidgets import QFileDialog

from nnviz.files.formats.curves_csv import write_curves
from nnviz.training.runs import Run
from nnviz.ui.export.pictures import as_image, as_svg

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def user(launch):
    user = launch("gates")
    user.choose_preset("learn XOR")
    return user


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    def answer(name, kind=""):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), kind))
        return tmp_path / name

    return answer


def from_panel_menu(user, panel, title):
    user.option(f"{panel.title}: enlarge, copy, save", title)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_panel_is_copied_and_saved(user, save_as):
    user.click("XNOR")
    from_panel_menu(user, user.page.network, "Copy as PNG")
    assert QGuiApplication.clipboard().image().width() > 2 * user.page.network.width()
    path = save_as("my nét", "SVG drawing (*.svg)").with_suffix(".svg")
    from_panel_menu(user, user.page.network, "Save as PNG or SVG…")
    assert {"−30", "+1", "x₁", "2 hidden neurons"} <= set(texts(path.read_bytes()))
    path = save_as("table.png")
    from_panel_menu(user, user.page.output, "Save as PNG or SVG…")
    assert Image.open(path).format == "PNG"


def test_a_figure_has_no_controls_and_a_shape_fit_for_a_page(launch):
    user = launch("digits")
    page, before = user.page, user.window.grab().toImage()
    figures = [page.figure_of(page.network), page.figure_of(page.details)]
    words = {text for figure in figures for text in texts(as_svg(figure))}
    assert {"784 pixels", "It guesses ", "Accuracy", "100 %", "validation"} <= words
    assert not {"Log", "test image 1", "or draw on it", "Press Play to teach it"} & words
    for figure in figures:
        image = as_image(figure)
        assert 1.25 < image.width() / image.height() < 2.5
    user.settle()
    assert user.window.grab().toImage() == before
    user.click("Runs")
    words = set(texts(as_svg(page.details.body)))
    assert "Final" in words and not {"Compare…", "Clear"} & words


def test_a_figure_leaves_out_the_buttons_that_are_drawn_on_the_network(launch):
    user = launch("digits")
    user.choose_preset("modern")
    assert user.page.network_view.captions.hotspots
    assert not {"‹", "›"} & set(texts(as_svg(user.page.figure_of(user.page.network))))


def test_a_figure_of_a_gate_shows_its_inputs(user):
    switch = user.find("gate-x1")
    off = as_image(user.page.network.body)
    switch.setChecked(not switch.isChecked())
    assert as_image(user.page.network.body) != off


def test_users_names_stay_text_in_svg_and_csv(user, tmp_path):
    state = user.state
    data = replace(state.dataset, name="=1+1", column_names=("<b>&", "y"))
    user.page.session.restart("test", replace(state, dataset=data))
    user.settle()
    assert "<b>&" in texts(as_svg(user.page.network.body))
    write_curves(tmp_path / "c.csv", [Run.of(user.state), Run.of(state)])
    assert (tmp_path / "c.csv").read_text("utf-8-sig").splitlines()[1].startswith("run =1+1,")


def test_the_curves_are_saved_as_csv(user, save_as):
    user.press("E", "E", "E")
    user.settle()
    path = save_as("curves.csv")
    from_panel_menu(user, user.page.details, "Save the curves as CSV…")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert [row["epochs"] for row in rows] == ["0", "1", "2", "3"]
    assert float(rows[-1]["training cost"]) == pytest.approx(user.state.history[-1].train_cost)


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_a_run_is_recorded(user, save_as, kind):
    path = save_as(f"run.{kind}")
    user.press("Ctrl+R")
    user.wait_until(lambda: user.state.updates > 2)
    user.click("Stop and save")
    user.wait_until(lambda: user.window.exports.recorder is None)
    with Image.open(path) as film:
        assert film.format == kind.upper()
        assert film.n_frames > 1


def test_a_cancelled_recording_leaves_the_old_file(user, save_as):
    path = save_as("run.gif")
    path.write_text("old")
    user.press("Ctrl+R")
    user.click("Cancel")
    assert user.window.exports.recorder is None
    assert path.read_text() == "old"
