"""Epochs and frames a second on the Plane page: `python -m tests.benchmarks.plane`.

The spiral with 250 training points, hidden layers 8,8 and batch 10 trains flat out in the real
window. A frame counts only if it painted heat maps of new weights.
"""

import os
import tempfile
import time

from PyQt6.QtWidgets import QApplication

from nnviz.data.plane import PlaneSet
from nnviz.training.plane_presets import DEFAULT
from nnviz.training.state import State
from nnviz.training.trainer import train
from nnviz.ui.app import prepare
from nnviz.ui.model.pace import FLAT_OUT
from tests.ui.user import User

SPIRAL = DEFAULT.but(data=PlaneSet("spiral"), hidden=(8, 8), batch_size=10, learning_rate=0.01)
SECONDS = 4


def alone(experiment, epochs=300):
    began = time.perf_counter()
    train(experiment.but(epochs=epochs))
    return epochs / (time.perf_counter() - began)


def in_window(user, experiment):
    session, view = user.page.session, user.page.network_view
    session.restart("benchmark", State.begin(experiment))
    session.set_pace(FLAT_OUT)
    painted, draw = set(), view.draw
    view.draw = lambda painter: (draw(painter), painted.add(view.scene.state.updates))
    began = time.perf_counter()
    session.play()
    user.wait(SECONDS * 1000)
    session.pause()
    took = time.perf_counter() - began
    del view.draw
    return session.state.epochs / took, len(painted) / took


def main():
    app = QApplication([])
    prepare(app)
    user = User("plane")
    user.window.resize(1280, 720)
    for optimizer, rate in (("sgd", 0.03), ("adam", 0.01)):
        experiment = SPIRAL.but(optimizer=optimizer, learning_rate=rate)
        best, (epochs, frames) = alone(experiment), in_window(user, experiment)
        print(
            f"{optimizer}: {epochs:.0f} epochs and {frames:.0f} frames a second, "
            f"{epochs / best:.0%} of the {best:.0f} epochs a second with no window"
        )
    user.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["NNVIZ_HOME"] = home
        main()
