"""An example of a set of images, as a picture."""

from numpy import ndarray
from PyQt6.QtGui import QImage

from nnviz.data.dataset import Dataset
from nnviz.ui.theme.scales import pixels
from nnviz.ui.views import paint


def example_image(dataset: Dataset, raw: ndarray) -> QImage:
    """`raw` is a row of pixels from 0 to 255."""
    assert dataset.transform.image_shape is not None
    return paint.image(pixels("ink", raw.reshape(dataset.transform.image_shape), 0.0, 255.0))
