import os
import shutil

import numpy as np
import pytest
from PyQt6.QtCore import QTimer

from nnviz.files import document
from nnviz.ui.documents import autosave, shelf
from nnviz.ui.documents.remark import Remark
from tests.ui.desk import answer, choose_file, dialog, step


@pytest.fixture
def start(launch):
    def started(page="gates"):
        user = launch(page)
        user.window.documents.keep_unsaved_work()
        user.settle()
        return user

    return started


def kept(user, home):
    user.window.documents.autosave.settle()
    return sorted(home.glob("recovery/*/*.nnviz"))


def test_only_real_unsaved_work_is_kept(start, home, tmp_path, monkeypatch):
    user = start()
    user.press("1", "2")
    user.page.choose_gate("or")
    user.window.lessons.classroom.start("neuron")
    step(user)
    user.window.wanted_back.emit()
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
    first.page.easel.paint(np.zeros((3, 2)))
    points = len(first.state.dataset.train)
    assert len(kept(first, home)) == 2
    assert shelf.left_boxes() == []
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
    assert [box.was_offered for box in shelf.left_boxes()] == [True]


def test_what_a_crash_leaves_is_recovered_even_if_part_is_damaged(start, home, monkeypatch):
    monkeypatch.setattr(autosave, "SOONEST_SECONDS", 0.01)
    user = start()
    step(user)
    user.wait_until(lambda: list(home.glob("recovery/*/gates.nnviz")))
    (file,) = home.glob("recovery/*/gates.nnviz")
    crashed = shutil.copytree(file.parent, home / "recovery" / "crashed")
    (crashed / "plane.nnviz").write_bytes(file.read_bytes()[:100])
    user.press("R")
    menu = user.window.documents.recover_menu
    menu.aboutToShow.emit()
    (entry,) = menu.actions()
    entry.trigger()
    user.settle()
    assert (user.state.updates, dialog() is None) == (1, False)
    answer(user, "Escape")


def test_only_the_newest_boxes_stay(home):
    for age in range(shelf.MOST_BOXES + 2):
        file = home / "recovery" / f"box{age}" / "gates.nnviz"
        file.parent.mkdir(parents=True)
        file.touch()
        os.utime(file, (10**9 - age,) * 2)
    names = [f"box{age}" for age in range(shelf.MOST_BOXES)]
    assert [box.folder.name for box in shelf.left_boxes()] == names
    assert sorted(path.name for path in home.glob("recovery/*")) == names


def test_a_home_that_cannot_be_written_breaks_nothing(start, home):
    home.write_text("a file, where a folder should be")
    user = start()
    step(user)
    assert (kept(user, home), dialog()) == ([], None)
    assert user.window.close()


def test_the_user_is_told_once_if_work_cannot_be_kept(start, home):
    home.write_text("in the way")
    user = start()
    for _ in range(2):
        step(user)
        user.window.documents.autosave.settle()
        user.settle()
    (warning,) = user.window.findChildren(Remark, "no-recovery")
    assert user.button("Save…", warning)
