"""The arrays of numbers in a MATLAB file.

One wrong byte can crash SciPy's reader, and with it the whole program and its unsaved work. So the
file is read by a second Python, running this module, which hands the arrays back as .npz.
"""

import io
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.data.reading import check_values, reading
from nnviz.errors import UserError

NUMBERS = ("double", "single", "logical", "int", "uint")
REFUSED = 10  # the exit status that comes with a message in place of the arrays


def read_mat(path: Path) -> dict[str, ndarray]:
    with reading(path, "MATLAB file"):
        child = subprocess.run(
            [sys.executable, "-m", __name__, path.absolute()],
            cwd=Path(__file__).parents[2],  # where this very nnviz is found
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        if child.returncode == REFUSED:
            raise UserError(child.stdout.decode())
        child.check_returncode()
        return dict(np.load(io.BytesIO(child.stdout), allow_pickle=False))


def _as_npz(path: Path) -> bytes:
    from scipy.io import matlab

    with path.open("rb") as file:
        if matlab.matfile_version(file)[0] == 2:
            raise UserError("It is in MATLAB's 7.3 format. Save it again with the option -v7.")
        shapes = {
            name: shape for name, shape, kind in matlab.whosmat(file) if kind.startswith(NUMBERS)
        }
        check_values(sum(abs(math.prod(map(int, shape))) for shape in shapes.values()))
        arrays = matlab.loadmat(file, variable_names=list(shapes))
    packed = io.BytesIO()
    np.savez(packed, **{name: arrays[name] for name in shapes if isinstance(arrays[name], ndarray)})
    return packed.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(_as_npz(Path(sys.argv[1])))
    except UserError as mistake:
        sys.stdout.buffer.write(str(mistake).encode())
        sys.exit(REFUSED)
