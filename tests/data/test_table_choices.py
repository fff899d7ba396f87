"""The label, the features and the cells of tables that could be taken in several ways."""

import csv
import random

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import ImportOptions, Unclear
from nnviz.data.prepare import prepare
from nnviz.data.tables.columns import Column
from nnviz.data.tables.label import guess_label
from nnviz.data.tables.leaks import find_leaks
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.importing.read import read_data_file
from tests.files.samples import cells_of

N = 120


def drawn(values, seed=0):
    return random.Random(seed).choices(list(values), k=N)


def measured(seed=0):
    return np.random.default_rng(seed).uniform(1, 90, N).round(2).tolist()


BIT, OTHER_BIT, THIRDS = drawn([0, 1], 1), drawn([0, 1], 2), drawn([0, 1, 2], 3)
WORDS, ANSWERS = drawn(["red", "green", "blue"], 4), drawn(["yes", "no"], 5)
A, B, C = measured(6), measured(7), measured(8)
TELLING = [a + 60 * third for a, third in zip(A, THIRDS, strict=True)]


@pytest.fixture
def read(tmp_path):
    def read(names, *columns, separator=",", encoding="utf-8", name="t.csv", **options):
        with (tmp_path / name).open("w", newline="", encoding=encoding) as file:
            rows = [names.split(), *zip(*columns, strict=False)]
            csv.writer(file, delimiter=separator).writerows(rows)
        return read_data_file(tmp_path / name, options=ImportOptions(**options))

    return read


def features(table, **options):
    return [column.name for column in plan_table(table, ImportOptions(**options)).features]


@pytest.mark.parametrize(
    ("names", "columns", "label"),
    [
        ("", [[8000 + n * 7654321 for n in range(N)], drawn("MB"), A, B], "column 2"),
        ("", [drawn(range(15)), A, BIT], "column 3"),
        ("", [A, drawn([4, 6, 8]), B, THIRDS], None),
        ("", [drawn("ep"), drawn("xbs", 1), WORDS], None),
        ("", [drawn("MFI"), A, drawn(range(1, 30))], None),
        ("Survived Age Fare", [BIT, A, B], "Survived"),
        ("species bill sex year", [WORDS, A, drawn("mf"), drawn([2007, 2008, 2009])], "species"),
        ("Age Class Miles satisfaction", [A, WORDS, B, ANSWERS], "satisfaction"),
        ("Age Class Miles happy", [A, WORDS, B, ANSWERS], None),
        ("gender age stroke", [drawn("mf"), A, BIT], "stroke"),
        ("hours left pay", [A, BIT, WORDS], None),
        ("hours pay", [A, WORDS], "pay"),
        ("age cp chol num", [A, drawn(range(4), 9), B, THIRDS], "num"),
        ("rooms house_value coast", [A, B, WORDS], None),
        ("bill smoker size", [A, ANSWERS, THIRDS], None),
        ("carat price x y z", [A, B, C, measured(1), measured(2)], None),
    ],
)
def test_the_label_is_taken_only_where_the_table_decides_it(read, names, columns, label):
    assert getattr(guess_label(read(names, *columns)), "name", None) == label


@pytest.mark.parametrize(
    ("name", "values", "is_regression"),
    [
        ("label", drawn(range(26)), False),
        ("target", drawn(range(25, 70)), True),
        ("price", drawn([100, 150, 200]), True),
    ],
)
def test_codes_are_classes_and_amounts_are_numbers(read, name, values, is_regression):
    assert plan_table(read(f"a {name}", A, values)).is_regression == is_regression


def one_hot(values):
    return [[int(value == level) for value in values] for level in sorted(set(values))]


