"""Starts Qt, and opens the window or takes a picture of it."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PyQt6.QtCore import (
    QBuffer,
    QEventLoop,
    QSocketNotifier,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PyQt6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.errors import UserError
from nnviz.files.atomic import replacing
from nnviz.pages import FIRST_PAGE
from nnviz.ui.error_dialog import ErrorDialog
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.motion import Tween
from nnviz.ui.model.pace import FLAT_OUT, Pace
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Page
from nnviz.ui.preferences import Preferences
from nnviz.ui.qt_advice import qt_advice
from nnviz.ui.theme import look
from nnviz.ui.theme.style import install_style
from nnviz.ui.window import Window

NO_DISPLAY = (
    "There is no display to open the window on. `nnviz train` and `nnviz screenshot` need none."
)
XCB_PACKAGES = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"


@dataclass(frozen=True)
class Opening:
    """What the window shows first."""

    page: str | None = None
    preset: str | None = None
    file: Path | None = None
    options: ImportOptions = AUTOMATIC  # for the file
    assumed: tuple[str | None, ...] = ()  # its activation, scaling and output
    lesson: str | None = None
    step: int | None = None  # of the lesson; by default, where the user left off
    pace: Pace | None = None


def prepare(app: QApplication) -> None:
    app.setApplicationName("nnviz")
    app.setDesktopFileName("nnviz")
    install_style(app)
    threadpool_limits(1, "blas")  # a second thread gains little, and takes the window's core
    np.seterr(all="ignore")  # a diverging network is reported in words


def run(opening: Opening) -> int:
    app = _start_qt()
    saved = Preferences.load()
    look.set(
        theme=saved.theme, notation=saved.notation, text_size=saved.text_size, motion=saved.motion
    )
    prepare(app)
    window = _open(opening)
    ErrorDialog(window)
    if not opening.lesson:
        window.lessons.offer_if_new()
    window.recall_geometry()
    window.fit_scale()
    window.documents.keep_unsaved_work()
    window.show()
    if opening.file:
        window.documents.open(opening.file, options=opening.options, assumed=opening.assumed)
    with _closing_on_interrupt(window):
        return app.exec()


def screenshot(opening: Opening, out: Path, size: tuple[int, int], theme: str, epochs: int) -> None:
    with _unseen_window(opening, size, theme) as window:
        if epochs:
            _train_for(window, epochs)
        settle(window)
        picture = QBuffer()  # Qt cannot open a file whose name is not UTF-8
        if not window.grab().save(picture, out.suffix[1:] if out.suffix.isascii() else ""):
            raise UserError(f"Cannot write {out}. Does it end in .png?")
        with replacing(out) as file:
            file.write(picture.data().data())


def record(opening: Opening, out: Path, size: tuple[int, int], theme: str, seconds: float) -> None:
    from nnviz.ui.export.recorder import Recorder

    with _unseen_window(opening, size, theme) as window:
        settle(window)
        recorder, loop = Recorder(window, window.page.playback, out, seconds), QEventLoop()
        problems: list[str] = []
        recorder.ended.connect(problems.append)
        recorder.ended.connect(loop.quit)
        window.closing.connect(recorder.cancel)
        recorder.start()
        with _closing_on_interrupt(window):
            loop.exec()
        if any(problems):
            raise UserError(problems[0])


@contextmanager
def _unseen_window(opening: Opening, size: tuple[int, int], theme: str) -> Iterator[Window]:
    """A window on no display, which neither reads nor changes what the user's own remembers."""
    with TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", NNVIZ_HOME=home)
        app = _start_qt()
        look.set(theme=theme)
        prepare(app)
        window = _open(opening)
        try:
            window.resize(*size)
            window.fit_scale()
            window.show()
            if opening.file:
                window.documents.open_unattended(opening.file, opening.options, opening.assumed)
            yield window
        finally:
            window.close()


def settle(window: Window) -> None:
    """Wait until nothing on screen is still being worked out, or moving."""
    window.documents.settle()
    for _ in range(2):
        window.page.playback.settle()
        QApplication.processEvents()
        for task in window.findChildren(LatestTask):
            task.settle()
    for tween in window.findChildren(Tween):
        tween.finish()
    QApplication.processEvents()


def _open(opening: Opening) -> Window:
    window = Window(opening.page or FIRST_PAGE)
    if pace := opening.pace:
        window.page.playback.set_pace(pace)
        window.page_created.connect(lambda page: page.playback.set_pace(pace))
    try:
        if opening.preset:
            _choose_preset(window.page, opening.preset)
        if opening.lesson:
            window.lessons.panel.start(opening.lesson, opening.step)
    except UserError:
        window.close()
        raise
    return window


def _choose_preset(page: Page, name: str) -> None:
    if not isinstance(page, NetworkPage):
        raise UserError(f"The {page.name} page has no presets.")
    if name not in (presets := page.spec.presets):
        raise UserError(f"There is no preset {name!r} here. Choose from {', '.join(presets)}.")
    page.choose_preset(name)


def _train_for(window: Window, epochs: int) -> None:
    page = window.page
    page.playback.set_pace(FLAT_OUT)
    if isinstance(page, NetworkPage):
        page.session.state.experiment.check_trainable()
        page.session.step_epochs(epochs)
    else:
        for _ in range(epochs):
            page.playback.step()


def _start_qt() -> QApplication:
    """Qt aborts the process when it cannot reach a display, so say something useful first."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise UserError(NO_DISPLAY)

    def leave_if_fatal(kind: QtMsgType, context: object, message: str | None) -> None:
        if kind == QtMsgType.QtFatalMsg:
            check = "Check DISPLAY. " if sys.platform == "linux" else ""
            advice = check + qt_advice(XCB_PACKAGES)
            print(f"nnviz: Qt cannot open the display. {advice}", file=sys.stderr, flush=True)
            os._exit(2)

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    qInstallMessageHandler(leave_if_fatal)
    app = QApplication(["nnviz"])
    qInstallMessageHandler(None)
    return app


@contextmanager
def _closing_on_interrupt(window: Window) -> Iterator[None]:
    """Ctrl-C closes the window properly. Python sees a signal only when it runs, so a socket
    wakes it without a timer that would keep an idle app busy."""
    sender, receiver = socket.socketpair()
    with sender, receiver:
        sender.setblocking(False)
        signal.set_wakeup_fd(sender.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: QTimer.singleShot(0, QApplication.closeAllWindows))
        notifier = QSocketNotifier(receiver.fileno(), QSocketNotifier.Type.Read, window)  # type: ignore[call-overload]
        notifier.activated.connect(lambda: receiver.recv(64))
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
