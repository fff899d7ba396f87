"""`nnviz` and `nnviz screenshot`."""

import re
import threading
from argparse import ArgumentParser, Namespace
from pathlib import Path
from types import ModuleType

from nnviz import __version__
from nnviz.errors import UserError
from nnviz.typed import parse_integer, parse_number

PAGES = ("gates", "plane", "digits", "descent")
SIZES = ((960, 560), (7680, 4320))  # the smallest and the largest screenshot


def add_window_options(parser: ArgumentParser) -> None:
    _add_opening_options(parser)
    parser.add_argument("--speed", metavar="max|N", help="flat out, or N updates a second")
    parser.add_argument("--version", action="version", version=f"nnviz {__version__}")


def run_window(options: Namespace) -> int:
    rate = None
    if options.speed is not None:
        rate = float("inf") if options.speed == "max" else parse_number(options.speed, "--speed")
        if rate < 1:
            raise UserError("--speed must be max, or at least 1.")
    app = _load_app(options)
    pace = app.Pace(rate) if rate else None
    return app.run(app.Opening(options.page, None, None, pace))


def add_screenshot_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="the picture to write, such as app.png"
    )
    _add_opening_options(parser)
    parser.add_argument("--size", default="1280x720", help="in pixels (default: 1280x720)")
    parser.add_argument("--epochs", default="0", metavar="N", help="train this long first")
    parser.add_argument("--theme", choices=("light", "dark"), default="light")


def run_screenshot(options: Namespace) -> None:
    size, epochs = _parse_size(options.size), parse_integer(options.epochs, "--epochs")
    if epochs < 0:
        raise UserError("--epochs cannot be negative.")
    app = _load_app(options)
    app.screenshot(app.Opening(options.page), options.out, size, epochs, options.theme)


def _add_opening_options(parser: ArgumentParser) -> None:
    parser.add_argument("--page", choices=PAGES, help="the page to show (default: digits)")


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
    if options.page in (None, "digits"):
        from nnviz.data.mnist import Mnist

        threading.Thread(target=Mnist().load, daemon=True).start()
    try:
        from nnviz.ui import app
    except ImportError as error:
        raise UserError(
            f"Qt cannot be loaded ({error}). On Debian or Ubuntu, install libegl1, libgl1, "
            "libglib2.0-0, libdbus-1-3, libfontconfig1 and libxkbcommon0."
        ) from error
    return app