@pytest.mark.parametrize(
    ("names", "columns", "kept"),
    [
        ("a other target", [A, ["xyz"[n] for n in THIRDS], THIRDS], ["a"]),
        ("a p q r target", [A, *one_hot(THIRDS), THIRDS], ["a"]),
        ("a p q target", [A, *one_hot(THIRDS)], ["a"]),
        ("a grade target", [TELLING, THIRDS, [min(n, 1) for n in THIRDS]], ["a"]),
        (
            "a euros target",
            [[b + a / 9 for a, b in zip(A, B, strict=True)], [b * 0.9 for b in B], B],
            ["a"],
        ),
        ("a grade target", [A, THIRDS, [min(n, 1) for n in THIRDS]], ["a", "grade"]),
        ("a b target", [A, B, [int(a > 40) for a in A]], ["a", "b"]),
        ("a nearly target", [A, [1 - BIT[0], *BIT[1:]], BIT], ["a", "nearly"]),
        ("a b target", [[1, 2, 3, 4] * 30, [5, 5, 6, 7] * 30, [0, 1, 1, 1] * 30], ["a", "b"]),
        ("a same target", [A[:12], BIT, BIT], ["a", "same"]),
        ("p q target", [[0, 0, 1, 1] * 30, [0, 1] * 60, [0, 1] * 60], ["p", "q"]),
        ("x b target", [range(N), B, range(1, 3 * N, 3)], ["x", "b"]),
    ],
)
def test_leaks_are_left_out_and_honest_features_kept(read, names, columns, kept):
    assert features(read(names, *columns)) == kept


@given(st.integers(0, 10**6), st.integers(4, 200), st.integers(2, 100), st.floats(0.02, 0.5))
def test_noise_never_leaks(seed, rows, values, share):
    rng = np.random.default_rng(seed)
    noise = [Column(str(n), rng.integers(values, size=rows).astype(float)) for n in range(8)]
    assert not find_leaks(Column("y", (rng.random(rows) < share) * 1.0), noise).certain


def test_one_hot_columns_at_the_end_are_one_label(read):
    data = prepare(read("a b is_p is_q is_r", A, B, *one_hot(THIRDS)), ImportOptions(held_out=0))[0]
    assert (data.column_names, data.class_names) == (("a", "b"), ("p", "q", "r"))
    assert data.train.labels.tolist() == THIRDS


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("hours", range(1, 25), False),
        ("NO", A, False),
        ("NO", drawn(range(150)), False),
        ("No", range(1, 25), True),
        ("flower", range(1, N), True),
        ("学号", range(2023001, 2023031), True),
        ("Jahr", range(1950, 2020), False),
        ("Matrikelnr.", range(9_000_000, 1_000_000, -79_190), True),
        ("rownames", range(5, 900, 9), True),
        ("Account_number", range(70_000, 900_000, 7919), True),
    ],
)
def test_ids_are_known_by_their_values_too(read, name, values, is_id):
    assert (name not in features(read(f"{name} b label", values, B, BIT))) == is_id


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["+", "-"], ("+", "-")),
        (["+", "-", "o"], ("+", "-", "o")),
        (["red", "-", "blue"], ("blue", "red")),
        (["EU", "NA", "APAC"], ("APAC", "EU", "NA")),
        (["M", "NA", "F"], ("F", "M")),
        (["YES", "NA", "NO"], ("NO", "YES")),
        (["Y", "Y", "y", "N", "N", "no"], ("N", "Y")),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa")),
        (["<=50K", ">50K"], ("<=50K", ">50K")),
        (["1", "2", "3+"], ("1", "2", "3+")),
    ],
)
def test_words_are_read_in_their_context(read, cells, levels):
    assert read("a b", A, cells * 40).columns[1].levels == levels


def test_na_is_a_gap_in_a_table_that_marks_its_gaps_so(read):
    assert read("a b", ["NA", *A], ["RL", "NA", "RM"] * 40).columns[1].levels == ("RL", "RM")


def test_a_marker_that_fills_whole_blocks_is_still_a_class(read):
    label = read("a label", [1.5, 2.5] * 15_000, ["-"] * 20_000 + ["+"] * 10_000).columns[1]
    assert (label.levels, label.missing) == (("+", "-"), 0)


