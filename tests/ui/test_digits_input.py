import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw
from PyQt6.QtCore import QMimeData, QPoint, QTimer, QUrl
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QApplication, QFileDialog, QLabel

from nnviz.data.dataset import Dataset, Split
from nnviz.data.transform import Transform
from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.ui.model.pace import FLAT_OUT
from tests.ui import desk
from tests.ui.digits import SEVEN, SMALL_SEVEN_IN_A_CORNER, answer, draw, open_with, trained


def received(user):
    return user.page.pad.scene.example.raw.reshape(user.state.dataset.transform.image_shape)


def from_card(user, title):
    user.click("Example")
    user.click(title)
    user.window.activateWindow()


@pytest.fixture
def photo(tmp_path):
    picture = Image.new("RGB", (901, 700), (165, 160, 150))
    ImageDraw.Draw(picture).line([(520, 80), (760, 80), (610, 420)], (30, 30, 60), 30)
    picture.save(tmp_path / "seven.jpg")
    return tmp_path / "seven.jpg"


def test_a_drawing_is_read_wherever_it_is_unless_centring_is_off(launch):
    user = open_with(launch)
    assert not user.page.facts()["drawn"]
    draw(user, SMALL_SEVEN_IN_A_CORNER)
    assert (answer(user), user.page.facts()["drawn"]) == ("7", True)
    pixels = received(user)
    assert np.average(range(28), weights=pixels.sum(axis=0)) == pytest.approx(14, abs=0.5)
    user.click(user.page.centring, QPoint(8, user.page.centring.height() // 2))
    assert received(user)[:14, :14].sum() == received(user).sum() > 0
    assert answer(user) != "7"
    user.click("Clear")
    assert not received(user).any()
    user.click("Next example")
    assert answer(user) == "7 ✓ right"


def test_the_keyboard_draws_takes_back_and_clears(launch):
    user = open_with(launch)
    user.page.pad.setFocus()
    user.press(*["Shift+Down"] * 12)
    assert answer(user) == "1"
    user.press("Left", "Shift+Left")
    assert user.page.facts()["strokes"] == 2
    user.press("Backspace")
    assert user.view["drawing"] == [[[0.5, round(0.2 + n / 20, 2)] for n in range(13)]]
    user.press("Delete")
    assert not received(user).any()


def test_a_stroke_is_answered_by_the_next_frame_and_again_as_it_learns(launch):
    user = launch("digits")
    user.page.session.set_pace(FLAT_OUT)
    user.press("Space")
    draw(user, SEVEN)
    user.page.session.frame()
    assert received(user).any()
    user.wait_until(lambda: answer(user) == "7" and user.page.facts()["output"] > 0.9)


def test_pictures_are_opened_and_pasted_and_bad_ones_cost_nothing(launch, photo, monkeypatch):
    user, clipboard = open_with(launch), QApplication.clipboard()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(photo), ""))
    from_card(user, "Open a picture")
    user.settle()
    assert answer(user) == "7"
    opened = received(user)
    Image.new("L", (50, 50), 200).save(photo.with_name("blank.png"))
    refusal = desk.begin_opening(user, photo.with_name("blank.png"))
    assert "No digit found" in refusal.findChild(QLabel, "message").text()
    desk.answer(user, "Escape")
    clipboard.setText("seven")
    from_card(user, "Paste a picture")
    assert "no picture on the clipboard" in user.window.documents.message.label.text()
    assert np.array_equal(received(user), opened)
    copied_file = QMimeData()
    copied_file.setUrls([QUrl.fromLocalFile(str(photo))])
    for copy in (
        lambda: clipboard.setMimeData(copied_file),
        lambda: clipboard.setImage(QImage(str(photo))),
    ):
        copy()
        user.click("Clear")
        from_card(user, "Paste a picture")
        user.settle()
        assert np.abs(received(user) - opened.astype(int)).mean() < 1
        assert not user.window.documents.message.isVisible()
    clipboard.clear()


def test_the_window_runs_on_while_a_picture_is_read(launch, photo, monkeypatch):
    user, window_ran = open_with(launch), threading.Event()
    monkeypatch.setattr(
        "nnviz.data.images.pictures.read_ink", lambda _: np.eye(9) * window_ran.wait(10)
    )
    QTimer.singleShot(0, window_ran.set)
    user.window.documents.open(photo)
    user.wait_until(lambda: not user.page.drawing.is_empty)
    assert user.page.drawing.picture.any()


