import gzip
import io
import struct
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.io import savemat

from nnviz.data.builtin.mnist import Mnist, shrink
from nnviz.data.images.pictures import centre_digit, ink_from_rgba, read_ink, squash
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.importing.read import read_data_file
from nnviz.training.presets import BOOK
from nnviz.training.trainer import train
from tests.files.samples import cells_of

PIXELS = np.random.default_rng(0).integers(0, 256, (30, 20, 20), np.uint8)
PIXELS[:, 0, 0] = PIXELS[:, -1, -1] = 0
LABELS = np.arange(30, dtype=np.uint8) % 10


def idx(array):
    return struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape) + array.tobytes()


def write_idx_folder(folder):
    folder.mkdir()
    (folder / "train-images-idx3-ubyte.gz").write_bytes(gzip.compress(idx(PIXELS[:20])))
    (folder / "train-labels-idx1-ubyte.gz").write_bytes(idx(LABELS[:20]))  # unpacked by a browser
    (folder / "t10k-images.idx3-ubyte").write_bytes(idx(PIXELS[20:]))
    (folder / "t10k-labels.idx1-ubyte").write_bytes(idx(LABELS[20:]))


def write_npz(path, **arrays):
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


FLAT = PIXELS.reshape(30, -1)
WRITERS = {
    "idx": write_idx_folder,
    "label first": lambda path: np.savetxt(path, np.column_stack([LABELS, FLAT]), "%d", ","),
    "label last": lambda path: np.savetxt(path, np.column_stack([FLAT / 255, LABELS])),
    "keras": lambda path: write_npz(
        path,
        x_train=PIXELS[:20, ..., None],
        y_train=LABELS[:20],
        x_test=PIXELS[20:, ..., None],
        y_test=LABELS[20:],
    ),
    "one-hot": lambda path: write_npz(path, X=FLAT / 255, y=np.eye(10)[LABELS]),
    "ng": lambda path: savemat(
        path,
        {
            "X": [image.ravel("F") / 255 for image in PIXELS],
            "y": np.where(LABELS, LABELS, 10)[:, None],
        },
        appendmat=False,
    ),
}


@pytest.mark.parametrize("form", WRITERS)
def test_every_form_of_an_image_set_gives_the_same_pixels(tmp_path, form):
    WRITERS[form](tmp_path / "set")
    images = read_data_file(tmp_path / "set")
    assert np.array_equal(images.pixels, PIXELS) and images.pixels.dtype == np.uint8
    assert np.array_equal(images.label.values, LABELS)
    dataset = images.dataset()
    assert dataset.transform.image_shape == (20, 20)
    assert dataset.class_names == tuple("0123456789")
    if form in ("idx", "keras"):
        assert np.array_equal(dataset.test.inputs, FLAT[20:])


def test_an_idx_folder_opens_from_any_of_its_files_and_names_what_is_wrong(tmp_path):
    folder = tmp_path / "fashion"
    write_idx_folder(folder)
    assert read_data_file(folder / "t10k-labels.idx1-ubyte").class_names[1] == "Trouser"
    (folder / "train-images-idx3-ubyte.gz").write_text("<html>Not found</html>")
    with pytest.raises(UserError, match=r"train-images.*web page"):
        read_data_file(folder)
    (folder / "train-images-idx3-ubyte.gz").write_bytes(struct.pack(">4I", 0x803, 2**31, 28, 28))
    with pytest.raises(UserError, match="limit"):
        read_data_file(folder)
    (folder / "train-images-idx3-ubyte.gz").unlink()
    with pytest.raises(UserError, match="train images is not in the folder"):
        read_data_file(folder)


def test_arrays_that_are_not_images_are_a_table(tmp_path):
    savemat(tmp_path / "points.mat", {"X": [[0.5, 30], [0.1, 70]], "y": [[1], [0]]})
    table = read_data_file(tmp_path / "points.mat")
    assert isinstance(table, Table)
    assert cells_of(table) == [["0.5", "30", "1"], ["0.1", "70", "0"]]


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"x": np.array([{}, {}]), "y": [0, 1]}, "pickled"),
        ({"x": PIXELS, "y": LABELS[:5]}, "30 examples but 5 labels"),
        ({"x": np.zeros((2, 8, 8, 3)), "y": [0, 1]}, "colour"),
        ({"x": np.full((2, 8, 8), np.nan), "y": [0, 1]}, "pixels run from nan"),
        ({"w": PIXELS}, "needs X and y"),
    ],
)
def test_bad_arrays_are_refused_by_their_cause(tmp_path, arrays, cause):
    write_npz(tmp_path / "set.npz", **arrays)
    with pytest.raises(UserError, match=cause):
        read_data_file(tmp_path / "set.npz")


