"""From a drawing, a scan or a photo to the pixels that a digit network expects.

*Ink* is a 2-D array that is 0 on the paper and 1 in a full stroke, whatever their colours were.
"""

import math
from pathlib import Path

import numpy as np
from numpy import ndarray
from PIL import Image, ImageOps

from nnviz.data.reading import reading
from nnviz.errors import UserError

MAX_PIXELS = 120_000_000
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
WORKING_SIDE = 640  # larger pictures are shrunk to this before the ink is looked for
LEAST_CONTRAST = 0.06
STRONG_CONTRAST = 0.5  # more than the grain of any paper

# MNIST's digits fit a box of 20 in a frame of 28, with their centre of mass on pixel (14, 14).
FRAME, BOX, CENTRE = 28, 20, 14.5
STROKE = 2.2  # thinner strokes than this are rare in MNIST, and are misread
FINE = 4  # digits are sized and moved on a grid this many times finer


def read_ink(path: Path) -> ndarray:
    with reading(path, "picture"):
        try:
            with Image.open(path, "r", FORMATS) as file:
                if file.width * file.height > MAX_PIXELS:
                    raise Image.DecompressionBombError
                file.draft(None, (WORKING_SIDE, WORKING_SIDE))
                picture = _shrunk(ImageOps.exif_transpose(file))
        except Image.DecompressionBombError:
            raise UserError(f"It is larger than {MAX_PIXELS // 10**6} megapixels.") from None
        except Image.UnidentifiedImageError:
            raise UserError("It is not a picture that nnviz reads. Use PNG or JPEG.") from None
    return _find_ink(picture)


def ink_from_rgba(pixels: ndarray) -> ndarray:
    """The ink of a pasted picture: bytes of shape (rows, columns, 4)."""
    if not pixels.size:
        raise UserError("No digit found: the picture is empty.")
    return _find_ink(_shrunk(Image.fromarray(np.ascontiguousarray(pixels, np.uint8))))


def is_handwriting(class_names: tuple[str, ...]) -> bool:
    """Only handwriting is sized and centred. A picture of a coat fills its frame."""
    return bool(class_names) and all(len(name) == 1 for name in class_names)


def centre_digit(ink: ndarray, shape: tuple[int, int] = (FRAME, FRAME)) -> ndarray:
    """Sized and centred as MNIST's digits are: one flat row of bytes, like a dataset's.

    Other shapes, such as the 20×20 of Ng's course, get the whole of that frame, resized.
    """
    peak = float(ink.max(initial=0))
    if peak <= 0:
        raise UserError("No digit found: the picture is blank.")
    inked = ink > 0.15 * peak
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    crop = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] / peak
    digit = _fitted(crop, BOX * FINE)
    # A stroke's area is its length times its width, and its outline is twice its length.
    outline = np.hypot(*np.gradient(np.pad(crop, 2))).sum()
    width = 2 * crop.sum() / outline * BOX * FINE / max(crop.shape)
    if (growth := round((STROKE * FINE - width) / 2)) > 0:
        digit = _thickened(_fitted(crop, BOX * FINE - 2 * growth), growth)
    mass = digit.sum()
    top = CENTRE * FINE - digit.sum(axis=1) @ (np.arange(digit.shape[0]) + 0.5) / mass
    left = CENTRE * FINE - digit.sum(axis=0) @ (np.arange(digit.shape[1]) + 0.5) / mass
    frame = Image.new("F", (FRAME * FINE, FRAME * FINE))
    frame.paste(Image.fromarray(digit), (round(left), round(top)))
    return squash(np.asarray(frame) / np.median(digit[digit > digit.max() / 2]), shape)


def squash(ink: ndarray, shape: tuple[int, int] = (FRAME, FRAME)) -> ndarray:
    """The whole picture resized, with no sizing or centring: one flat row of bytes."""
    return (_resized(ink, shape).clip(0, 1) * 255).round().astype(np.uint8).ravel()


def _resized(ink: ndarray, shape: tuple[int, int]) -> ndarray:
    shrinking = ink.shape[0] >= 2 * shape[0]
    method = Image.Resampling.BOX if shrinking else Image.Resampling.BICUBIC
    return np.asarray(Image.fromarray(ink.astype(np.float32)).resize(shape[::-1], method)).clip(0)


def _fitted(ink: ndarray, side: int) -> ndarray:
    rows, columns = (max(1, round(length * side / max(ink.shape))) for length in ink.shape)
    return _resized(ink, (rows, columns))


