import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PyQt6.QtCore import QTimer

from nnviz.files import document
from nnviz.ui.documents import autosave, recovery_store
from nnviz.ui.documents.message_strip import MessageStrip
from tests.ui.desk import answer, birds, choose_file, dialog, open_file, step


@pytest.fixture
def start(launch):
    windows = []

    def started(page="gates"):
        user = launch(page)
        user.window.documents.keep_unsaved_work()
        user.settle()
        windows.append(user.window)
        return user

    yield started
    for window in windows:
        window.may_close = lambda: True


def kept(user, home):
    user.window.documents.autosave.settle()
    return sorted(home.glob("recovery/*/*.nnviz"))


def test_only_real_unsaved_work_is_kept(start, home, tmp_path, monkeypatch):
    user = start()
    user.press("1", "2")
    user.page.choose_gate("or")
    user.window.lessons.panel.start("neuron")
    for _ in range(6):
        user.press("PgDown")
        user.settle()
    user.window.leave_lesson.emit()
    user.settle()
    assert kept(user, home) == []

    step(user)
    user.page.choose_gate("and")
    user.settle()
    (file,) = kept(user, home)
    assert document.load(file).state.experiment.data.targets == (0, 1, 1, 1)
    assert not any(t.isActive() for t in user.window.documents.findChildren(QTimer))
    user.press("Ctrl+Z")
    choose_file(monkeypatch, tmp_path / "or.nnviz")
    user.press("Ctrl+S")
    user.settle()
    assert kept(user, home) == []


def test_work_is_offered_once_its_window_has_closed_and_not_before(start, home):
    first = start()
    step(first)
    first.press("Ctrl+2")
    first.page.plane_model.paint(np.zeros((3, 2)))
    points = len(first.state.dataset.train)
    assert len(kept(first, home)) == 2
    assert recovery_store.left_runs() == []
    first.press("Ctrl+1")
    step(first)
    weights = first.state.network.parameters.flat
    first.window.close()

    second = start()
    assert second.state.updates == 0
    second.click("Restore")
    second.settle()
    assert np.array_equal(second.state.network.parameters.flat, weights)
    assert len(second.window.pages["plane"].session.state.dataset.train) == points
    assert recovery_store.take_offer() == []


def recover(user, words):
    menu = user.window.documents.recover_menu
    menu.aboutToShow.emit()
    next(entry for entry in menu.actions() if words in entry.text()).trigger()
    user.settle()


def test_what_a_crash_leaves_is_recovered_even_if_part_is_damaged(start, home, monkeypatch):
    monkeypatch.setattr(autosave, "SOONEST_SECONDS", 0.01)
    first = start()
    step(first)
    first.wait_until(lambda: list(home.glob("recovery/*/gates*.json")))
    (file,) = home.glob("recovery/*/gates*.nnviz")
    crashed = shutil.copytree(file.parent, home / "recovery" / "crashed")
    (crashed / "plane.nnviz").write_bytes(file.read_bytes()[:100])
    user = start()
    user.click("Restore")
    user.settle()
    assert (user.state.updates, dialog() is None) == (1, False)
    answer(user, "Escape")


def test_a_long_run_outlasts_any_amount_of_play(start):
    user = start()
    user.page.choose_preset("learn XOR")
    user.page.session.step_epochs(5000)
    user.settle()
    for _ in range(recovery_store.NEWEST + recovery_store.LONGEST):
        user.press("R")
        step(user)
    user.window.close()
    user = start()
    assert len(recovery_store.left_runs()) <= recovery_store.NEWEST + recovery_store.LONGEST
    user.click("Restore")
    user.settle()
    assert user.state.updates == 1
    user.press("Ctrl+Z")
    assert user.state.epoch == 5000
    user.press("R")
    recover(user, "Gates, 2-4-1 on Truth table, 5,000 epochs, today")
    assert user.state.epoch == 5000


