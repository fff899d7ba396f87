"""Reads any file with the reader for its kind."""

from pathlib import Path
from typing import NamedTuple

from numpy import ndarray

from nnviz.data.arrays import data_in_mat, read_npz, table_of_images
from nnviz.data.images.from_table import images_in
from nnviz.data.images.idx_folder import read_idx_folder
from nnviz.data.images.image_set import ImageSet
from nnviz.data.mat_file import read_mat
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.reading import Progress, name_of, quietly, reading
from nnviz.data.tables.read import read_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.document import Document
from nnviz.files.formats.book_json import read_book_json
from nnviz.files.formats.ng_mat import network_in_mat
from nnviz.files.importing.recognise import recognise
from nnviz.files.model import Model


class Picture(NamedTuple):
    ink: ndarray


Opened = Document | Model | Table | ImageSet | Picture


def read_file(
    path: Path, progress: Progress = quietly, options: ImportOptions = AUTOMATIC
) -> Opened:
    """Touches no shared state, so a worker thread may call it. Bad input raises `UserError`."""
    kind = recognise(path)
    if options.sheet is not None and kind != "workbook":
        raise UserError(f"{name_of(path)} is not a workbook, so it has no sheets.")
    match kind:
        case "document":
            return document.load(path, progress)
        case "json":
            return read_book_json(path)
        case "onnx":
            from nnviz.files.formats.onnx_import import read_onnx

            return read_onnx(path)
        case "picture":
            from nnviz.data.images.pictures import read_ink

            return Picture(read_ink(path))
        case "idx":
            images = read_idx_folder(path, progress)
            return table_of_images(images) if options.form == "table" else images
        case "npz":
            return read_npz(path, progress, options.form)
        case "mat":
            arrays = read_mat(path)
            return network_in_mat(path, arrays) or data_in_mat(path, arrays, options.form)
        case "table" | "workbook":
            table = read_table(path, progress, options)
            with reading(path, "table"):
                return images_in(table, options) or table


def read_data_file(
    path: Path, progress: Progress = quietly, options: ImportOptions = AUTOMATIC
) -> Table | ImageSet:
    opened = read_file(path, progress, options)
    if not isinstance(opened, Table | ImageSet):
        what = "one picture" if isinstance(opened, Picture) else "a network"
        raise UserError(f"{name_of(path)} is {what}, not a table or a set of images.")
    return opened


def read_network_file(path: Path) -> Document | Model:
    opened = read_file(path) if recognise(path) in ("document", "json", "mat", "onnx") else None
    if not isinstance(opened, Document | Model):
        raise UserError(
            f"{name_of(path)} is not a network: a .nnviz document, the book's JSON, "
            "Ng's Thetas or ONNX."
        )
    return opened