def test_shrinking_takes_the_mean_of_each_area():
    images = Mnist().load().test.inputs[:5]
    fine = images.reshape(5, 28, 28).repeat(5, 1).repeat(5, 2)
    assert np.array_equal(
        shrink(images), fine.reshape(5, 20, 7, 20, 7).mean((2, 4)).round().reshape(5, -1)
    )


def saved(picture, form="PNG", **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def ink_of(contents):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "picture")).write_bytes(contents)
        return read_ink(path)


def seven():
    picture = Image.new("L", (160, 120))
    ImageDraw.Draw(picture).line([(20, 20), (60, 20), (35, 85)], 255, 3)
    return np.asarray(picture) / 255


def grey(values):
    return Image.fromarray(np.clip(values, 0, 255).astype(np.uint8))


def photo(ink):
    paper = np.linspace(120, 230, 160) * np.where(np.arange(120) > 100, 0.7, 1)[:, None]
    paper[[5, 60, 110], [150, 120, 10]] = 30
    return saved(grey(paper * (1 - 0.6 * ink) + np.random.default_rng(0).normal(0, 3, ink.shape)))


def on_its_side(ink):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(grey(255 - 255 * np.rot90(ink)), "JPEG", exif=exif)


def transparent(ink, shade):
    return saved(Image.merge("LA", [grey(np.full_like(ink, shade)), grey(255 * ink)]))


PICTURES = {
    "light on dark": lambda ink: saved(grey(255 * ink)),
    "16-bit": lambda ink: saved(Image.fromarray((60_000 - 40_000 * ink).astype(np.uint16))),
    "black on nothing": lambda ink: transparent(ink, 0),
    "white on nothing": lambda ink: transparent(ink, 255),
    "rotated": on_its_side,
    "shadows and specks": photo,
}


@pytest.mark.parametrize("kind", PICTURES)
def test_the_same_digit_is_found_in_every_kind_of_picture(kind):
    found = centre_digit(ink_of(PICTURES[kind](seven())))
    assert np.corrcoef(found, centre_digit(seven()))[0, 1] > 0.93


def test_a_digit_is_sized_and_centred_as_in_mnist():
    digit = centre_digit(seven()).reshape(28, 28).astype(float)
    assert 20 <= digit.any(axis=1).sum() <= 21
    centre = [digit.sum(axis) @ np.arange(28) / digit.sum() for axis in (0, 1)]
    assert centre == pytest.approx([14, 14], abs=0.2)
    assert squash(np.eye(2).repeat(50, 0).repeat(50, 1), (2, 2)).tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("paper", [0, 255])
def test_a_digit_cropped_to_its_ink_is_found(paper):
    ring = Image.new("L", (12, 18))
    ImageDraw.Draw(ring).ellipse([0, 0, 11, 17], outline=255, width=3)
    ink = np.asarray(ring.resize((60, 90), Image.Resampling.BILINEAR)) / 255
    found = centre_digit(ink_of(saved(grey(np.abs(paper - 255 * ink)))))
    assert np.corrcoef(found, centre_digit(ink))[0, 1] > 0.9


def test_blank_and_broken_pictures_say_so():
    with pytest.raises(UserError, match="No digit found"):
        ink_from_rgba(np.full((40, 40, 4), 200, np.uint8))
    with pytest.raises(UserError, match="No digit found"):
        centre_digit(np.zeros((280, 280)))
    with pytest.raises(UserError, match="cut short"):
        ink_of(photo(seven())[:500])


def test_digits_are_still_read_when_enlarged_moved_and_on_grey_paper():
    state, rng, found = train(BOOK.but(epochs=4)), np.random.default_rng(0), []
    examples = state.dataset.test[:200]
    for pixels in examples.inputs:
        page = Image.new("L", (110, 90))
        page.paste(
            grey(pixels.reshape(28, 28)).resize((64, 64)), tuple(rng.integers(26, size=2).tolist())
        )
        found.append(centre_digit(ink_of(saved(grey(170 - 0.55 * np.asarray(page)), "BMP"))))
    answers = state.network.classify(state.dataset.transform.apply(np.array(found)))
    assert (answers == examples.labels).mean() >= 0.92
