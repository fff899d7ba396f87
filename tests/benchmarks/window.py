"""The window while it trains flat out: `python -m tests.benchmarks.window [--size WxH] [WORD]`.

A frame counts when the page's main picture has been painted with a new state. The training speed is
set beside that of the command line's loop on the same experiment, in turns. Use a real
or virtual display, and QT_SCALE_FACTOR=2 for a dense screen.
"""

import argparse
import os
import tempfile
import time
from contextlib import contextmanager
from functools import partial

import numpy as np
import psutil
from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QApplication

from nnviz.analysis.selection import Edge, Neuron
from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.dataset import Dataset, Split
from nnviz.data.sources import OwnData
from nnviz.training.plane_presets import DEFAULT, PLANE_PRESETS
from nnviz.training.presets import BOOK, PRESETS, truth_table_experiment
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.training.trainer import Trainer
from nnviz.ui.app import prepare
from nnviz.ui.model.pace import FLAT_OUT, Pace
from tests.ui.user import User

TURNS = 3
SPIRAL = DEFAULT.but(data=PlaneSet("spiral"), hidden=(8, 8), batch_size=10, learning_rate=0.01)
SIX_CLASSES = DEFAULT.but(data=PlaneSet("spiral", classes=6, points=2000), layers=(2, *[8] * 6, 6))
XOR = truth_table_experiment((0, 1, 1, 0), (4,))


def wide_table():
    values = np.random.default_rng(1).standard_normal((20_000, 500)).astype(np.float32)
    rows = Split(values, values[:, :5].argmax(axis=1))
    data = Dataset("Wide", rows[:16_000], test=rows[16_000:], class_names=tuple("ABCDE"))
    return State.begin(suggest(data).but(data=OwnData("Wide"), epochs=None), data)


def tabs(**chosen):
    return {"tabs": chosen}


# Name → page, experiment, view.
CASES = {
    "book": ("digits", BOOK, {}),
    "784-10": ("digits", PRESETS["no-hidden"], {}),
    "modern": ("digits", PRESETS["modern"], {}),
    "784-512-256-10": ("digits", BOOK.but(hidden=(512, 256)), {}),
    "book, batch 1": ("digits", BOOK.but(batch_size=1), {}),
    "book, Inspect": ("digits", BOOK, {"selection": [1, 3]}),
    "book, Matrix": ("digits", BOOK, tabs(details="matrix")),
    "book, Runs": ("digits", BOOK, tabs(details="runs")),
    "book, Gradients": ("digits", BOOK, tabs(details="gradients") | {"colouring": "gradient"}),
    "book, pad and Binary": ("digits", BOOK, tabs(input="draw", output="binary")),
    "book, Confusion": ("digits", BOOK, tabs(network="confusion")),
    "book, Mistakes": ("digits", BOOK, tabs(network="mistakes")),
    "book, Map": ("digits", BOOK, tabs(network="map")),
    "gate 2-4-1": ("gates", XOR, {}),
    "spiral 2-8-8-1": ("plane", SPIRAL, {}),
    "27 features": ("plane", PLANE_PRESETS["polynomial"], {}),
    "six classes, 6×8": ("plane", SIX_CLASSES, {}),
    "table of 500 columns": ("table", None, {}),
}


@contextmanager
def painted(view, what):
    """Collects the times at which the view was painted with a new value of `what()`."""
    times, seen, draw = [], [None], view.draw

    def draw_and_note(painter):
        draw(painter)
        if (now := what()) != seen[0]:
            seen[0] = now
            times.append(time.perf_counter())

    view.draw = draw_and_note
    yield times
    del view.draw


@contextmanager
def ticks(session):
    """Where another tab takes the network's place, the frames that the window is able to give."""
    times = []
    link = session.clock.timeout.connect(lambda: times.append(time.perf_counter()))
    yield times
    session.clock.timeout.disconnect(link)


def updates_a_second_alone(state, seconds):
    trainer, began = Trainer(state), time.perf_counter()
    while (took := time.perf_counter() - began) < seconds:
        epoch = trainer.epoch
        trainer.advance(100)
        if trainer.epoch > epoch:
            trainer.result().describe(False)  # the line that the command prints
    return (trainer.updates - state.updates) / took


def begin(user, page_name, experiment, view):
    state = State.begin(experiment.but(epochs=None)) if experiment else wide_table()
    page = user.window.show_page(page_name)
    page.session.restart("benchmark", state)
    page.session.forget_runs()
    page.show_view(page.first_view)
    page.change_view(view)
    page.session.set_pace(FLAT_OUT)
    user.settle()
    return page


def report(name, gaps, more=""):
    gaps = np.array(gaps) * 1000
    print(f"{name:24}{1000 / gaps.mean():7.1f}{np.percentile(gaps, 99):9.0f}{more}", flush=True)


def training(user, name, seconds):
    """The two loops take turns, since a shared machine's speed drifts."""
    page = begin(user, *CASES[name])
    session, view = page.session, page.network_view
    gaps, shares, speeds = [], [], []
    session.play()
    user.wait(1000)  # the first updates are measured far more densely than the rest
    for _ in range(TURNS):
        session.pause()
        user.settle()
        alone = updates_a_second_alone(session.state, seconds / TURNS / 2)
        session.play()
        first, began = session.state, time.perf_counter()
        with painted(view, lambda: view.scene) if view.isVisible() else ticks(session) as times:
            user.wait(int(seconds * 1000 / TURNS))
        took, last = time.perf_counter() - began, session.state
        gaps += np.diff(times).tolist()
        shares.append((last.updates - first.updates) / took / alone)
        speeds.append((last.epochs - first.epochs) / took)
    session.pause()
    report(name, gaps, f"{np.median(speeds):12,.1f}{np.median(shares):9.0%}")


