"""Finds and reads lessons."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from nnviz.errors import UserError
from nnviz.lessons.schema import Lesson

MOST_BYTES = 1_000_000


@cache
def built_in() -> dict[str, Lesson]:
    """By id, in the order of the course, which is that of their files' names."""
    found = sorted((files("nnviz.resources") / "lessons").iterdir(), key=lambda file: file.name)
    lessons = (_parse(f.read_bytes(), f.name) for f in found if f.name.endswith(".toml"))
    return {lesson.id: lesson for lesson in lessons}


def find_lesson(name: str) -> Lesson:
    """By its id, or by the path of its file."""
    if name in built_in():
        return built_in()[name]
    path = Path(name)
    try:
        if not path.is_file():
            raise UserError(
                f"There is no lesson or file called {name!r}; `nnviz lessons` lists them."
            )
        if path.stat().st_size > MOST_BYTES:
            raise UserError(f"{path.name} is too large for a lesson; the limit is 1 MB.")
        return _parse(path.read_bytes(), path.name)
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}.") from error


def _parse(content: bytes, name: str) -> Lesson:
    try:
        return msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), Lesson)
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise UserError(
            f"{name}, line {line}: this is not UTF-8 text. Save it as UTF-8."
        ) from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = " Put LaTeX in ''' quotes." if "\\" in str(error) else ""
        raise UserError(f"{name}: {error}.{advice}") from error
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
        place = re.sub(
            r"\.steps\[(\d+)\]", lambda step: f", step {int(step[1]) + 1}", path.rstrip("`")
        )
        raise UserError(f"{name}{place.replace('.', ', ')}: {problem}.") from error
