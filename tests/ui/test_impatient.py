"""Nothing that an impatient user does may break the window or cost any work.

For a long run:  NNVIZ_ACTIONS=20000 NNVIZ_SEED=7 pytest -s tests/ui/test_impatient.py
"""

import faulthandler
import os
import sys
import threading
import traceback
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PyQt6.QtCore import QTimer, qInstallMessageHandler
from PyQt6.QtWidgets import QFileDialog

from nnviz.data.builtin import mnist
from nnviz.files import document
from nnviz.ui.documents import recovery_store
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.theme import look
from tests.ui.desk import birds, written
from tests.ui.impatient import Impatient

ACTIONS = int(os.environ.get("NNVIZ_ACTIONS", 250))
SEED = int(os.environ.get("NNVIZ_SEED", 1))
ACTIONS_BETWEEN_RESTS, ACTIONS_IN_A_SITTING = 100, 700
HANG_SECONDS = 60
LASTING_THREADS = ("MainThread", "nnviz-files")  # the last may be waiting for an answer
# These come from the offscreen platform, and from QTest when a drag leaves the window.
HARMLESS = ("This plugin does not support", "QStandardPaths: XDG_RUNTIME_DIR", "Mouse event at")


@pytest.fixture
def few_digits(monkeypatch):
    full = mnist.Mnist().load()
    few = replace(
        full, train=full.train[:600], validation=full.validation[:99], test=full.test[:99]
    )
    monkeypatch.setattr(mnist, "_load", lambda: few)
    monkeypatch.setattr(mnist, "_variant", mnist._variant.__wrapped__)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mes données"
    folder.mkdir()
    birds(folder)
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(40, 3)).round(2)
    written(folder / "points.csv", "\n".join(f"{x},{y},{'abc'[int(z) % 3]}" for x, y, z in rows))
    written(folder / "prices.csv", "\n".join(f"{x};{y};{z};{x * 900 + z}" for x, y, z in rows))
    written(folder / "broken.nnviz", "PK")
    pixels = rng.integers(0, 255, (30, 8, 8), np.uint8)
    np.savez(folder / "tiles.npz", x_train=pixels, y_train=np.arange(30) % 3)
    Image.fromarray(np.eye(30, dtype=np.uint8) * 255).save(folder / "stroke.png")
    return folder


def network_pages(window):
    return [page for page in window.pages.values() if isinstance(page, NetworkPage)]