def test_units_and_bounds_are_read_as_numbers_and_said(read):
    mixed = [f"{a} {('kg', 'lb')[n % 2]}" for n, a in enumerate(A)]
    lead = ["<0.5", ">100", "3.5-", *B[3:]]
    plan = plan_table(read("mass lead mixed label", [f"{a} kg" for a in A], lead, mixed, BIT))
    assert [c.values.tolist() for c in plan.features] == [A, [0.25, 100, -3.5, *B[3:]]]
    assert all(said in " ".join(plan.notes) for said in ("in kg", "'<0.5' as 0.25", "mixes units"))


@pytest.mark.parametrize(
    ("separator", "cells"),
    [(";", ["7.702", "1.250"]), ("\t", ["7.702", "950"]), (",", ["7,702", "950"])],
)
def test_a_mark_that_may_separate_thousands_is_asked_about(read, separator, cells):
    def table(**options):
        return read("a label", cells * 5, BIT, separator=separator, **options)

    with pytest.raises(Unclear, match=r"7702 or 7\.702.*--decimal"):
        plan_table(table())
    found = {mark: plan_table(table(decimal=mark)).features[0].values[0] for mark in ".,"}
    assert found.pop(cells[0][1]) == 7.702 and [*found.values()] == [7702]


@pytest.mark.parametrize("titles", [["Total", "Average"], ["Yhteensä", "Max:"], [""]])
def test_summaries_under_the_data_are_skipped(read, titles):
    columns = [[*values, round(sum(values), 2), 5] for values in (A, B)]
    assert read("name a price", [*WORDS, *titles], *columns).rows == N


def test_a_class_called_average_is_no_summary(read):
    assert read("label a b", ["good", "poor", "average"] * 40, A, B).rows == N


@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        ("cp1255", "גיל ציון", ("נכשל", "עבר")),
        ("big5", "價格 面積", ("不合格", "合格")),
        ("cp1252", "Länge Höhe", ("groß", "klein")),
        ("cp1251", "рост вес", ("да", "нет")),
    ],
)
def test_older_encodings_are_read(read, encoding, names, classes):
    data = prepare(read(f"{names} label", A, B, drawn(classes), encoding=encoding)).dataset
    assert (data.column_names, data.class_names) == (tuple(names.split()), classes)


def test_spectra_are_a_table_and_digits_are_images_whatever_their_names(read):
    waves = 0.5 + 0.4 * np.sin(np.arange(256)[:, None] / 9 + np.array(A))
    digits = Mnist().load().test.inputs[:N].T
    for names in ("", " ".join(f"nm{400 + n}" for n in range(256)) + " label"):
        assert isinstance(read(names, *waves, BIT), Table)
    assert read("", *waves, BIT, form="images", label="-1").shape == (16, 16)
    assert isinstance(
        read(" ".join(f"f{n}" for n in range(784)) + " label", *digits, BIT), ImageSet
    )
    assert isinstance(read("", BIT, *digits, form="table"), Table)
    with pytest.raises(Unclear, match="no label"):
        prepare(read("", *digits))


def test_emnist_is_turned_upright_and_its_letters_named(read):
    digits = Mnist().load().test.inputs[:9].reshape(9, 28, 28)
    stored = digits.transpose(0, 2, 1).reshape(9, -1).T
    images = read("", [1, 2, 26] * 3, *stored, name="emnist-letters-test.csv")
    assert np.array_equal(images.pixels, digits) and images.class_names == ("A", "B", "Z")


