"""Where shells and consoles differ between systems."""

import errno
import glob
import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace
from typing import Any


def prepare_streams() -> None:
    """Windows would write files and pipes in a code page that has no η, and few people's names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            use_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if use_utf8 else None, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument. A bad file name is one too, but comes with the name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


class ExpandWildcards(Action):
    """Stores several paths. No Windows shell expands `*.jpg`, so there it is done here."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option: str | None = None
    ) -> None:
        if sys.platform == "win32":
            values = [type(value)(path) for value in values for path in _matches(str(value))]
        setattr(namespace, self.dest, values)


def _matches(pattern: str) -> list[str]:
    """Only * and ? are wildcards on Windows. A pattern that fits nothing is reported as missing."""
    return sorted(glob.glob(pattern.replace("[", "[[]"))) or [pattern]  # noqa: PTH207