def test_sliders_distort_the_picture_until_they_are_closed(launch):
    user = open_with(launch)
    sliders, original = user.page.distorter.sliders, user.state.dataset.test.inputs[0]
    from_card(user, "Distort")
    sliders["across"].setFocus()
    user.press("Right", "Right")
    shifted = np.roll(original.reshape(28, 28), 2, axis=1).ravel()
    assert np.array_equal(user.page.view_model.scene.example.raw, shifted)
    user.click(sliders["turn"], QPoint(2, 10))
    assert user.page.facts()["distortion_turn"] == -180
    assert "it is 7" in answer(user)
    user.click("Put it back")
    assert answer(user) == "7 ✓ right"


def test_the_view_comes_back_whole_and_shrugs_off_nonsense(launch, photo):
    user = open_with(launch)
    page, plain = user.page, user.view
    page.change_view({"drawing": [SEVEN], "distortion": {"noise": 5}, "decoder_weight": 10.21})
    assert answer(user) == "7"
    view, pixels = user.view, received(user)
    for nonsense in ("x", [[["a"]]], [[[1e99, 0]]], float("nan"), [-1, 2], {}):
        keys = ("drawing", "centring", "decoder_weight", "example", "map_layer", "confusion_cell")
        page.change_view(page.spec.usable(dict.fromkeys(keys, nonsense)))
    assert user.view == view
    page.change_view(plain)
    assert user.view == plain
    page.change_view(view)
    assert np.array_equal(received(user), pixels)
    desk.open_file(user, photo)
    captured, pixels = page.capture(), received(user)
    page.change_view(plain)
    page.restore(captured)
    assert np.array_equal(received(user), pixels)


def test_the_decoder_follows_the_network_and_its_weight(launch):
    user = open_with(launch)
    binary, test = user.page.binary, user.state.dataset.test
    user.option("Binary: write the answer as four bits")
    user.settle()
    assert binary.lamps.accessibleDescription() == "0111 = 7 ✓"
    outputs = user.state.network.outputs(test.inputs / 256)
    feeders = {1: [1, 3, 5, 7, 9], 2: [2, 3, 6, 7], 4: [4, 5, 6, 7], 8: [8, 9]}
    numbers = sum(place * (outputs[:, fed].sum(axis=1) > 0.5) for place, fed in feeders.items())
    before = user.page.facts()
    assert before["decoder_accuracy"] == pytest.approx(np.mean(numbers == test.labels), abs=2e-4)
    assert (
        f"bits {before['decoder_accuracy'] * 100:.1f} %" in binary.figures.accessibleDescription()
    )
    binary.slider.setFocus()
    user.press(*["Left"] * 18)
    after = user.page.facts()
    assert after["decoder_weight"] == 10.2
    assert after["decoder_ideal_error"] > 0.01 > before["decoder_ideal_error"]
    assert after["decoder_error"] > before["decoder_error"]
    assert after["decoder_accuracy"] == before["decoder_accuracy"]
    user.press("]")
    assert binary.lamps.accessibleDescription().startswith("0010 = 2")
    user.press("B")
    assert binary.lamps.accessibleDescription() == "????"


def test_other_pictures_get_a_pad_of_their_size_and_no_decoder(launch):
    user = open_with(launch)
    user.page.change_view({"drawing": [SEVEN], "tabs": {"output": "binary", "network": "map"}})
    pixels = np.random.default_rng(0).integers(256, size=(30, 16 * 20), dtype=np.uint8)
    clothes = Dataset(
        "clothes",
        Split(pixels, np.arange(30) % 3),
        transform=Transform(scale=(1 / 256,), image_shape=(16, 20)),
        class_names=("coat", "bag", "shirt"),
    )
    user.page.session.restart("test", State.begin(BOOK.but(hidden=()).fitted_to(clothes), clothes))
    user.settle()
    assert received(user).any()
    assert not user.page.centring.isChecked()
    assert not user.page.output.offers("binary")
    assert "decoder_bits" not in user.page.facts()
    user.press("Ctrl+Z")
    assert user.state.dataset is trained().dataset
    assert answer(user) == "7"
    usual = received(user)
    negatives = replace(trained().dataset, test=Split(255 - usual.reshape(1, -1), np.array([7])))
    user.page.session.restart("test", State.begin(BOOK, negatives))
    assert np.array_equal(received(user), 255 - usual)


def test_there_is_a_plain_way_back_to_mnist(launch, tmp_path):
    user = open_with(launch)
    assert not user.page.column.to_mnist.isVisible()
    pixels = np.random.default_rng(0).integers(0, 255, (30, 8, 8), np.uint8)
    np.savez(tmp_path / "own.npz", x_train=pixels, y_train=np.arange(30) % 3)
    desk.open_file(user, tmp_path / "own.npz")
    own = user.state.dataset
    user.click("Back to MNIST")
    assert (user.state.updates, answer(user), user.page.session.runs) == (5000, "7 ✓ right", ())
    user.press("Ctrl+Z")
    assert user.state.dataset is own
