"""Pictures that are pasted or dropped."""

import numpy as np
from PyQt6.QtGui import QImage
from pyqtgraph.functions import ndarray_from_qimage

from nnviz.data.images.pictures import MAX_PIXELS, ink_from_rgba
from nnviz.errors import UserError


def read_image(image: QImage) -> np.ndarray:
    """Its ink. Safe on any thread."""
    if image.width() * image.height() > MAX_PIXELS:
        raise UserError(f"The picture is larger than {MAX_PIXELS // 10**6} megapixels.")
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)  # it must outlive the array
    return ink_from_rgba(np.empty(0) if rgba.isNull() else ndarray_from_qimage(rgba))
