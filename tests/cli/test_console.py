import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from nnviz.cli import Parser, console


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")


@pytest.mark.parametrize("kind", [str, Path])
def test_wildcards_in_a_list_of_paths_are_expanded_on_windows(windows, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a.jpg", "a[1].png", "a1.png"):
        Path(name).touch()
    parser = Parser()
    parser.add_argument("out")
    parser.add_argument("paths", nargs="+", type=kind)
    options = parser.parse_args(["*.png", "*.jpg", "a[1].pn?", "*.gif"])
    assert options.out == "*.png"
    assert options.paths == list(map(kind, ["a.jpg", "b.jpg", "a[1].png", "*.gif"]))


def test_redirected_output_is_utf8_on_windows(windows, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for name in ("stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    console.prepare_streams()
    for stream in (sys.stdout, sys.stderr):
        print("η × 李", end="", file=stream, flush=True)
        assert stream.buffer.getvalue().decode() == "η × 李"


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe(windows):
    assert console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"))


def test_a_closed_pipe_ends_a_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "nnviz", "gate", "xnor"]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120)
    assert (result.returncode, result.stderr) == (141, b"")


def test_on_a_mac_only_the_app_limits_accelerate_and_before_numpy_loads():
    script = """
import os, sys
sys.platform = "darwin"
from nnviz.cli import main
print(os.environ.pop("VECLIB_MAXIMUM_THREADS", None))
main(["trian"])
print(os.environ["VECLIB_MAXIMUM_THREADS"], "numpy" in sys.modules)
"""
    usual = {name: value for name, value in os.environ.items() if "VECLIB" not in name}
    result = subprocess.run([sys.executable, "-c", script], env=usual, capture_output=True)
    assert result.stdout.split() == [b"None", b"1", b"False"]
