"""Pictures from files and from the clipboard, read without holding up the window."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from numpy import ndarray
from PyQt6.QtCore import QEventLoop, QTimer
from PyQt6.QtGui import QGuiApplication, QImage

from nnviz.data.pictures import MAX_PIXELS, ink_from_rgba, read_ink
from nnviz.errors import UserError
from nnviz.ui.pages.digits.drawing import bytes_of

PICTURE_FILES = (
    "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp *.pgm *.ppm);;All files (*)"
)

Reader = Callable[[], ndarray]


def clipboard_reader() -> Reader:
    """A copied file comes first: some file managers put its icon on the clipboard too."""
    clipboard = QGuiApplication.clipboard()
    contents = clipboard.mimeData()
    files = [
        url.toLocalFile() for url in (contents.urls() if contents else []) if url.isLocalFile()
    ]
    if files:
        return partial(read_ink, files[0])
    image = clipboard.image()
    if image.isNull():
        raise UserError("There is no picture on the clipboard. Copy one first.")
    return image_reader(image)


def image_reader(image: QImage) -> Reader:
    if image.width() * image.height() > MAX_PIXELS:
        raise UserError(f"The picture is larger than {MAX_PIXELS // 10**6} megapixels.")
    return lambda: ink_from_rgba(bytes_of(image.convertToFormat(QImage.Format.Format_RGBA8888)))


def read_patiently(read: Reader) -> ndarray:
    """Returns or raises as `read` does. Meanwhile the window draws, trains and takes input."""
    with ThreadPoolExecutor(1, "nnviz-picture") as pool:
        reading, loop, timer = pool.submit(read), QEventLoop(), QTimer()
        timer.timeout.connect(lambda: loop.quit() if reading.done() else None)
        timer.start(5)
        loop.exec()
        timer.stop()
        return reading.result()
