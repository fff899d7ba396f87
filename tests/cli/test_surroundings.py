"""The real program, in the odd places that it is started from."""

import os
import subprocess
import sys

import pytest
from PIL import Image

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's displays and names")


def run(*arguments, **changes):
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    usual = {name: value for name, value in os.environ.items() if name not in displays}
    command = [sys.executable, "-m", "nnviz", *arguments, "--page", "gates"]
    return subprocess.run(command, env=usual | changes, capture_output=True, timeout=120)


@pytest.mark.parametrize(
    "changes", [pytest.param({}, marks=linux_only), {"QT_QPA_PLATFORM": "missing"}]
)
def test_no_usable_display_is_told_in_one_line(changes):
    result = run(**changes)
    (line,) = result.stderr.decode().splitlines()
    assert result.returncode == 2
    assert "display" in line
    assert sys.platform == "linux" or "Debian" not in line


@linux_only
def test_a_screenshot_goes_to_a_name_that_is_not_utf8(tmp_path):
    out = tmp_path / os.fsdecode("mon réseau.png".encode("latin-1"))
    assert run("screenshot", out).returncode == 0
    with Image.open(out) as picture:
        assert (picture.format, picture.size) == ("PNG", (1280, 720))
