import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnviz.data.options import ImportOptions
from nnviz.data.tables import parse_cells
from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.read import read_table
from nnviz.errors import Cancelled, UserError
from nnviz.training.suggest import suggest
from nnviz.training.trainer import train
from tests.files.samples import cells_of

HEADER = ["id", "weight", "width", "farm", "fruit"]
ROWS = [
    [n + 1, 100.5 + 40 * (n % 3) + n, 0.25 * (n % 7), ("north", "south")[n % 2], fruit]
    for n, fruit in enumerate(["apple", "lemon", "pêche"] * 20)
]


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


CLEAN = as_text([HEADER, *ROWS])


@pytest.fixture
def read(tmp_path):
    def read(contents, *progress):
        path = tmp_path / "table.csv"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return read_table(path, *progress)

    return read


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Harvest")
    for row in [["Harvest of this year"], [], HEADER, *ROWS]:
        sheet.append([None, *row])
    book.save(file)
    return file.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
    "quoted decimal commas": as_text(
        [[str(c).replace(".", ",") for c in r] for r in [HEADER, *ROWS]]
    ),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "aligned": CLEAN.replace(",", "   "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "quoted": as_text([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "title": f"Harvest, by farm\n\n{CLEAN}",
    "padded title": f"Harvest,,,,\n,,,,\n{CLEAN},,,,\n",
    "group names": f"key,size,size,origin,origin\n{CLEAN}",
    "units": CLEAN.replace("fruit\n", "fruit\n,g,cm,,\n"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "unnamed index": CLEAN.removeprefix("id"),
    "totals": f"{CLEAN}Total,9000,40,,\n",
    "joined files": CLEAN.replace("\n31,", f"\n{','.join(HEADER)}\n31,"),
    "another case": CLEAN.replace("lemon", " Lemon. ", 1),
    "workbook": workbook(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(read, way):
    plan = plan_table(read(SAVED_AS[way]))
    data = build_dataset(plan, held_out=0)
    assert data.column_names == ("weight", "width", "farm = south")
    assert data.train.inputs.tolist() == [[row[1], row[2], row[3] == "south"] for row in ROWS]
    assert [data.class_names[label] for label in data.train.labels] == [row[4] for row in ROWS]


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        (as_text(row[1:] for row in ROWS), False, 60),
        ("0,0,0\n0,1,1\n1,0,1\n1,1,0\n", False, 4),
        ("0,1,2\n0.5,1.5,1\n0.2,1.1,0\n", True, 2),
        ("sky,play\n" + "sun,yes\nrain,no\n" * 4, True, 8),
        ("sun,yes\nrain,no\n" * 4, False, 8),
        ("1.5,oops,0\n" + "1.5,2.5,1\n" * 9, False, 10),
        ('1.5  8\t"a b"\n2.5  4\t"c d"\n', False, 2),
        ("# a b c\n1.5 2 0\n2.5 1 1\n3.5 1 1\n", True, 3),
    ],
)
def test_the_first_row_is_a_header_only_when_it_is_one(read, text, header, rows):
    table = read(text)
    assert (table.has_header, table.rows) == (header, rows)


@pytest.mark.parametrize(
    ("names", "columns", "label"),
    [
        (["species", "a", "farm"], [4, 1, 3], "species"),
        (["x", "y", "colour"], [1, 2, 4], "colour"),
        (["area", "rent"], [2, 1], "rent"),
        (None, [4, 2, 1], "column 1"),
        (["fruit", "farm", "weight"], [4, 3, 1], None),
    ],
)
def test_the_label_is_guessed_only_when_it_is_clear(read, names, columns, label):
    table = read(as_text([names or [], *([row[at] for at in columns] for row in ROWS)]))
    assert getattr(guess_label(table), "name", None) == label
    if label is None:
        with pytest.raises(UserError, match="--label"):
            plan_table(table)


def test_ids_free_text_dates_and_constants_are_left_out_and_named(read):
    rows = [[f"note {n}", f"2020-01-{n % 9 + 1:02}", 7, *row] for n, row in enumerate(ROWS)]
    notes = plan_table(read(as_text([["note", "day", "k", *HEADER], *rows]))).notes
    assert notes == (
        "Left out 'note': it is free text.",
        "Left out 'day': it holds dates or times.",
        "Left out 'k': it is the same in every row.",
        "Left out 'id': it identifies rows.",
    )


def test_label_and_features_can_be_chosen_again(read):
    table = read(CLEAN)
    data = build_dataset(plan_table(table, ImportOptions(label="Weight", features=("id", "fruit"))))
    assert data.is_regression
    assert data.column_names == ("id", "fruit = apple", "fruit = lemon", "fruit = pêche")
    assert cells_of(table)[:1] == [["1", "100.5", "0", "north", "apple"]]


def test_gaps_and_scaling_come_from_the_training_rows_alone(read):
    rows = [[row[0], "NA" if row[0] % 5 == 0 else row[1], *row[2:]] for row in ROWS]
    plan = plan_table(
        read(as_text([HEADER, *rows])), ImportOptions(features=("id", "weight", "width"))
    )
    data = build_dataset(plan)
    assert (len(data.train), np.bincount(data.test.labels).tolist()) == (48, [4, 4, 4])
    ids, weights, _ = data.train.inputs.T
    assert set(weights[ids % 5 == 0]) == {np.median(weights[ids % 5 != 0])}
    scaled = data.transform.apply(data.train.inputs)
    assert np.allclose(scaled.mean(axis=0), 0) and np.allclose(scaled.std(axis=0), 1)
    assert "Filled 12 missing cells of 'weight'" in plan.notes[-1]
    assert np.array_equal(build_dataset(plan).test.inputs, data.test.inputs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "empty"),
        ("a,b,c\n", "no rows"),
        ("one\ntwo\nthree\n", "not a table"),
        (CLEAN + "1,2,3,north,apple,extra\n", "Line 62 has 6 cells"),
        ('a,b\n"1,234",x\n950,y\n12,x\n', "could mean 1234 or 1.234"),
        (CLEAN.replace("\n31,", '\n31,"'), "quotation mark in line 32"),
        ("a,label\n1,x\n2,x\n3,x\n", "same in every row"),
    ],
)
def test_a_bad_table_is_refused_by_its_cause(read, text, cause):
    with pytest.raises(UserError, match=cause):
        plan_table(read(text))


def test_reading_reports_progress_and_can_be_cancelled(read):
    text, seen = "a,b\n" + "1.5,x\n2.5,y\n" * 20_000, []
    read(text, seen.append)
    assert len(seen) > 2 and seen == sorted(seen) and 0 <= seen[0] < seen[-1] <= 1

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(text, cancel)


def test_words_far_down_a_column_of_numbers_make_it_a_category(read):
    table = read("a,b\n" + "1,5\n2,6\n" * 6000 + "3,many\n" * 9000)
    assert table.columns[1].levels == ("5", "6", "many")
    assert np.bincount(table.columns[1].values.astype(int)).tolist() == [6000, 6000, 9000]


@settings(max_examples=60)
@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", "'."]))
def test_numbers_are_read_in_any_national_style(cents, style):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", style))
    assert (
        parse_cells.parse(text, style[1]) == parse_cells.parse(f"{text} €", style[1]) == cents / 100
    )


def test_suggested_settings_learn_classes_and_numbers(read):
    points = np.random.default_rng(0).uniform(1000, 3000, (300, 2))
    radius = np.hypot(*(points - 2000).T)
    for label, check in [
        (radius > 750, lambda s: s > 0.9),
        (radius, lambda s: s < radius.std() / 4),
    ]:
        data = build_dataset(plan_table(read(as_text(np.column_stack([points, label]).tolist()))))
        assert data.train.inputs.min() > 1000
        assert check(train(suggest(data), data).score)


@pytest.mark.parametrize("units", [["-", "$"], ["(m²)", "(EUR)"], ["[m2]", "kr"]])
def test_a_row_of_units_is_not_taken_for_the_names(read, units):
    table = read(as_text([["area", "price"], units, *([n, 3 * n + n % 7] for n in range(20, 60))]))
    assert [column.name for column in table.columns] == ["area", "price"]
