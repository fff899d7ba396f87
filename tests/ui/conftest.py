import threading

import pytest
from PyQt6.QtCore import QEvent

from nnviz.ui.app import prepare
from nnviz.ui.theme import look
from tests.ui.user import User


@pytest.fixture(scope="session")
def qapp(qapp):
    """Dressed before any test uses it, so that none depends on which ran first."""
    prepare(qapp)
    return qapp


@pytest.fixture
def launch(qapp, qtbot):
    """Opens the real window on a page, and gives a `User` in front of it."""
    users = []

    def close_all():
        while users:
            window = users.pop().window
            window.close()
            window.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open_window(page="digits", alone=False):
        if alone:
            close_all()
        users.append(User(page))
        return users[-1]

    yield open_window
    close_all()
    look.set(
        theme="light",
        notation="nielsen",
        text_size=1.0,
        motion=True,
        window_size=(1280, 720),
        presenting=False,
    )
    assert [thread for thread in threading.enumerate() if thread.name == "nnviz-trainer"] == []
