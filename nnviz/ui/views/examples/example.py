"""One example, as a picture or in words."""

from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from nnviz.analysis.scene import Scene, robust_limit
from nnviz.data.dataset import Dataset
from nnviz.data.encoding import Feature
from nnviz.ui.drawing import paint
from nnviz.ui.model.numbers import number, subscript
from nnviz.ui.theme.scales import pixels, signed_pixels

MOST_VALUES = 6


def example_image(dataset: Dataset, raw: ndarray) -> QImage:
    """`raw` is a row of pixels from 0 to 255."""
    assert dataset.transform.image_shape is not None
    return paint.image(pixels("ink", raw.reshape(dataset.transform.image_shape), 0.0, 255.0))


def draw_input(painter: QPainter, rect: QRectF, scene: Scene) -> None:
    """The picture on show. While a neuron is asked about, its pixels are coloured by their say."""
    ink = example_image(scene.dataset, scene.example.raw)
    with paint.saved(painter):
        if scene.explained and scene.image_shape:
            evidence = scene.evidence.reshape(scene.image_shape)
            paint.picture(
                painter, rect, paint.image(signed_pixels(evidence, robust_limit(evidence)))
            )
            painter.setOpacity(0.12)
        paint.picture(painter, rect, ink)
    paint.box(painter, rect, outline="border")


def example_values(dataset: Dataset, raw: ndarray) -> list[str]:
    """The first few values of a row that is not a picture, without their names."""
    names = dataset.column_names or [f"x{subscript(at + 1)}" for at in range(MOST_VALUES)]
    found = []
    for feature in dataset.encoding[:MOST_VALUES] or map(Feature, names[:MOST_VALUES][: len(raw)]):
        value, raw = feature.value_in(raw), raw[len(feature.input_names) :]
        found.append(feature.levels[int(value)] if feature.levels else number(value, 4))
    return found


def label_text(dataset: Dataset, label: float) -> str:
    """A class's name or, for regression, the number."""
    return number(float(label), 4) if dataset.is_regression else dataset.class_names[int(label)]
