"""`nnviz`, `nnviz screenshot` and `nnviz record`."""

import math
import re
import threading
from argparse import ArgumentParser, Namespace
from pathlib import Path
from types import ModuleType

from nnviz import __version__
from nnviz.cli import file_options
from nnviz.errors import UserError
from nnviz.pages import PERMANENT_PAGES
from nnviz.parse_input import parse_integer, parse_number
from nnviz.ui.qt_advice import qt_advice

SIZES = ((960, 560), (7680, 4320))  # the smallest and the largest screenshot
LONGEST_RECORDING = 60  # seconds


def add_window_options(parser: ArgumentParser) -> None:
    _add_opening_options(parser)
    parser.add_argument("--version", action="version", version=f"nnviz {__version__}")


def run_window(options: Namespace) -> int:
    app = _load_app(options)
    return app.run(_opening(app, options))


def add_screenshot_options(parser: ArgumentParser) -> None:
    _add_picture_options(parser, "app.png")
    parser.add_argument("--epochs", default="0", metavar="N", help="train this long first")


def run_screenshot(options: Namespace) -> None:
    size, epochs = _parse_size(options.size), parse_integer(options.epochs, "--epochs")
    if epochs < 0:
        raise UserError("--epochs cannot be negative.")
    app = _load_app(options)
    app.screenshot(_opening(app, options), options.out, size, options.theme, epochs)


def add_record_options(parser: ArgumentParser) -> None:
    _add_picture_options(parser, "run.gif or run.webp")
    parser.add_argument("--seconds", default="15", metavar="N", help="at most this long (15)")


def run_record(options: Namespace) -> None:
    size, seconds = _parse_size(options.size), parse_number(options.seconds, "--seconds")
    if not 0 < seconds <= LONGEST_RECORDING:
        raise UserError(f"--seconds must be above 0, and at most {LONGEST_RECORDING}.")
    app = _load_app(options)
    app.record(_opening(app, options), options.out, size, options.theme, seconds)


def _add_picture_options(parser: ArgumentParser, example: str) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help=f"the file to write: {example}")
    _add_opening_options(parser)
    parser.add_argument("--size", default="1280x720", help="in pixels (default: 1280x720)")
    parser.add_argument("--theme", choices=("light", "dark"), default="light")


def _add_opening_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help="a saved run, data, network or picture"
    )
    parser.add_argument(
        "--page", choices=PERMANENT_PAGES, help="the page to show (default: digits)"
    )
    parser.add_argument("--preset", metavar="NAME", help="one from that page's list")
    parser.add_argument("--lesson", metavar="ID|PATH", help="start a lesson (see nnviz lessons)")
    parser.add_argument("--step", metavar="N", help="of the lesson (default: where you left off)")
    parser.add_argument("--speed", metavar="max|N", help="flat out, or N updates a second")
    file_options.add_reading_options(parser)
    file_options.add_assumption_options(parser)


def _opening(app: ModuleType, options: Namespace) -> object:
    pace = None
    if options.speed is not None:
        rate = math.inf if options.speed == "max" else parse_number(options.speed, "--speed")
        if rate < 1:
            raise UserError("--speed must be max, or at least 1.")
        pace = app.Pace(rate)
    step = None if options.step is None else parse_integer(options.step, "--step") - 1
    return app.Opening(
        page=options.page,
        preset=options.preset,
        file=options.file,
        options=file_options.import_options(options),
        assumed=file_options.given_assumptions(options),
        lesson=options.lesson,
        step=step,
        pace=pace,
    )


def _parse_size(text: str) -> tuple[int, int]:
    (least_width, least_height), (most_width, most_height) = SIZES
    if match := re.fullmatch(r"(\d{1,5}) ?[x×X] ?(\d{1,5})", text):
        width, height = int(match[1]), int(match[2])
        if least_width <= width <= most_width and least_height <= height <= most_height:
            return width, height
    allowed = f"from {least_width}x{least_height} to {most_width}x{most_height}"
    raise UserError(f"--size must be {allowed}, not {text!r}.")


def _load_app(options: Namespace) -> ModuleType:
    """MNIST is unpacked on the other core while Qt loads."""
    if options.file:  # a mistake that is quick to find is told before any window opens
        from nnviz.files.importing.recognise import recognise

        if "out" in options:
            file_options.check_apart(options.out, options.file)
        if options.lesson:
            raise UserError("Give a file or --lesson, not both.")
        recognise(options.file)
    if options.page in (None, "digits"):
        from nnviz.data.builtin.mnist import Mnist

        threading.Thread(target=Mnist().load, daemon=True).start()
    try:
        from nnviz.ui import app
    except ImportError as error:
        advice = qt_advice("libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0")
        raise UserError(f"Qt cannot be loaded ({error}). {advice}") from error
    return app
