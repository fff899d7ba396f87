"""The files that were used last."""

from contextlib import suppress
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QWidget

from nnviz.data.reading import name_of
from nnviz.ui.preferences import Preferences

MOST_FILES = 10
KINDS = (
    "All files (*)",
    "nnviz documents (*.nnviz)",
    "Tables (*.csv *.tsv *.txt *.data *.xlsx)",
    "Sets of images (*ubyte *ubyte.gz *.npz *.mat *.csv)",
    "Networks (*.onnx *.json *.mat)",
    "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp)",
)


def remember(path: Path) -> None:
    latest = str(path.absolute())
    others = (other for other in Preferences.load().recent_files if other != latest)
    with suppress(UnicodeError):  # a name that is not text cannot be written as JSON
        Preferences.update(recent_files=[latest, *others][:MOST_FILES])


def titled() -> list[tuple[Path, str]]:
    """Newest first. Files of the same name are told apart by their folders."""
    paths = [Path(name) for name in Preferences.load().recent_files]
    names = [name_of(path) for path in paths]
    return [
        (path, name if names.count(name) == 1 else f"{name}  ({path.parent})")
        for path, name in zip(paths, names, strict=True)
    ]


def folder() -> Path:
    """Where a file dialog begins."""
    latest = Preferences.load().recent_files
    return Path(latest[0]).parent if latest else Path()


def ask_what_to_open(window: QWidget, title: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(window, title, str(folder()), ";;".join(KINDS))
    return Path(name) if name else None
