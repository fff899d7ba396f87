"""Plane, on data with a single input."""

import numpy as np
import pytest

from nnviz.analysis.selection import Neuron
from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.files import document
from nnviz.files.importing.choose_page import page_for
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.ui.theme import colour, look
from tests.ui.room import faults


@pytest.fixture
def user(launch):
    return launch("plane")


def at(user, x, y):
    return user.page.plane.place(x, y) * look.scale


def people(classes):
    ages = np.linspace(20, 80, 60)[:, None]
    labels = np.arange(60) * classes // 60 if classes else 500 * ages[:, 0]
    scaling = Transform((50,), (0.05,), (), None, *(() if classes else (25e3, 9e3)))
    names = ("young", "middle", "old")[:classes]
    data = Dataset("people.csv", Split(ages, labels), None, None, scaling, names, ("age",))
    return State.begin(suggest(data), data)


def test_the_curve_is_the_networks_answer_in_the_datas_units(user):
    user.page.session.restart("opening", people(0))
    user.settle()
    picture = user.page.plane.grab().toImage()
    for age in (25, 45, 75):
        answer = user.state.network.run([(age - 50) / 20]).a[-1][0, 0] * 9e3 + 25e3
        assert picture.pixelColor(at(user, age, answer).toPoint()) == colour("text")


def test_a_part_and_its_neuron_light_each_other(user):
    user.click("Data: circle")
    user.click("Wave")
    page, fit = user.page, user.page.plane.fit
    page.plane.grab()
    unit = int(np.abs(fit.parts.curves[:, 12]).argmax())
    place = fit.place_of_part(unit, 0.05) * look.scale
    unlit = page.plane.grab().toImage()
    user.hover(page.network_view, page.network_view.place_of(Neuron(2, unit)))
    assert page.plane.grab().toImage() != unlit
    user.hover(page.plane, place)
    assert page.view_model.scene.selection == Neuron(2, unit)
    user.click(page.plane, place)
    assert page.view_model.pinned == Neuron(2, unit)


def test_the_wave_is_probed_painted_given_features_and_saved(user, tmp_path):
    user.choose_preset("wave")
    page, count = user.page, len(user.state.dataset.train)
    user.hover(page.plane, at(user, -2, 1.4))
    assert page.view_model.scene.a(0) == pytest.approx([-2], abs=0.03)
    user.click("Paint")
    user.click(page.plane, at(user, 0, 1.4))
    assert user.state.dataset.train.labels[count:] == pytest.approx([1.4], abs=0.03)
    user.click("Erase")
    user.click(page.plane, at(user, 0, 1.4))
    assert len(user.state.dataset.train) == count
    page.changes.set_order(3)
    document.save(tmp_path / "a.nnviz", user.state, user.view)
    terms = document.load(tmp_path / "a.nnviz").state.dataset.transform.terms
    assert terms == ("x1", "x1^2", "x1^3")
    user.click("Data: painted")
    user.click("Circle")
    assert user.state.network.sizes[0] == 2


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_rows_are_stepped_through_and_a_value_can_be_typed(user, classes):
    page, view = user.page, user.page.network_view
    assert page_for(people(classes)) == "plane"
    page.session.restart("opening", people(classes))
    user.settle()
    user.click("Previous row")
    assert page.view_model.example.raw == [80] and user.view["example"] == 59
    assert page.reading.accessibleDescription().startswith("Row 60")
    assert not faults(user.window)
    view.value_clicked.emit(0)
    user.type(view.editor, "120")
    assert page.view_model.example.raw == [120] and not page.grab().isNull()


def test_a_view_that_was_saved_from_table_is_kept(user):
    page = user.page
    page.session.restart("opening", people(0))
    tabs = {"input": "row", "output": "answer", "details": "gradients"}
    page.change_view(page.spec.usable({"example": 59, "changes": {}, "tabs": tabs}))
    assert page.view_model.example.label == 40_000 and page.details.tab == "gradients"
    page.change_view(page.spec.usable({"example": 59, "changes": {"age": 33.0}}))
    assert page.view_model.example.raw == [33]
