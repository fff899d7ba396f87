"""Writing a network for other programs, in the format that the file's extension names."""

from pathlib import Path

from nnviz.data.reading import name_of
from nnviz.errors import UserError
from nnviz.files.atomic import replacing
from nnviz.files.formats.book_json import book_json
from nnviz.files.model import Model

FORMATS = {".onnx": "ONNX", ".json": "The book's JSON"}


def export(path: Path, model: Model) -> None:
    """For a run, pass `Model.of(state)`."""
    contents = exported(path, model)
    with replacing(path) as file:
        file.write(contents)


def exported(path: Path, model: Model) -> bytes:
    """What `export` would write, or its refusal."""
    if path.suffix.lower() == ".json":
        return book_json(model)
    if path.suffix.lower() == ".onnx":
        from nnviz.files.formats.onnx_export import onnx_bytes

        return onnx_bytes(model)
    raise UserError(f"{name_of(path)} must end in .onnx, .json or .nnviz, to say which format.")
