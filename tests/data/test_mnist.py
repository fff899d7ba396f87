import gzip
import hashlib
from importlib.resources import files

import numpy as np
import pytest

from nnviz.data.builtin.mnist import Mnist

# Of the unpacked files, since gzip records a name and a time.
PUBLISHED_MD5 = {
    "train-images-idx3-ubyte.gz": "6bbc9ace898e44ae57da46a324031adb",
    "train-labels-idx1-ubyte.gz": "a25bea736e30d166cdddb491f175f624",
    "t10k-images-idx3-ubyte.gz": "2646ac647ad5339dbf082846283269ea",
    "t10k-labels-idx1-ubyte.gz": "27ae3e4e09519cfbb04c329615203637",
}


@pytest.mark.parametrize("name", PUBLISHED_MD5)
def test_the_files_are_the_published_ones(name):
    packed = (files("nnviz.resources") / "mnist" / name).read_bytes()
    assert (
        hashlib.md5(gzip.decompress(packed), usedforsecurity=False).hexdigest()
        == PUBLISHED_MD5[name]
    )


def test_the_split_is_that_of_the_book():
    mnist = Mnist().load()
    splits = [mnist.train, mnist.validation, mnist.test]
    assert [split.inputs.shape for split in splits] == [(50_000, 784), *[(10_000, 784)] * 2]
    firsts = [split.labels[:4].tolist() for split in splits]
    assert firsts == [[5, 0, 4, 1], [3, 8, 6, 9], [7, 2, 1, 0]]


def test_a_batch_has_pixels_below_one_and_one_hot_targets():
    mnist = Mnist().load()
    inputs, targets = mnist.batch(mnist.test[:2], 10)
    assert (inputs.dtype, inputs.min(), inputs.max()) == (np.float32, 0, 255 / 256)
    np.testing.assert_array_equal(targets, np.eye(10)[[7, 2]])
