"""What kind of file a path is, going by what is in it and not by its name."""

import gzip
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from nnviz.data.images import idx
from nnviz.data.reading import open_archive, reading
from nnviz.errors import UserError
from nnviz.files import document

Format = Literal["document", "json", "onnx", "table", "workbook", "idx", "npz", "mat", "picture"]

_BINARY_SUFFIXES = (document.SUFFIX, ".onnx", ".npz", ".mat", ".xlsx")
_PICKLE = "It is a Python pickle, which can run any code, so nnviz never opens one."
_SIGNATURES: list[tuple[bytes, Format]] = [
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|II\*\0|MM\0\*|RIFF....WEBP|P[1-6]\s+[#\d]",
        "picture",
    ),
    (re.escape(idx.MAGIC), "idx"),
    (rb"MATLAB \d\.\d MAT-file", "mat"),
    # Version 4 has no title: a type, a shape, whether it is complex, then a name and its length.
    (rb"[\0-\x34]\0\0\0.{8}[\0\x01]\0\0\0[\x02-\x40]\0\0\0[A-Za-z]", "mat"),
    (rb"\0\0[\x03\x04].{9}\0\0\0[\0\x01]\0\0\0[\x02-\x40][A-Za-z]", "mat"),
    (rb"\x08[\x01-\x1f][\x12\x1a\x22\x28\x32\x3a]", "onnx"),  # its version, then another field
    (rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*(\{|\[[\s\0]*[\[{])", "json"),
]
_REFUSALS = [
    (rb"\x80[\x02-\x05]", _PICKLE),
    (
        rb"(?i)\s*<(!doctype|html|head|\?xml)",
        "It is a web page or XML: the download probably failed.",
    ),
    (rb"version https://git-lfs", "It is a Git LFS pointer, not the file itself. Download that."),
    (rb"\xd0\xcf\x11\xe0", "It is an old or locked Office file. Save it as plain .xlsx or CSV."),
    (rb"\x89HDF", "It is an HDF5 file. Export the network as ONNX, or the data as .npz."),
    (rb"\x93NUMPY", "It is a single array. Save X and y together, with numpy.savez."),
    (rb"# Created by Octave", "It is in Octave's text format. Save it again with the option -v7."),
    (rb"....ftyp(hei|mif)", "It is a HEIC photo. Save it as JPEG or PNG."),
    (rb"%PDF", "It is a PDF, which nnviz does not open."),
    (rb"\s*(```|//)", "It begins with a code fence or a comment. Remove that line."),
]


def recognise(path: Path) -> Format:
    """Quick: it reads only the start of a file, or its list of contents."""
    with reading(path, "file"):
        if path.is_dir():
            return "idx"
        if path.exists() and not path.is_file():
            raise UserError("It is a device or a pipe, not a file.")
        with path.open("rb") as file:
            start = file.read(256)
        if not start:
            raise UserError("It is empty.")
        if start.startswith(b"PK\3\4"):
            return _archive_format(path)
        if is_packed := start.startswith(idx.GZIP):
            with gzip.open(path) as packed:
                start = packed.read(256)
        for pattern, reason in _REFUSALS:
            if re.match(pattern, start, re.DOTALL):
                raise UserError(reason)
        if is_packed and not start.startswith(idx.MAGIC):
            raise UserError("It is compressed, and not an IDX file. Unpack it first.")
        known = (name for pattern, name in _SIGNATURES if re.match(pattern, start, re.DOTALL))
        found = next(known, None)
        if found is None and path.suffix.lower() in _BINARY_SUFFIXES:
            # Only the message goes by the name: a table may have any other.
            is_text = start.isascii() and b"\0" not in start and start.count(b"\n") > 1
            if not is_text:
                raise UserError(f"It is damaged, or not really a {path.suffix.lower()} file.")
        return found or "table"


def _archive_format(path: Path) -> Format:
    with open_archive(path) as archive:
        names = archive.namelist()
    if document.INDEX in names:
        return "document"
    if "xl/workbook.xml" in names:
        return "workbook"
    if names and all(name.endswith(".npy") for name in names):
        return "npz"
    if any(name.endswith(".pkl") for name in names):
        raise UserError(f"{_PICKLE} From PyTorch, export ONNX.")
    raise UserError("It is an archive of other files. Unpack it, or save a sheet as .xlsx or CSV.")


def in_opening_order(paths: Iterable[Path]) -> list[Path]:
    """Data, then networks that may need it, then pictures. A set's IDX files count as one."""
    later = ("mat", "json", "onnx", "picture")
    distinct: dict[object, tuple[int, Path]] = {}
    for path in paths:
        kind = recognise(path)
        key = (path.parent, kind) if kind == "idx" and path.is_file() else path
        distinct.setdefault(key, (later.index(kind) if kind in later else -1, path))
    return [path for _, path in sorted(distinct.values())]
