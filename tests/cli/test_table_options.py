import json
from pathlib import Path

import pytest

from nnviz.cli import main

FLATS = "rent,area,floor,side\n" + "".join(
    f"{900 + n * 37 % 500},{n * 7 % 11}.5,{n % 4},{'NSW'[n % 3]}\n" for n in range(30)
)


@pytest.fixture(autouse=True)
def flats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flats.csv").write_text(FLATS, "utf-8")


def test_train_says_what_it_learns_and_evaluate_reads_the_same_way(capsys):
    Path("flats.csv").write_text(FLATS, "utf-16-be")
    reading = ["--data", "flats.csv", "--encoding", "utf-16-be"]
    assert main(["train", *reading, "--label", "side", "--epochs", "1", "--save", "a.nnviz"]) == 0
    assert "Learning 'side' as 3 classes, from 3 features." in capsys.readouterr().err
    assert main(["evaluate", "a.nnviz", *reading]) == 0
    assert capsys.readouterr().out.endswith(" / 30\n")


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("--label floor", {"classes": 4, "features": 3}),
        ("--label floor --task numbers", {"classes": 0}),
        ("--label 2 --task classification", {"classes": 11}),
        ("--label rent --features side,2", {"feature_names": ["side", "area"]}),
        ("--label side --features 1-2", {"feature_names": ["rent", "area"]}),
        ("--label 2 --header no", {"label": "column 2"}),
    ],
)
def test_options_overrule_the_file(capsys, options, facts):
    assert main(["data", "flats.csv", "--json", *options.split()]) == 0
    assert facts.items() <= json.loads(capsys.readouterr().out).items()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("flats.csv", "--label, by name or number. The likeliest: 'rent', 'side'"),
        ("flats.csv --label rent --features rent,area", "cannot be a feature too"),
        ("flats.csv --label side --task regression", "holds words"),
        ("flats.csv --sheet 2", "not a workbook"),
        ("flats.csv --as images", "not a label and the pixels"),
        ("flats.csv --encoding klingon", "not an encoding"),
        ("moons --features 1", "your own files"),
    ],
)
def test_questions_and_mistakes_get_one_line(capsys, arguments, words):
    assert main(["train", "--data", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