def test_training_on_from_an_earlier_moment_keeps_both_branches(start, home):
    user = start()
    user.page.session.step_epochs(50)
    user.settle()
    user.page.curves.rewind_to(10)
    step(user)
    assert sorted(document.load(file).state.epoch for file in kept(user, home)) == [11, 50]


def test_each_compared_run_is_kept_to_its_end(start, home):
    user = start("plane")
    user.page.session.compare([user.state.experiment.but(seed=n, epochs=40) for n in range(3)])
    user.settle()
    assert [document.load(file).state.epoch for file in kept(user, home)] == [40] * 3


def test_a_trained_table_is_kept_when_another_is_opened(start, home, tmp_path):
    user = start()
    for name in ("first.csv", "second.csv"):
        open_file(user, birds(tmp_path, name))
        step(user)
    names = [document.load(file).state.dataset.name for file in kept(user, home)]
    assert names == ["first.csv", "second.csv"]


def test_what_the_user_does_during_a_lesson_is_kept_as_it_goes(start, home):
    user = start()
    user.window.lessons.panel.start("features")
    user.page.plane_model.paint(np.zeros((3, 2)))
    points = len(user.state.dataset.train)
    user.press("Ctrl+1")
    step(user)
    gates, plane = (document.load(file).state for file in kept(user, home))
    assert (gates.updates, len(plane.dataset.train), user.window.in_lesson) == (1, points, True)


def test_later_launches_push_out_brief_work_and_not_long_work(home):
    def leave(age, effort):
        file = home / "recovery" / f"launch{age}" / "gates-1.nnviz"
        file.parent.mkdir(parents=True)
        file.touch()
        file.with_suffix(".json").write_text(f'{{"effort": {effort}}}')
        os.utime(file, (10**9 - age,) * 2)

    for age in range(60):
        leave(age, 3600 if age == 59 else 1)
    names = [f"launch{age}" for age in (*range(recovery_store.LONGEST - 1), 59)]
    assert [run.file.parent.name for run in recovery_store.left_runs()] == names
    assert sorted(path.name for path in home.glob("recovery/*")) == sorted(names)


def test_work_that_the_first_release_kept_is_offered(start, home):
    (folder := home / "recovery" / "old").mkdir(parents=True)
    shutil.copy(
        Path(__file__).parents[1] / "files" / "version1" / "fruit.nnviz", folder / "table.nnviz"
    )
    user = start()
    user.click("Restore")
    user.settle()
    assert (user.page.name, user.state.epoch) == ("table", 12)


def test_closing_asks_only_when_work_cannot_be_kept(start, home, tmp_path, monkeypatch):
    home.write_text("a file, where a folder should be")
    assert start().window.close()
    user = start()
    user.page.session.step_epochs(20)
    user.settle()
    user.press("R")
    step(user)
    assert (kept(user, home), dialog()) == ([], None)
    assert not user.window.close()
    answer(user, "Escape")
    assert not user.window.close()
    choose_file(monkeypatch, tmp_path / "rescued.nnviz")
    user.click(user.button("Save elsewhere…", dialog()))
    user.wait_until(lambda: not user.window.isVisible())
    epochs = {file.name: document.load(file).state.epoch for file in tmp_path.glob("*.nnviz")}
    assert epochs == {"rescued.nnviz": 20, "rescued 2.nnviz": 1}


@pytest.mark.parametrize("room_again", [False, True])
def test_a_full_disk_can_be_given_up_on_or_cleared(start, home, room_again):
    home.write_text("in the way")
    user = start()
    step(user)
    assert not user.window.close()
    if room_again:
        answer(user, "Escape")
        home.unlink()
        user.window.close()
    else:
        user.click(user.button("Close and lose it", dialog()))
    assert (user.window.isVisible(), len(recovery_store.left_runs())) == (False, room_again)


def test_the_user_is_told_once_if_work_cannot_be_kept(start, home):
    home.write_text("in the way")
    user = start()
    for _ in range(2):
        step(user)
        user.window.documents.autosave.settle()
        user.settle()
    (warning,) = user.window.findChildren(MessageStrip, "no-recovery")
    assert user.button("Save…", warning)