class Witness:
    """Watches one window, from its opening to its closing."""

    def __init__(self, user):
        self.user, self.window = user, user.window
        self.earlier_threads = {t for t in threading.enumerate() if "trainer" not in t.name}
        self.before_loan, self.lent = {}, {}
        self.window.lesson_starting.connect(self.note_loan)
        self.window.page_shown.connect(self.check_loan)
        self.window.page_created.connect(self.follow)
        self.follow(self.window.page)
        self.window.documents.keep_unsaved_work()

    def follow(self, page):
        """Whenever a trained run is replaced, undo or redo must lead back to it."""
        if not isinstance(page, NetworkPage):
            return
        session, last = page.session, {}

        def changed():
            last.update(tip=session.tip, comparing=session._comparing)

        def restarted():
            tip, stack = last["tip"], session.undo_stack
            if tip.updates and not (self.window.in_lesson or last["comparing"]):
                kept = [moment.state for _, moment in stack.done[-1:] + stack.undone[-1:]]
                is_mid_gesture = stack._gesture is not None
                assert is_mid_gesture or tip in kept, "a trained network was lost"

        changed()
        session.changed.connect(changed)
        session.restarted.connect(restarted)

    def note_loan(self):
        self.before_loan = {page: page.session.tip for page in network_pages(self.window)}

    def check_loan(self):
        if not self.window.in_lesson:
            lent, self.lent = self.lent, {}
            for page, tip in lent.items():
                assert page.session.tip.network is tip.network, "a lesson kept the work"

    def check(self):
        window, before = self.window, self.before_loan
        if window.in_lesson and (page := window.lessons.panel.player.page) in before:
            self.lent = {page: before[page]}  # the user may work on other pages meanwhile
        self.before_loan = {}
        for page in window.pages.values():
            assert page.isVisible() == (page is window.page)
            assert page is window.page or not page.playback.moving, "a hidden page is running"
            assert (page.transport.play.accessibleName() == "Pause") == page.playback.moving
        for page in network_pages(window):
            state = page.session.state
            assert page.view_model.scene.state is state
            assert state.network.layers == state.experiment.layers
            assert page.session.busy == page.session.clock.isActive()
            if page is window.page and not page.session.running:
                assert page.run_figures.epoch.text() == str(state.epoch)

    def check_rest(self):
        """Once paused, everything comes to a stop by itself."""
        window = self.window
        if window.exports.recorder:
            window.exports.recorder.cancel()
        window.page.playback.pause()
        window.documents.autosave.settle()
        try:
            self.user.wait_until(lambda: not self.activity(), HANG_SECONDS / 2)
        finally:
            assert self.activity() == []

    def activity(self):
        player = self.window.in_lesson and self.window.lessons.panel.player
        timers = [
            type(timer.parent()).__name__
            for timer in self.window.findChildren(QTimer)
            if timer.isActive() and not timer.isSingleShot() and timer.parent() is not player
        ]
        threads = set(threading.enumerate()) - self.earlier_threads
        return timers + [t.name for t in threads if not t.name.startswith(LASTING_THREADS)]

    def check_closing(self):
        """What was not saved can be recovered."""
        window, documents = self.window, self.window.documents
        window.close()
        self.user.wait_until(lambda: not self.activity(), HANG_SECONDS / 2)
        for page in network_pages(window):
            if documents.origins.is_unsaved(tip := page.session.tip):
                files = [run.file for run in recovery_store.left_runs() if run.page == page.name]
                assert any(
                    kept.updates == tip.updates
                    and np.array_equal(kept.network.parameters.flat, tip.network.parameters.flat)
                    for kept in (document.load(file).state for file in files)
                ), "unsaved work was not kept"


def test_an_impatient_user_breaks_nothing(launch, few_digits, folder, monkeypatch):
    player, faults, errors = Impatient(launch("gates"), SEED, folder), {}, []
    witness = Witness(player.user)

    def record(words, where):
        """The run goes on, so that a long one reports every kind of fault that it meets."""
        if where not in faults:
            story = "\n".join(player.diary[-8:])
            faults[where] = f"Seed {SEED}, action {len(player.diary)}, after\n{story}\n{words}"
            print(faults[where], flush=True)

    def record_errors():
        """Not in the hook, which after a RecursionError has no room to do it in."""
        while errors:
            error = errors.pop(0)
            frames = traceback.extract_tb(error.__traceback__)[-2:]
            where = type(error), *((frame.filename, frame.lineno) for frame in frames)
            record("".join(traceback.format_exception(error, limit=-9)), where)

    def record_warning(kind, context, message):
        if not message.startswith(HARMLESS):
            record(f"Qt: {message}\n{''.join(traceback.format_stack(limit=5))}", message[:30])

    def attempt(action):
        try:
            action()
        except Exception as error:
            errors.append(error)
        record_errors()

    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: errors.append(error))
    monkeypatch.setattr(threading, "excepthook", lambda details: errors.append(details.exc_value))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", player.name_to_open)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", player.name_to_save)
    usual_handler = qInstallMessageHandler(record_warning)
    try:
        for count in range(1, ACTIONS + 1):
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
            attempt(player.act)
            if not player.window.isVisible() or count % ACTIONS_IN_A_SITTING == 0:
                attempt(witness.check_closing)
                look.set(presenting=False)
                player.user = launch(player.random.choice(["gates", "plane", "digits"]), alone=True)
                witness = Witness(player.user)
            attempt(witness.check)
            if count % ACTIONS_BETWEEN_RESTS == 0:
                attempt(witness.check_rest)
            if count % 1000 == 0:
                print(f"{count} actions, {len(faults)} faults", flush=True)
        attempt(witness.check_closing)
    finally:
        qInstallMessageHandler(usual_handler)
        faulthandler.cancel_dump_traceback_later()
    assert not faults, "\n\n".join(faults.values())
