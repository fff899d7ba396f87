import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_listed_for_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    folders = {file.parent.relative_to(ROOT) for file in (ROOT / "nnviz").rglob("*.py")}
    found = {".".join(folder.parts) for folder in folders} | {"nnviz.resources"}
    assert set(project["tool"]["setuptools"]["packages"]) == found