def animations(user):
    """A new input every 0.7 s, in training, so that one is nearly always on its way."""
    for name in ("book", "784-512-256-10", "gate 2-4-1"):
        page = begin(user, *CASES[name])
        page.session.play()
        with painted(page.network_view, time.perf_counter) as times:
            for _ in range(5):
                page.step_example(1)
                user.wait(700)
        page.session.pause()
        report(f"{name}, travel", np.diff(times))


def descent(user, seconds):
    page = user.window.show_page("descent")
    for mode in ("ball", "batches"):
        page.change_view({"mode": mode, "landscape": "neuron", "rate": 0.05, "steps": 0})
        page.playback.set_pace(Pace(300))
        page.playback.play()
        with painted(page.landscape_view, time.perf_counter) as times:
            user.wait(int(min(seconds, 5) * 1000))
        page.playback.pause()
        report(f"descent, {mode}", np.diff(times))


def long_gate(user):
    page, process = begin(user, *CASES["gate 2-4-1"]), psutil.Process()
    session, view, before = page.session, page.network_view, process.memory_info().rss
    session.play()
    with painted(view, lambda: view.scene) as times:
        user.wait_until(lambda: session.state.epoch >= 100_000)
    session.pause()
    grown = (process.memory_info().rss - before) / 1e6
    report(
        "gate, 100,000 epochs",
        np.diff(times),
        f"  in {times[-1] - times[0]:.0f} s, {grown:+.0f} MB",
    )


def response(user):
    """From the moment that an event is due, to the end of the paint that shows it."""
    print("\nMilliseconds until visible, during training: median and worst of 20")
    for name, case, act, shown in [
        (
            "next example",
            "book",
            lambda user, _: user.press("]"),
            lambda s: s.example.raw.tobytes(),
        ),
        ("select a tile", "book", click_neuron, lambda scene: scene.selection),
        ("select, 784-512-256-10", "784-512-256-10", click_neuron, lambda scene: scene.selection),
        (
            "flip x1",
            "gate 2-4-1",
            lambda user, _: user.press("1"),
            lambda s: s.example.raw.tobytes(),
        ),
        ("drag a weight", "gate 2-4-1", drag_weight, lambda s: round(s.value(Edge(2, 0, 0)) / 50)),
        ("select, six classes", "six classes, 6×8", click_neuron, lambda scene: scene.selection),
        ("reset and play", "book", reset_and_play, lambda scene: id(scene.state.start)),
    ]:
        page, delays = begin(user, *CASES[case]), []
        view = page.network_view
        page.session.play()
        with painted(view, lambda view=view, shown=shown: shown(view.scene)) as times:
            user.wait(300)
            for turn in range(20):
                due, before = time.perf_counter() + 0.037, len(times)
                QTimer.singleShot(37, Qt.TimerType.PreciseTimer, partial(act, user, turn))
                user.wait_until(lambda times=times, before=before: len(times) > before, 5)
                delays.append((times[before] - due) * 1000)
                user.wait(60)
        page.session.pause()
        print(f"{name:24}{np.median(delays):7.0f}{max(delays):7.0f}", flush=True)


def click_neuron(user, turn):
    view = user.page.network_view
    user.click(view, view.place_of(Neuron(1, turn % 5)))


def drag_weight(user, turn):
    user.page.view_model.set_weight(Edge(2, 0, 0), 100 * (-1) ** turn, dragging=True)


def reset_and_play(user, turn):
    user.press("R", "Space")


def memory_and_idle(user, seconds):
    process, page = psutil.Process(), begin(user, *CASES["book"])
    page.session.play()
    readings = []
    for _ in range(4):
        user.wait(int(seconds * 250))
        readings.append(
            f"{process.memory_info().rss / 1e6:.0f} MB at epoch {page.session.state.epoch}"
        )
    page.session.pause()
    user.settle()
    user.wait(500)
    began = time.process_time()
    user.wait(5000)
    print(f"Memory on book: {', '.join(readings)}")
    print(f"Idle: {(time.process_time() - began) / 5:.2%} of a core\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", help="run only the cases with this in their name")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--seconds", type=float, default=4.5, help="for each case")
    parser.add_argument("--long-run", type=float, default=20, help="seconds of watching memory")
    options = parser.parse_args()
    app = QApplication([])
    prepare(app)
    user = User("digits")
    user.window.resize(*map(int, options.size.split("x")))
    user.wait(400)
    if options.word in (None, "memory"):
        memory_and_idle(user, options.long_run)
    print(f"{'':24}frames/s  99 % gap  epochs/s  of alone")
    for name in CASES:
        if (options.word or "") in name:
            training(user, name, options.seconds)
    if options.word in (None, "travel"):
        animations(user)
    if options.word in (None, "descent"):
        descent(user, options.seconds)
    if options.word in (None, "gate"):
        long_gate(user)
    if options.word in (None, "response"):
        response(user)
    user.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NNVIZ_HOME"] = home
        main()
