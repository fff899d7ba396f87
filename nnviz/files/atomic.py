"""Writing a file so that a full disk or a kill leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from nnviz.data.reading import name_of
from nnviz.errors import UserError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the place of `path` only once all of it is on the disk."""
    with _draft(path) as (draft, target):
        with draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def check_writable(path: Path) -> None:
    """Fails as saving would, before the long work that leads up to it."""
    with _draft(path):
        pass


def free_name(path: Path) -> Path:
    """This path or, if it is taken, the first of `name 2`, `name 3` and so on that is not."""
    names = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _draft(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".nnviz-{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EISDIR, "It is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "It is read-only")
        if not target.parent.is_dir():
            raise OSError(errno.ENOENT, "Its folder does not exist")
        draft.touch(exist_ok=False)
        yield draft, target
    except OSError as error:
        raise UserError(f"{name_of(path)} cannot be saved: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
