import threading

import pytest
from PyQt6.QtCore import QEvent

from nnviz.ui.app import prepare
from nnviz.ui.theme import look
from tests.ui.user import User


@pytest.fixture
def launch(qapp, qtbot):
    """Opens the real window on a page, and gives a `User` in front of it."""
    prepare(qapp)
    users = []

    def open_window(page="digits"):
        users.append(User(page))
        return users[-1]

    yield open_window
    for user in users:
        user.window.close()
        user.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    look.set(theme="light", notation="nielsen", text_size=1.0, window_scale=1.0, presenting=False)
    assert [thread for thread in threading.enumerate() if thread.name == "nnviz-trainer"] == []
