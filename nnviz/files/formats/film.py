"""Turns frames into an animated GIF or WebP. Frames wait in a temporary file, not in memory."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.TiffImagePlugin import AppendingTiffWriter

from nnviz.errors import UserError
from nnviz.files.atomic import check_writable, replacing

FORMATS: dict[str, dict[str, Any]] = {
    ".gif": {"format": "GIF"},
    ".webp": {"format": "WEBP", "quality": 82, "method": 3, "kmin": 99, "kmax": 100},
}
LAST_FRAME_MS = 2000  # time to take in the result before the loop starts again


class Film:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in FORMATS:
            raise UserError(f"A recording must end in .gif or .webp, and {path.name} does not.")
        check_writable(path)
        self._path = path
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._pages = AppendingTiffWriter(self._spool)
        self._times: list[float] = []

    def add(self, size: tuple[int, int], rgbx: bytes, seconds: float) -> None:
        """A frame, four bytes a pixel, and the moment at which it was on screen."""
        frame = Image.frombytes("RGB", size, rgbx, "raw", "RGBX")
        frame.save(self._pages, "TIFF", compression="packbits")
        self._pages.newFrame()
        self._times.append(seconds)

    def write(self, progress: Callable[[float], None]) -> None:
        """`progress` gets the share that is done. If it raises, nothing is written."""
        ends = zip(self._times, self._times[1:], strict=False)
        durations = [*(max(20, round((end - start) * 1000)) for start, end in ends), LAST_FRAME_MS]
        self._spool.seek(0)
        with Image.open(self._spool) as frames, replacing(self._path) as file:
            seek = frames.seek

            def seek_and_report(frame: int) -> None:
                progress(frame / len(durations))
                seek(frame)

            frames.seek = seek_and_report  # type: ignore[method-assign]
            options = FORMATS[self._path.suffix.lower()]
            frames.save(file, save_all=True, duration=durations, loop=0, **options)

    def close(self) -> None:
        io.BytesIO.close(self._pages)  # or it goes back to the closed spool when it is collected
        self._spool.close()
