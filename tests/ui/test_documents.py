import json
import threading

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PyQt6.QtWidgets import QApplication, QLabel

from nnviz.cli import main
from nnviz.files import document
from nnviz.files.importing import pipeline
from nnviz.files.importing.read import read_network_file
from nnviz.training import edits
from tests.files.test_assumptions import digit_reader, write_network
from tests.nn.textbook import activations_of
from tests.ui.desk import (
    answer,
    begin_opening,
    birds,
    choose_file,
    dialog,
    open_file,
    step,
    written,
)
from tests.ui.user import LEFT, PLAIN


def drop(user, contents):
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    dropped = QDropEvent(QPointF(400, 300), actions, contents, LEFT, PLAIN)
    for event in (QDragEnterEvent(QPoint(400, 300), actions, contents, LEFT, PLAIN), dropped):
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()
    assert dropped.dropAction() == Qt.DropAction.CopyAction


def book_network(path, weights, biases):
    sizes = [len(weights[0][0]), *map(len, biases)]
    columns = [[[bias] for bias in layer] for layer in biases]
    return written(path, json.dumps({"sizes": sizes, "weights": weights, "biases": columns}))


def test_each_table_opens_on_the_page_that_suits_it(launch, tmp_path, monkeypatch):
    user = launch("gates")
    before = user.state.experiment
    choose_file(monkeypatch, written(tmp_path / "gate.csv", "a,b,y\n1,1,0\n0,1,0\n1,0,1\n0,0,0\n"))
    user.press("Ctrl+O")
    user.settle()
    answer(user)
    assert (user.page.name, user.state.experiment.data.targets) == ("gates", (0, 0, 1, 0))
    assert user.window.windowTitle() == "gate.csv – nnviz"
    user.press("Ctrl+Z")
    assert (user.state.experiment, user.window.windowTitle()) == (before, "nnviz")

    points = "\n".join(f"{at / 7:.2f},{at % 5}.5,{at % 2}" for at in range(30))
    open_file(user, written(tmp_path / "mes données.txt", points))
    assert (user.page.name, len(user.state.dataset.test)) == ("plane", 6)
    assert not user.window.tabs.buttons["table"].isVisible()
    menu = user.window.documents.recent_menu
    menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()] == ["mes données.txt", "gate.csv"]


