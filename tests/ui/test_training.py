import sys
import threading

import numpy as np
import pytest
from PyQt6.QtGui import QGuiApplication

from nnviz.training.presets import BOOK
from nnviz.training.trainer import Trainer, train
from nnviz.ui.error_dialog import ErrorDialog
from nnviz.ui.model.pace import Pace


@pytest.fixture
def user(launch):
    return launch("digits")


def flat_out(user):
    user.page.transport.speed.setFocus()
    user.press("End")


def test_pauses_steps_and_speed_leave_the_run_as_on_the_command_line(user):
    view = user.find("network-view")
    untrained = view.grab().toImage()
    user.click("Step")
    user.settle()
    assert user.state.updates == 1
    assert view.grab().toImage() != untrained
    user.press("Space")
    user.wait_until(lambda: user.state.updates > 3)
    flat_out(user)
    user.wait_until(lambda: user.state.updates > 200)
    user.press("Space", ".", ".")
    user.settle()
    epochs = user.state.epoch + 1
    user.press("E")
    user.settle()

    expected = train(BOOK.but(epochs=epochs))
    assert np.array_equal(user.state.network.parameters.flat, expected.network.parameters.flat)
    assert user.find("epoch").text() == str(epochs)
    user.click("Log")
    user.click("Copy the log")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert lines == [
        f"Epoch {at}: {line.score.correct} / 10000" for at, line in enumerate(expected.log, 1)
    ]
    x, accuracy = user.page.curves.charts["score"].plot.traces["held"].getData()
    assert (x[0], x[-1]) == (0, epochs)
    assert len(x[x < 1]) > 5
    assert accuracy[0] < 0.2 < 0.88 < accuracy[-1]


def test_a_finished_run_can_be_trained_further(launch):
    user = launch("gates")
    user.choose_preset("learn XOR")
    user.change_setting("epochs", "50")
    flat_out(user)
    user.press("Space")
    user.settle()
    assert user.find("notice").text() == "Finished 50 epochs."
    user.click("Train further")
    user.settle()
    assert user.find("epoch").text() == "100"


def test_rate_and_batch_change_mid_run_and_layers_start_a_new_one(user):
    user.press("Space")
    user.wait_until(lambda: user.state.updates > 2)
    user.change_setting("learning_rate", "0,001")
    user.change_setting("batch_size", "25")
    settings = user.state.experiment
    assert (settings.learning_rate, settings.batch_size) == (0.001, 25)
    assert user.page.session.running
    assert user.state.updates > 2
    user.press("Space")
    trained = user.state.network
    user.change_setting("hidden", "16, 12")
    assert (user.state.network.sizes, user.state.updates) == ((784, 16, 12, 10), 0)
    user.press("Ctrl+Z")
    assert user.state.network is trained


def test_impossible_settings_are_refused_in_words(user):
    for name, text, cause in [
        ("hidden", "99999999999", "at most 4,096 neurons"),
        ("hidden", "30, 0", "at least one neuron"),
        ("learning_rate", "-1", "above 0"),
        ("batch_size", "2.5", "whole number"),
        ("dropout", "1", "below 1"),
    ]:
        user.change_setting(name, text)
        assert cause in user.page.settings.message.text()
        assert user.state.experiment == BOOK


def test_divergence_stops_says_why_and_keeps_finite_weights(user):
    user.page.session.configure(BOOK.but(output="linear", learning_rate=1.0, batch_size=1))
    flat_out(user)
    user.press("Space")
    user.settle()
    assert "diverged" in user.find("notice").text()
    assert not user.page.session.running
    assert np.isfinite(user.state.network.parameters.flat).all()
    user.click(user.page.notice.button)
    user.settle()
    assert user.state.experiment.learning_rate < 1


def test_reset_new_start_and_presets_keep_the_trained_network(user):
    first = user.state.network.parameters.flat
    for act, same_start in [
        (lambda: user.click("Reset"), True),
        (lambda: user.press("Shift+R"), False),
        (lambda: user.choose_preset("no-hidden"), False),
    ]:
        user.press("Space")
        user.wait_until(lambda: user.state.updates > 1 and len(user.state.history) > 1)
        act()
        user.settle()
        assert (user.state.updates, user.page.session.running) == (0, False)
        assert np.array_equal(user.state.network.parameters.flat, first) == same_start
        assert user.page.curves.charts["score"].plot.traces["run 0"].isVisible()
        user.press("Ctrl+Z")
        assert user.state.updates > 1
        assert user.state.experiment == BOOK


def test_leaving_a_page_pauses_it_and_closing_ends_every_thread(user):
    digits = user.page.session
    digits.configure(BOOK.but(hidden=(512,), batch_size=None))
    user.press("Space")
    user.click("Gates")
    assert not digits.running
    assert user.find("network-view") is user.page.network_view
    user.click("Digits")
    user.press("Space")
    user.window.close()
    assert [thread for thread in threading.enumerate() if thread.name == "nnviz-trainer"] == []


def test_the_test_images_can_be_stepped_through(user):
    user.press("]", "]")
    assert user.page.view_model.scene.example.label == 1  # MNIST's test set begins 7, 2, 1
    user.click("Previous example")
    assert user.page.view_model.scene.example.label == 2


@pytest.mark.qt_no_exception_capture
def test_a_fault_in_training_shows_a_dialog_and_the_app_lives_on(launch, monkeypatch):
    user = launch("gates")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", sys.excepthook)
        patch.setattr(threading, "excepthook", threading.excepthook)
        mishaps = ErrorDialog(user.window)
        patch.setattr(Trainer, "advance", lambda *_: 1 / 0)
        user.click("Play")
        user.wait_until(lambda: mishaps.dialog is not None)
    assert "ZeroDivisionError" in mishaps.dialog.text()
    assert user.state.outcome.kind == "failed"
    mishaps.dialog.accept()
    user.click("Step")
    user.settle()
    assert user.state.updates == 1


def test_the_default_pace_spreads_the_first_epoch_over_several_seconds():
    seconds = np.cumsum([1 / Pace().rate_at(updates) for updates in range(150_000)])
    assert 5 < seconds[5000] < seconds[-1] < 15