@pytest.mark.parametrize("form", ["npz", "mat 4"])
def test_a_files_own_validation_set_is_kept(tmp_path, form):
    x, y, arrays = np.column_stack([A, B]), np.array(BIT, float), {"extra": np.ones(2)}
    for part, rows in {"": slice(70), "val": slice(70, 100), "test": slice(100, N)}.items():
        arrays |= {f"X{part}": x[rows], f"y{part}": y[rows]}
    with (tmp_path / "set").open("wb") as file:
        np.savez(file, **arrays) if form == "npz" else savemat(file, arrays, format="4")
    data, notes = prepare(read_data_file(tmp_path / "set"))
    assert (len(data.train), len(data.test), notes) == (70, 20, ("Did not use 'extra'.",))
    assert np.array_equal(data.validation.inputs, x[70:100])


def test_a_workbook_is_read_as_it_looks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    for n in range(55):
        book.active.append([n, n / 3])
    sheet = book.active = book.create_sheet("Data")
    for row in [
        ["Harvest"],
        ["species", "a", "b"],
        *zip(["p"] * 10 + ["q"] * 10, [7.702, *A], ["1,5", "2,25"] * 10, strict=False),
    ]:
        sheet.append(row)
    for cells in ("A1:C1", "A3:A12", "A13:A22"):
        sheet.merge_cells(cells)
    book.save(path)
    table = read_data_file(path)
    assert [row[0] for row in cells_of(table)] == ["p"] * 10 + ["q"] * 10
    assert cells_of(table)[:1] == [["p", "7.702", "1.5"]]
    assert read_data_file(path, options=ImportOptions(sheet="1")).rows == 55
    for row in range(3, 23):
        sheet[f"C{row}"] = f"=B{row}*2"
    book.save(path)
    with pytest.raises(UserError, match="formulas in column C have never been calculated"):
        read_data_file(path)


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        ("red 2019 2020", True),
        ("kind 1990 2000 2010", True),
        ("kind 400 402 404 406 408", True),
        ("red 10 20 30", False),
        ("red 2019 4.5 2020", False),
    ],
)
def test_years_and_wavelengths_name_columns(read, first, is_header):
    table = read(first, WORDS, *map(measured, range(first.count(" "))))
    assert (table.has_header, table.rows) == (is_header, N + (not is_header))


def test_rows_that_all_rise_evenly_are_data(read):
    assert not read("", *(range(start, 40) for start in range(1, 7))).has_header


@pytest.mark.parametrize(
    ("cells", "gaps"),
    [([-999, -999, *A], 2), (["-9999.0", "$5", *A], 1), ([-999, -870, *A], 0), ([999, *A], 0)],
)
def test_a_code_far_below_the_numbers_is_a_gap(read, cells, gaps):
    plan = plan_table(read("a b c label", cells, B, C, BIT))
    assert plan.features[0].missing == gaps
    assert ("as a gap" in " ".join(plan.notes)) == bool(gaps)


def test_classes_that_the_rows_are_grouped_by_are_offered_first(read):
    with pytest.raises(Unclear, match="likeliest: 'wine', 'b'"):
        plan_table(read("wine a b", sorted(THIRDS), A, B))


@pytest.mark.parametrize(
    ("word", "kind"),
    [("k.A.", "number"), ("n. b.", "number"), ("unknown", "number"), ("more", "category")],
)
def test_no_answer_among_small_counts_is_a_gap(read, word, kind):
    column = read("children a b", [word] * 9 + THIRDS, A, B).columns[0]
    assert (column.kind, column.missing) == (kind, 9 * (kind == "number"))


@pytest.mark.parametrize(("first", "kind"), [(20240101, "date"), (20240131, "number")])
def test_dates_may_be_written_without_separators(read, first, kind):
    assert read("a when b", A, drawn(range(first, first + 28)), B).columns[1].kind == kind


@pytest.mark.parametrize(("gap_codes", "missing"), [(None, 1), (False, 0)])
def test_a_gap_code_can_be_kept_as_a_number(read, gap_codes, missing):
    assert read("a b", A, [-999, *B], gap_codes=gap_codes).columns[1].missing == missing