def test_bad_refused_and_cancelled_files_change_nothing(launch, tmp_path, monkeypatch):
    user = launch("gates")
    before = user.state
    message = begin_opening(user, written(tmp_path / "net.json", '{"sizes": [2, 1], "wei'))
    assert message.findChild(QLabel, "message").text().startswith("net.json: ")
    answer(user, "Escape")
    begin_opening(user, birds(tmp_path))
    answer(user, "Escape")

    stopped = threading.Event()

    def read_for_ever(path, progress, options):
        try:
            while not stopped.wait(0.005):
                progress(0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(pipeline, "read_file", read_for_ever)
    user.window.documents.open(birds(tmp_path))
    user.wait_until(lambda: user.find("progress") and user.find("progress").isVisible())
    user.click("Cancel")
    assert stopped.wait(10)
    assert (user.state, list(user.window.pages), dialog()) == (before, ["gates"], None)


def test_save_writes_only_over_the_same_runs_own_file(launch, tmp_path, monkeypatch):
    user, path = launch("gates"), tmp_path / "leçon 1.nnviz"

    def save_asks(target=None):
        asked = choose_file(monkeypatch, target)
        user.press("Ctrl+S")
        user.settle()
        return bool(asked)

    user.press("1")
    assert save_asks(path)
    assert user.window.windowTitle() == "leçon 1.nnviz – nnviz"
    user.page.session.edit("neuron", lambda state: edits.add_neuron(state, 1))
    step(user)
    assert not save_asks()
    saved, view, *_ = document.load(path)
    assert (saved.updates, saved.network.sizes, view["inputs"]) == (1, (2, 3, 1), [1, 0])

    user.press("R")
    assert save_asks()
    user.press("Ctrl+Z")
    assert not save_asks()
    user.page.choose_gate("or")
    assert save_asks(path)
    user.press("Ctrl+Z")
    assert save_asks()  # its file now holds the other gate

    user.press("1")
    open_file(user, path)
    assert (user.state.experiment.data.targets, user.view["inputs"]) == (
        (0, 1, 1, 1),
        [1, 0],
    )
    assert not save_asks()
    user.window.lessons.panel.start("neuron")
    assert save_asks()
    open_file(user, path)
    assert not user.window.in_lesson


def test_an_imported_network_joins_open_data_or_asks_for_its_own(launch, tmp_path, monkeypatch):
    user = launch("gates")  # XNOR, which these weights compute with ReLU alone
    xnor = [[[1, 1], [1, 1]], [[-1, 2]]], [[0, -1], [1]]
    question = begin_opening(user, book_network(tmp_path / "xnor.json", *xnor))
    assert [g.buttons[g.current].text() for g in question.groups.values()] == [
        "ReLU: 100 %",
        "Linear: 100 %",
        "Unscaled: 100 %",
    ]
    answer(user)
    assert (user.page.name, activations_of(user.state.network)) == ("gates", ("relu", "sigmoid"))
    assert "gets 4 of the 4 examples" in user.window.documents.message.label.text()
    proposals = choose_file(monkeypatch, None)
    user.press("Ctrl+S")
    assert proposals == [str(tmp_path / "xnor.nnviz")]

    begin_opening(user, book_network(tmp_path / "terns.json", [[[-1, 0, 0, 0, 0]]], [[30]]))
    choose_file(monkeypatch, birds(tmp_path))
    for _ in ("data", "preview", "activation"):
        answer(user)
    assert (user.page.name, user.state.score) == ("table", 1)

    choose_file(monkeypatch, tmp_path / "out.onnx")
    user.window.commands.by_id["export"].trigger()
    user.settle()
    assert read_network_file(tmp_path / "out.onnx").schema.class_names == ("gull", "tern")


def test_pictures_and_sets_of_them_can_be_dropped_or_pasted(launch, tmp_path):
    user = launch("gates")
    picture = Image.new("L", (60, 60), 255)
    ImageDraw.Draw(picture).line([(30, 10), (30, 50)], 0, 4)
    picture.save(tmp_path / "one.png")
    contents = QMimeData()
    contents.setImageData(QImage(str(tmp_path / "one.png")))
    drop(user, contents)
    assert (user.page.name, user.page.drawing.picture.shape) == ("digits", (60, 60))
    user.page.drawing.clear()
    user.press("Ctrl+1")
    QApplication.clipboard().setImage(QImage(str(tmp_path / "one.png")))
    user.press("Ctrl+V")
    user.settle()
    QApplication.clipboard().clear()
    assert not user.page.drawing.is_empty

    rows = np.column_stack([np.arange(30) % 3, np.random.default_rng(0).integers(0, 17, (30, 64))])
    np.savetxt(tmp_path / "small.csv", rows, "%d", ",")
    contents = QMimeData()
    contents.setUrls([QUrl.fromLocalFile(str(tmp_path / "small.csv"))])
    drop(user, contents)
    assert (user.state.dataset.transform.image_shape, user.page.input.tab) == ((8, 8), "test")
    user.click("Read it as a table")
    user.settle()
    answer(user)
    assert (user.page.name, user.state.network.sizes[0]) == ("table", 64)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["trian", "--epochs", "1"], "Did you mean train?"),
        (["absent.csv"], "absent.csv: No such file"),
        (["screenshot", "out.png", "absent.csv"], "absent.csv: No such file"),
    ],
)
def test_a_mistake_on_the_command_line_gets_one_line(arguments, words, capsys):
    assert main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line


def test_a_measured_scaling_is_announced_and_can_be_changed(launch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    network, right = digit_reader("centred")
    write_network(network, activations=["relu", "softmax"])
    user, message = launch("gates"), lambda: user.window.documents.message.label.text()
    assert begin_opening(user, tmp_path / "net.json") is None
    assert f"gets {right:,} of" in message()
    assert "pixels from −1 to 1" in message()
    user.click("Change…")
    user.settle()
    answer(user, "Escape")
    assert user.window.documents.message.isVisible()
    user.click("Change…")
    user.settle()
    user.click(dialog().groups["scaling"].buttons["0-255"])
    answer(user)
    assert "Took pixels from 0 to 255." in message()
    assert user.page.view_model.scene.a(0).max() == 255
    user.choose_preset("book")
    assert user.page.view_model.scene.a(0).max() < 1


def test_a_label_that_does_not_fit_a_network_returns_to_the_preview(launch, tmp_path, monkeypatch):
    user = launch("gates")
    rows = [(n + 0.5, n % 7 if n else -999, n % 4, "ab"[n > 14], "uvw"[n % 3]) for n in range(30)]
    text = "\n".join(["p,q,r,side,label", *(",".join(map(str, row)) for row in rows)])
    choose_file(monkeypatch, written(tmp_path / "t.csv", text))
    saved = {"weights": [[[1, 0, 0]]], "biases": [[-15]], "activation": "sigmoid"}
    begin_opening(user, written(tmp_path / "net.json", json.dumps(saved)))
    answer(user)
    user.choose(dialog().reading.menus["gap_codes"], "a number")
    user.settle()
    answer(user)
    preview = dialog()
    assert "net.json takes 3 inputs" in preview.notes.toPlainText()
    user.choose(preview.label, "side")
    preview.grid.horizontalHeader().sectionClicked.emit(4)
    answer(user)
    assert (dialog(), user.state.score, user.state.dataset.label_name) == (None, 1, "side")
    assert min(s.inputs.min() for s in (user.state.dataset.train, user.state.dataset.test)) == -999
