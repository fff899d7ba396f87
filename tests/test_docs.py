import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from nnviz.cli import COMMANDS, main
from nnviz.files.export import export
from nnviz.files.model import Model
from nnviz.training.presets import BOOK
from nnviz.training.state import State

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = [page for page in PAGES if page.stem != "architecture"]


def examples(language, pages=MANUAL):
    return [
        pytest.param(block, id=page.stem)
        for page in pages
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def in_own_process(*arguments):
    """Commands that draw start a Qt application of their own."""
    return subprocess.run([sys.executable, "-m", "nnviz", *arguments], check=False).returncode


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code):
    names = {}
    exec(code, names)
    state = names["state"] if "state" in names else names["trainer"].state()
    assert state.score > 0.85


@pytest.mark.parametrize("lines", examples("sh"))
def test_command_examples_run(lines):
    rng = np.random.default_rng(1)
    birds = [
        f"{kind},{rng.normal(size):.2f},{rng.normal():.2f}"
        for size, kind in enumerate("AB")
        for _ in range(30)
    ]
    for name in ("penguins.csv", "more-penguins.csv"):
        Path(name).write_text("\n".join(["species,bill,wing", *birds]))
    export(Path("network.json"), Model.of(State.begin(BOOK)))
    seven = Image.new("L", (100, 100), "white")
    ImageDraw.Draw(seven).line([25, 20, 75, 20, 45, 85], "black", 8)
    seven.save("my-seven.jpg")
    for line in lines.splitlines():
        _, *arguments = shlex.split(line, comments=True)
        assert (in_own_process(*arguments) if "screenshot" in line else main(arguments)) == 0, line


@pytest.mark.parametrize("lesson", examples("toml"))
def test_the_example_lesson_opens(lesson):
    Path("my-lesson.toml").write_text(lesson, "utf-8")
    assert in_own_process("screenshot", "lesson.png", "--lesson", "my-lesson.toml") == 0
    assert Image.open("lesson.png").size == (1280, 720)


def test_links_lead_somewhere_and_every_command_is_described():
    for page in PAGES:
        for target in re.findall(r"(?<!\])\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
    manual = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert [name for name in COMMANDS if not re.search(rf"`(nnviz )?{name}\b", manual)] == []
