"""Opens any path that a user hands over, going by what is in it and not by its name."""

import gzip
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from numpy import ndarray

from nnviz.data import idx
from nnviz.data.arrays import data_in_mat, read_npz, table_of_images
from nnviz.data.images.from_table import images_in
from nnviz.data.images.idx_folder import GZIP, read_idx_folder
from nnviz.data.images.image_set import ImageSet
from nnviz.data.mat_file import read_mat
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.reading import Progress, name_of, open_archive, quietly, reading
from nnviz.data.tables.read import read_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.book_json import read_book_json
from nnviz.files.document import Document
from nnviz.files.model import Model
from nnviz.files.ng_mat import network_in_mat

Format = Literal["document", "json", "onnx", "table", "idx", "npz", "mat", "picture"]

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


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    ink: ndarray


Opened = Document | Model | Table | ImageSet | Picture


def open_path(
    path: Path, progress: Progress = quietly, options: ImportOptions = AUTOMATIC
) -> Opened:
    """Touches no shared state, so a worker thread may call it. Bad input raises `UserError`."""
    match recognise(path):
        case "document":
            return document.load(path, progress)
        case "json":
            return read_book_json(path)
        case "onnx":
            from nnviz.files.onnx_import import read_onnx

            return read_onnx(path)
        case "picture":
            from nnviz.data.pictures import read_ink

            return Picture(name_of(path), read_ink(path))
        case "idx":
            images = read_idx_folder(path, progress)
            return table_of_images(images) if options.form == "table" else images
        case "npz":
            return read_npz(path, progress, options.form)
        case "mat":
            arrays = read_mat(path)
            return network_in_mat(path, arrays) or data_in_mat(path, arrays, options.form)
        case "table":
            table = read_table(path, progress, options)
            with reading(path, "table"):
                return images_in(table, options) or table


def in_opening_order(paths: Iterable[Path]) -> list[Path]:
    """Data, then networks that may need it, then pictures. A set's IDX files count as one."""
    later = ("mat", "json", "onnx", "picture")
    distinct: dict[object, tuple[int, Path]] = {}
    for path in paths:
        kind = recognise(path)
        key = (path.parent, kind) if kind == "idx" and path.is_file() else path
        distinct.setdefault(key, (later.index(kind) if kind in later else -1, path))
    return [path for _, path in sorted(distinct.values())]


def open_data(
    path: Path, progress: Progress = quietly, options: ImportOptions = AUTOMATIC
) -> Table | ImageSet:
    opened = open_path(path, progress, options)
    if not isinstance(opened, Table | ImageSet):
        what = "one picture" if isinstance(opened, Picture) else "a network"
        raise UserError(f"{name_of(path)} is {what}, not a table or a set of images.")
    if options.sheet is not None and not _is_workbook(path):
        raise UserError(f"{name_of(path)} is not a workbook, so it has no sheets.")
    return opened


def open_network(path: Path) -> Document | Model:
    opened = open_path(path) if recognise(path) in ("document", "json", "mat", "onnx") else None
    if not isinstance(opened, Document | Model):
        raise UserError(
            f"{name_of(path)} is not a network: a .nnviz document, the book's JSON, "
            "Ng's Thetas or ONNX."
        )
    return opened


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
        if is_packed := start.startswith(GZIP):
            with gzip.open(path) as packed:
                start = packed.read(256)
        for pattern, reason in _REFUSALS:
            if re.match(pattern, start, re.DOTALL):
                raise UserError(reason)
        if is_packed and not start.startswith(idx.MAGIC):
            raise UserError("It is compressed, and not an IDX file. Unpack it first.")
        known = (name for pattern, name in _SIGNATURES if re.match(pattern, start, re.DOTALL))
        found = next(known, None)
        if found is None and path.suffix.lower() in (
            document.SUFFIX,
            ".onnx",
            ".npz",
            ".mat",
            ".xlsx",
        ):
            # Only the message goes by the name: a table may have any other.
            is_text = start.isascii() and b"\0" not in start and start.count(b"\n") > 1
            if not is_text:
                raise UserError(f"It is damaged, or not really a {path.suffix.lower()} file.")
        return found or "table"


def _is_workbook(path: Path) -> bool:
    return recognise(path) == "table" and zipfile.is_zipfile(path)


def _archive_format(path: Path) -> Format:
    with open_archive(path) as archive:
        names = archive.namelist()
    if document.INDEX in names:
        return "document"
    if "xl/workbook.xml" in names:
        return "table"
    if names and all(name.endswith(".npy") for name in names):
        return "npz"
    if any(name.endswith(".pkl") for name in names):
        raise UserError(f"{_PICKLE} From PyTorch, export ONNX.")
    raise UserError("It is an archive of other files. Unpack it, or save a sheet as .xlsx or CSV.")
