"""Things done at the worst moment, which chance alone would seldom hit."""

import threading
from dataclasses import replace

import pytest
from PyQt6.QtWidgets import QDialog

from nnviz.analysis.diagnosis.findings import Finding
from nnviz.analysis.update import Update
from nnviz.data.builtin.truth_table import TruthTable
from nnviz.files import document
from nnviz.lessons.loading import built_in
from nnviz.training import edits
from nnviz.training.history import Outcome
from nnviz.training.presets import gate_state, truth_table_experiment
from nnviz.training.state import State
from nnviz.ui.model import worker
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.views.examples.gallery import Mistakes
from nnviz.ui.views.update import walkthrough
from tests.ui.desk import begin_opening, birds, dialog, step

XOR = truth_table_experiment((0, 1, 1, 0), (4,))


@pytest.fixture
def slow_ending(monkeypatch):
    """A run that has ended stays alive, as if still being measured, until the event is set."""
    done = threading.Event()

    def diagnose(state):
        if state.outcome and state.outcome.kind == "finished":
            done.wait(30)

    monkeypatch.setattr(worker, "diagnose", diagnose)
    yield done
    done.set()


def test_a_pause_as_the_run_ends_keeps_its_reason(launch, slow_ending):
    user = launch("gates")
    user.page.session.restart("test", State.begin(XOR.but(epochs=2)))
    user.page.session.set_pace(FLAT_OUT)
    user.press("Space")
    user.wait_until(lambda: user.state.outcome)
    user.press("Space")
    slow_ending.set()
    user.settle()
    assert user.state.outcome.kind == "finished"


def test_a_lesson_lets_a_comparison_go_on_between_its_runs(launch, slow_ending, tmp_path):
    user, file = launch("gates"), tmp_path / "two.toml"
    file.write_text(
        'id = "two"\ntitle = "Two"\n[[steps]]\ntitle = "Both"\npage = "gates"\ntext = "Go."\n'
        'setup = { preset = "learn XOR" }\n'
        "action = { compare = [{ epochs = 1 }, { epochs = 2 }] }\n"
    )
    user.window.lessons.panel.start(str(file))
    player = user.window.lessons.panel.player
    user.press("PgDown")
    user.wait_until(lambda: user.state.outcome)
    player.watch()
    slow_ending.set()
    user.wait_until(lambda: player.place.phase == "told")
    assert user.state.epoch == 2


def test_a_lesson_brings_its_own_network_back_when_the_users_will_not_do(launch):
    user, lesson = launch("gates"), built_in()["neuron"]
    index = next(at for at, s in enumerate(lesson.steps) if s.action and s.action.weights)
    panel = user.window.lessons.panel
    panel.start(lesson.id, 0)
    panel.player.open_step(index)
    wider = State.begin(XOR.but(data=TruthTable((0, 1) * 4), layers=(3, 4, 1)))
    user.page.session.restart("test", wider)
    user.press("PgDown")
    user.wait_until(lambda: panel.player.place.phase == "told")
    assert panel.player.went_as_told
    user.press("Ctrl+Z")
    assert user.state.network is wider.network


def test_page_down_never_waits_for_a_run_that_the_user_began(launch):
    user, lesson = launch("gates"), built_in()["neuron"]
    panel = user.window.lessons.panel
    panel.start(lesson.id, 0)
    player = panel.player
    player.open_step(next(at for at, s in enumerate(lesson.steps) if s.action and s.action.weights))
    player.forward()
    user.page.session.restart("test", State.begin(XOR.but(epochs=5)))
    user.page.session.play()
    player.forward()
    assert (player.place.phase, user.state.epoch) == ("told", 0)


def test_work_on_another_page_during_a_lesson_is_kept_on_closing(launch, home):
    user = launch("plane")
    user.window.documents.keep_unsaved_work()
    user.window.lessons.panel.start("neuron")
    user.press("Ctrl+2")
    step(user)
    user.window.close()
    (file,) = home.glob("recovery/*/*.nnviz")
    assert (file.stem, document.load(file).state.updates) == ("plane-1", 1)


def test_advice_is_taken_once_and_goes_with_the_settings_it_was_for(launch):
    user = launch("gates")
    session = user.page.session
    diverged = replace(State.begin(XOR), outcome=Outcome("diverged", "It diverged."))
    session.restart("test", diverged)
    user.settle()
    user.page.notice.button.click()
    session.apply_fix()
    user.settle()
    steps = len(session.undo_stack.done)
    session.apply_fix()
    user.settle()
    assert len(session.undo_stack.done) == steps == 2

    session.undo()
    user.settle()
    assert session.finding
    session.edit("test", lambda state: edits.remove_neuron(state, 1, 0))
    assert session.finding is None


def test_a_fix_is_worked_out_while_the_window_carries_on(launch):
    user, go = launch("gates"), threading.Event()
    session = user.page.session
    slow = Finding("rate", "Too high.", (), "Mend", lambda _: go.wait(30) and State.begin(XOR))
    session.finding = slow
    session.apply_fix()
    assert user.find("notice").text() == "Working out the fix…"
    user.press("Space")
    go.set()
    user.wait_until(lambda: user.state.updates)
    assert (user.state.experiment, session.running) == (XOR, True)


def test_a_late_result_for_other_data_is_not_taken_for_the_current_one(launch):
    user = launch("gates")
    session, first = user.page.session, user.state
    live = BackgroundResult(session, lambda network, dataset, _: dataset)
    live.current()
    session.restart("test", gate_state("or"))
    live.refresh()
    live._tasks._running.result()
    session.restart("test", first)
    assert live.current() is first.dataset


def test_a_question_that_is_answered_twice_counts_once(launch, tmp_path):
    user = launch("gates")
    question = begin_opening(user, birds(tmp_path))
    for _ in range(2):
        QDialog.reject(question)
    assert dialog() is None
    assert "table" not in user.window.pages


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_large_update_is_worked_out_while_the_window_carries_on(launch, monkeypatch, overtaken):
    user, go, next_of = launch("gates"), threading.Event(), Update.next_of
    monkeypatch.setattr(walkthrough, "INSTANT_WORK", 0)
    monkeypatch.setattr(Update, "next_of", lambda *given: go.wait(30) and next_of(*given))
    user.open_tab("One update")
    user.click("Start")
    assert user.button("Working…")
    if overtaken:
        user.page.choose_gate("or")
    go.set()
    user.settle()
    assert user.button("Start" if overtaken else "Next", user.page.walkthrough)
    assert (user.page.view_model.walk is None) == overtaken


def test_the_page_buttons_take_no_room_from_the_cards_that_they_depend_on(launch):
    """Or cards that only just fit would hide and show them without end."""
    user = launch("plane")
    user.click("Mistakes")
    user.settle()
    gallery = user.page.findChild(Mistakes)
    size = gallery.cards.size()
    assert gallery.forward.isVisible()
    gallery.cards.show_examples(gallery.cards.predictions, gallery.cards.places[:1])
    user.settle()
    assert (gallery.forward.isVisible(), gallery.cards.size()) == (False, size)
