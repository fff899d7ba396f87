"""Pictures that are pasted or dropped."""

from numpy import ndarray
from PyQt6.QtGui import QImage

from nnviz.data.images.pictures import MAX_PIXELS, ink_from_rgba
from nnviz.errors import UserError
from nnviz.ui.pages.digits.drawing import bytes_of


def read_image(image: QImage) -> ndarray:
    """Its ink. Safe on any thread."""
    if image.width() * image.height() > MAX_PIXELS:
        raise UserError(f"The picture is larger than {MAX_PIXELS // 10**6} megapixels.")
    return ink_from_rgba(bytes_of(image.convertToFormat(QImage.Format.Format_RGBA8888)))
