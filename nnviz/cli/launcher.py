"""`nnviz launcher`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from importlib.resources import files
from pathlib import Path

import platformdirs
from PIL import Image

from nnviz.errors import UserError

ICON_FORMATS = {"win32": "ico", "darwin": "icns"}


def add_launcher_options(parser: ArgumentParser) -> None:
    """It has none."""


def run_launcher(options: Namespace) -> None:
    with redirect_stdout(None):  # on Windows, importing it prints a remark about conda
        from pyshortcuts import make_shortcut

    folder = platformdirs.user_data_path("nnviz", False)
    icon = folder / f"nnviz.{ICON_FORMATS.get(sys.platform, 'png')}"
    # On Windows, pythonw opens no console. Elsewhere a path with spaces needs quotes.
    windowless = str(Path(sys.executable).with_name("pythonw.exe"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (files("nnviz.resources") / "icons" / "nnviz.png").open("rb") as picture:
            Image.open(picture).save(icon)
        made = make_shortcut(
            "-m nnviz",
            name="nnviz",
            description="Neural networks, taught by showing them",
            icon=str(icon),
            terminal=False,
            executable=windowless if sys.platform == "win32" else f'"{sys.executable}"',
        )
    except Exception as error:  # Windows refuses with COM errors, which have no narrower base
        raise UserError(f"The launcher cannot be made: {error}.") from error
    print(Path(made.desktop_dir) / made.target)
