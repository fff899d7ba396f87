"""What is remembered between launches. A damaged or unwritable file only means defaults."""

import contextlib
import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs

from nnviz.errors import UserError
from nnviz.files.atomic import replacing

TEXT_SIZES = (0.9, 1.0, 1.1, 1.2, 1.35)


def home() -> Path:
    """The folder for preferences and recovered work. NNVIZ_HOME moves it."""
    return Path(os.environ.get("NNVIZ_HOME") or platformdirs.user_data_path("nnviz", False))


class Preferences(msgspec.Struct):
    theme: Literal["light", "dark"] = "light"
    notation: Literal["nielsen", "ng"] = "nielsen"
    text_size: Annotated[float, msgspec.Meta(ge=TEXT_SIZES[0], le=TEXT_SIZES[-1])] = 1.0
    motion: bool = True
    geometry: bytes = b""
    recent_files: list[str] = []
    finished_lessons: list[str] = []
    # How far each started lesson has got.
    lesson_steps: dict[str, Annotated[int, msgspec.Meta(ge=0)]] = {}
    lesson_offered: bool = False

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode((home() / "preferences.json").read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return cls()

    @classmethod
    def update(cls, **changes: object) -> None:
        """Reads before it writes, so that two windows do not undo each other's changes."""
        changed = msgspec.structs.replace(cls.load(), **changes)
        with contextlib.suppress(OSError, UserError):
            home().mkdir(parents=True, exist_ok=True)
            with replacing(home() / "preferences.json") as file:
                file.write(msgspec.json.encode(changed))
