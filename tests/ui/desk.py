"""Small files to open, and a user's ways with them."""

import numpy as np
from PyQt6.QtWidgets import QApplication, QFileDialog


def birds(folder, name="birds.csv"):
    rng = np.random.default_rng(0)
    lines = ["id,<b>wing</b>,mass,coast,species"]
    for at in range(60):
        gull = at % 2
        coast = ("north", "south", "west")[at % 3]
        wing, mass = 20 + 20 * gull + rng.normal(), 300 + 10 * rng.normal()
        lines.append(f"{at},{wing:.1f},{mass:.0f},{coast},{('tern', 'gull')[gull]}")
    return written(folder / name, "\n".join(lines))


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def dialog():
    return QApplication.activeModalWidget()


def begin_opening(user, path):
    user.window.documents.open(path)
    user.settle()
    return dialog()


def answer(user, keys="Return"):
    """Press a key in the dialog that is open."""
    dialog().activateWindow()
    QApplication.processEvents()
    user.press(keys)
    user.settle()
    if not dialog():
        user.window.activateWindow()
        QApplication.processEvents()


def open_file(user, path):
    if begin_opening(user, path):
        answer(user)


def choose_file(monkeypatch, path):
    """What the system's file dialogs answer. The list that is returned grows when one is shown."""
    proposals = []

    def ask(parent, title, proposal, kinds):
        proposals.append(proposal)
        return str(path or ""), ""

    monkeypatch.setattr(QFileDialog, "getSaveFileName", ask)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", ask)
    return proposals


def step(user):
    user.press(".")
    user.settle()
