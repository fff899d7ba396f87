import numpy as np
import pytest

from nnviz.data.dataset import Dataset, Split
from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.ui.app import prepare
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from tests.ui.digits import answer, open_with


class BarePage(NetworkPage):
    name = "table"


def open_tab(launch, title):
    user = open_with(launch)
    user.open_tab(title)
    user.settle()
    return user


def test_a_cell_of_the_matrix_shows_its_images_and_one_goes_through(launch):
    user = open_tab(launch, "Confusion")
    confusion, test = user.page.prediction_tabs.confusion, user.state.dataset.test
    said = user.state.network.classify(test.inputs / 256)
    count = np.sum((test.labels == 4) & (said == 9))
    user.click(confusion.grid, confusion.grid.place_of((4, 9)))
    assert confusion.gallery.heading.text() == "Label 4, answer 9"
    assert confusion.source.text() == f"{count} of 982, among 10,000 test images"
    user.click(confusion.gallery.cards, confusion.gallery.cards.place_of(1))
    assert answer(user) == "9 ✗ it is 4"
    confusion.grid.setFocus()
    user.press("Up", "Up", *["Left"] * 7)
    assert confusion.gallery.heading.text() == "Label 2, answer 2"
    confusion.gallery.cards.setFocus()
    user.press("Down", "Return")
    assert answer(user) == "2 ✓ right"
    assert user.view["confusion_cell"] == [2, 2]


def test_the_mistakes_come_most_confident_first(launch):
    user = open_tab(launch, "Mistakes")
    mistakes, test = user.page.prediction_tabs.mistakes, user.state.dataset.test
    outputs = user.state.network.outputs(test.inputs / 256)
    wrong = np.flatnonzero(outputs.argmax(axis=1) != test.labels)
    ranked = wrong[np.argsort(-outputs[wrong].max(axis=1))]
    assert mistakes.heading.text().startswith(f"{len(wrong):,} mistakes in 10,000 test images")
    user.page.input.show_tab("draw")
    user.click(mistakes.cards, mistakes.cards.place_of(0))
    assert (user.page.picker.index, user.page.input.tab) == (ranked[0], "test")
    assert "✗" in answer(user)
    user.click("Next page")
    user.press("Right", "Return")
    assert user.page.picker.index == ranked[mistakes.cards.per_page + 1]


def test_the_matrix_keeps_up_with_training(launch):
    user = launch("digits")
    user.open_tab("Confusion")
    user.settle()
    grid = user.page.prediction_tabs.confusion.grid
    assert grid.predictions.confusion.trace() < 2000
    user.page.session.set_pace(FLAT_OUT)
    user.press("Space")
    user.wait_until(lambda: grid.predictions.confusion.trace() > 5000)
    user.press("Space")
    user.settle()
    test = user.state.dataset.test
    right = np.sum(user.state.network.classify(test.inputs / 256) == test.labels)
    assert grid.predictions.confusion.trace() == right


def separation(projection):
    points, labels = projection.points, projection.labels
    within = sum(points[labels == c].var(axis=0).sum() * np.mean(labels == c) for c in range(10))
    return 1 - within / points.var(axis=0).sum()


def test_on_the_map_classes_pull_apart_and_a_dot_goes_through(launch):
    user = open_tab(launch, "Map")
    view = user.page.prediction_tabs.map
    scatter = view.scatter
    assert "1,000 of 10,000 test images. PCA: 2 of 30 dimensions" in view.heading.text()
    learned, dot = separation(scatter.projection), scatter.projection.points[:, 0].argmin()
    user.click(scatter, scatter.place_of(dot))
    assert user.page.picker.index == scatter.projection.rows[dot]
    user.press("Right", "Return")
    assert scatter.pointed != dot
    assert user.page.picker.index == scatter.projection.rows[scatter.pointed]
    user.click("Reset")
    user.settle()
    assert separation(scatter.projection) < 0.5 < learned
    user.choose(view.layer_choice, "Outputs")
    user.settle()
    assert "2 of 10 dimensions" in view.heading.text()


@pytest.mark.parametrize("classes", [0, 2, 100])
def test_any_workbench_can_have_the_tabs(qapp, qtbot, classes):
    prepare(qapp)
    inputs = np.random.default_rng(0).normal(size=(300, 3))
    labels = np.arange(300) % classes if classes else inputs[:, 0]
    names = tuple(f"<b>a class with a very long name, number {n}" for n in range(classes))
    data, sent = Dataset("table", Split(inputs, labels), class_names=names), []
    page = BarePage()
    page.session.restart("data", State.begin(BOOK.fitted_to(data), data))
    # qtbot holds the page only weakly, so this keeps it from being collected while it is painted.
    qtbot.addWidget(page, before_close_func=lambda _: page.session.shut_down())
    tabs = PredictionTabs(page, sent.append)
    page.resize(1200, 640)
    page.show()
    for tab in ("confusion", "map", "mistakes"):
        page.change_view({"tabs": {"network": tab}})
        for task in page.findChildren(LatestTask):
            task.settle()
        page.grab()
        assert page.network.tab == (tab if classes or tab != "confusion" else "network")
    assert "300 training examples" in tabs.mistakes.heading.text()
    assert ("largest errors" in tabs.mistakes.heading.text()) == (not classes)
    qtbot.keyClick(tabs.mistakes.cards, "\r")
    assert sent == [tabs.predictions.result.mistakes[0]]
