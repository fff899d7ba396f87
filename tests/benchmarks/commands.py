"""Launching, and every command: `python -m tests.benchmarks.commands`. It needs a display.

Each is a new process, timed from outside; the best of five turns is kept. A launch ends when the
window has painted its main picture.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

EMPTY_WINDOW = """
import os, pyqtgraph
class Plot(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = pyqtgraph.mkQApp()
plot = Plot()
plot.plot([0, 1])
plot.resize(1280, 720)
plot.show()
app.exec()
"""
LAUNCH = """
import os, sys
from nnviz.cli import main, window
load = window._load_app
def load_and_watch(options):
    app = load(options)
    from nnviz.ui.drawing.canvas import Canvas
    paint = Canvas.paintEvent
    def paint_and_leave(canvas, event):
        paint(canvas, event)
        if canvas.accessibleName() in ("Network", "Landscape"):
            os._exit(0)
    Canvas.paintEvent = paint_and_leave
    return app
window._load_app = load_and_watch
main(sys.argv[1:])
"""
COMMANDS = [
    "--version",
    "gate xnor",
    "lessons",
    "train --epochs 1 --save small.nnviz",
    "train --layers 784,512,256,10 --batch-size 100 --epochs 1 --save large.nnviz",
    "train --data spiral",
    "evaluate small.nnviz",
    "evaluate large.nnviz",
    "predict small.nnviz small.png",
    "predict large.nnviz photo.jpg",
    "export small.nnviz small.onnx",
    "export large.nnviz large.json",
    "data small.csv",
    "data large.csv",
    "screenshot window.png",
    "screenshot window.png --size 1920x1080 --page plane",
]


def best_seconds(*programs, turns=5):
    def timed(arguments):
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began

    return np.min([[timed(program) for program in programs] for _ in range(turns)], axis=0)


def write_inputs():
    for name, side in (("small.png", 100), ("photo.jpg", 3500)):
        picture = Image.new("L", (side, side), 190)
        strokes = [side * share for share in (0.25, 0.2, 0.75, 0.2, 0.45, 0.85)]
        ImageDraw.Draw(picture).line(strokes, 20, side // 14)
        picture.save(name)
    for name, rows in (("small.csv", 150), ("large.csv", 100_000)):
        values = np.random.default_rng(1).random((rows, 10))
        np.savetxt(name, np.column_stack([values, values[:, 0] > 0.5]), "%.4g", ",")


def main():
    pages = ("digits", "gates", "plane", "descent")
    launches = [["-c", LAUNCH, "--page", page] for page in pages]
    empty, *seconds = best_seconds(["-c", EMPTY_WINDOW], *launches)
    print(f"An empty window with one plot: {empty:.2f} s")
    for page, took in zip(pages, seconds, strict=True):
        print(f"Launch on {page:10}{took:6.2f} s{took / empty:6.1f}×")
    write_inputs()
    (numpy,) = best_seconds(["-c", "import numpy"])
    print(f"\nImporting numpy: {numpy:.2f} s")
    for command in COMMANDS:
        (took,) = best_seconds(["-m", "nnviz", *command.split()], turns=2)
        print(f"{took:6.2f} s{took / numpy:7.1f}×  {command}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["NNVIZ_HOME"] = str(Path(folder) / "home")
        main()