def _thickened(ink: ndarray, steps: int) -> ndarray:
    """Growing by a cross and a square in turn is close to growing by a disc."""
    ink = np.pad(ink, steps)
    for step in range(steps):
        tall = ink.copy()
        np.maximum(tall[1:], ink[:-1], out=tall[1:])
        np.maximum(tall[:-1], ink[1:], out=tall[:-1])
        sideways = tall.copy() if step % 2 else ink
        np.maximum(tall[:, 1:], sideways[:, :-1], out=tall[:, 1:])
        np.maximum(tall[:, :-1], sideways[:, 1:], out=tall[:, :-1])
        ink = tall
    return ink


def _shrunk(picture: Image.Image) -> ndarray:
    """Brightness and opacity from 0 to 1, shape (rows, columns, 2)."""
    deep = picture.mode.startswith(("I", "F"))  # Pillow would clip these to 255, not scale them
    picture = picture.convert("F") if deep else picture.convert("RGBA").convert("LA")
    values = np.asarray(picture.reduce(math.ceil(max(picture.size) / WORKING_SIDE)), np.float32)
    if deep:
        values = np.nan_to_num(values, posinf=0).clip(0)
        return np.dstack([values / (values.max() or 1), np.ones_like(values)])
    return values / 255


def _find_ink(picture: ndarray) -> ndarray:
    grey = _flattened(picture[..., 0], picture[..., 1])
    dark, light = _dark_marks(grey), _dark_marks(1 - grey)
    if _likeness_to_ink(light, grey) > _likeness_to_ink(dark, grey):
        ink = light
    else:
        ink = dark / np.maximum(grey + dark, 0.3)  # a shadow dims paper and ink by one factor
    lower_quartile, median = np.quantile(ink, [0.25, 0.5])
    grain = median + 3 * (median - lower_quartile)
    # Where ink fills a tightly cropped picture, those are the soft edges of its strokes.
    is_filled = median > ink.max() / 2 or (grain > ink.max() / 3 and ink.max() > STRONG_CONTRAST)
    if not is_filled:
        ink = (ink - grain).clip(0)
    if ink.max() < LEAST_CONTRAST:
        raise UserError("No digit found: the picture is blank.")
    ink *= _strokes(ink)
    return (ink / np.quantile(ink[ink > 0], 0.9)).clip(0, 1).astype(np.float32)


def _flattened(grey: ndarray, opacity: ndarray) -> ndarray:
    """Transparent parts become paper, in a shade on which the rest shows."""
    solid = grey[opacity >= opacity.max() / 2]
    usual = float(np.median(solid))
    has_own_paper = np.ptp(solid) > 0.3 and solid.size > grey.size / 5
    paper = usual if has_own_paper else float(usual < 0.5)
    return grey * opacity + paper * (1 - opacity)


def _dark_marks(grey: ndarray) -> ndarray:
    """Closing wipes out all that is narrower than its window, leaving paper and shadows."""
    from scipy import ndimage

    window = max(grey.shape) // 2 | 1
    paper = ndimage.grey_closing(np.pad(grey, window, "edge"), window)
    return paper[window:-window, window:-window] - grey


def _likeness_to_ink(marks: ndarray, grey: ndarray) -> float:
    """The paper between strokes is a mark too, but ink explains more edges with less area."""
    edges = sum(
        float(np.abs(np.diff(marks, axis=axis) * np.diff(grey, axis=axis)).sum()) for axis in (0, 1)
    )
    return edges**3 / (float(np.square(marks).sum()) or 1)


def _strokes(ink: ndarray) -> ndarray:
    """Where the digit is: the heaviest mark, and others that are heavy or close. Not the specks."""
    from scipy import ndimage

    marks, count = ndimage.label(ink > 0.2 * ink.max(), np.ones((3, 3)))
    masses = np.bincount(marks.ravel(), ink.ravel(), count + 1)
    masses[0] = 0
    heaviest = int(masses.argmax())
    box = ndimage.find_objects(marks, heaviest)[-1]
    reach = max(side.stop - side.start for side in box) // 3
    nearby = marks[tuple(slice(max(side.start - reach, 0), side.stop + reach) for side in box)]
    close = np.bincount(nearby.ravel(), minlength=count + 1) > 0
    kept = masses > masses[heaviest] * np.where(close, 0.04, 0.3)
    return ndimage.maximum_filter(kept[marks], 3)  # with the soft edges of the strokes
