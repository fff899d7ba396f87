import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.analysis.scene import Example
from nnviz.data.dataset import Dataset, Split
from nnviz.data.encoding import Feature
from nnviz.data.tables.dataset import input_names
from nnviz.parse_input import parse_number
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.pages.table.form import EDITOR_CHARACTERS, MOST_LINES, short_text
from nnviz.ui.pages.table.row import Row
from nnviz.ui.views.network.ends import value_place
from tests.ui.desk import birds, open_file, written


def test_changing_a_value_asks_what_if(launch, tmp_path):
    user = launch("table")
    open_file(user, birds(tmp_path))
    page = user.page
    page.session.set_pace(FLAT_OUT)
    page.session.step_epochs(40)
    user.settle()
    user.click("Columns")
    wing, _, coast = (line.editor for line in page.form.lines.values())
    said, was = user.find("answer").accessibleDescription, wing.text()
    usual, other, length = ("gull", "tern", "20,5") if float(was) > 30 else ("tern", "gull", "40,5")
    assert said() == f"{usual} ✓ right"

    user.type(wing, length)
    user.choose(coast, "north" if coast.currentText() != "north" else "west")
    assert (said(), page.aside.text().split(".  ")[1]) == (other, f"Without your changes: {usual}")
    view = user.view
    assert view["changes"] == {"<b>wing</b>": float(wing.text()), "coast": coast.currentText()}
    user.type(wing, "long")
    assert "must be a number" in page.notice.text()
    assert wing.text() == length.replace(",", ".")
    user.click("Put back")
    assert (said(), wing.text()) == (f"{usual} ✓ right", was)
    page.change_view(view | {"changes": view["changes"] | {"mass": "heavy", "beak": 1}})
    assert user.view == view
    user.click("Next example")
    assert user.view["changes"] == {}


def test_values_are_changed_on_the_picture_itself(launch, tmp_path):
    user = launch("table")
    open_file(user, birds(tmp_path))
    view, names = user.find("network-view"), user.state.dataset.column_names
    places = [value_place(rect) for rect in view.drawing.layout.columns[0].rects]
    user.click(view, places[0])
    user.type(view.editor, "12,5")
    raw = view.scene.example.raw
    other = next(at for at, name in enumerate(names) if name.startswith("coast") and not raw[at])
    user.click(view, places[other])
    assert user.view["changes"] == {"<b>wing</b>": 12.5, "coast": names[other].split(" = ")[1]}
    assert view.scene.example.raw[[0, other]].tolist() == [12.5, 1]


def test_long_numbers_fit_their_boxes_and_keep_their_values(launch, tmp_path):
    values = np.random.default_rng(0).normal(size=(20, 4)) * (1, 1e-3, 1e-7, 1e12)
    lines = [",".join(map(str, row)) + f",{'ab'[at % 2]}" for at, row in enumerate(values)]
    user = launch("table")
    open_file(user, written(tmp_path / "long.csv", "\n".join(["p,q,r,s,label", *lines])))
    user.click("Columns")
    for line in user.page.form.lines.values():
        field = line.editor
        assert field.cursorPositionAt(field.rect().topRight()) == len(field.text())
        field.setFocus()
        user.press("Return")
    assert user.view["changes"] == {}
    assert user.page.view_model.scene.example.raw.tolist() in values.tolist()


@given(st.floats(-1e100, 1e100).filter(lambda value: not 0 < abs(value) < 1e-300))
def test_a_short_number_reads_back_as_nearly_the_same(value):
    assert len(short_text(value)) <= EDITOR_CHARACTERS
    assert parse_number(short_text(value), "It") == pytest.approx(value, rel=0.05, abs=0)


def test_any_column_of_a_wide_table_can_be_found(launch, tmp_path):
    values = np.random.default_rng(0).normal(size=(12, 150)).round(2)
    lines = [",".join(f"gene {at}" for at in range(150)) + ",label"]
    lines += [",".join(map(str, row)) + f",{'ab'[at % 2]}" for at, row in enumerate(values)]
    user = launch("table")
    open_file(user, written(tmp_path / "genes.csv", "\n".join(lines)))
    form = user.page.form
    assert len(form.lines) == MOST_LINES
    user.type(form.search, "GENE 149")
    assert [line.editor.text() for line in form.lines.values()] == [str(values[0, 149])]
    user.page.playback.undo()
    assert (len(form.lines), form.search.isVisible()) == (3, False)


@given(st.lists(st.sampled_from([0, 2, 3, 5]), min_size=1, max_size=5), st.data())
def test_a_changed_value_reads_back_and_leaves_the_others(level_counts, draws):
    encoding = tuple(Feature(f"f{at}", tuple("abcde"[:n])) for at, n in enumerate(level_counts))
    split = Split(np.zeros((1, len(input_names(encoding)))), np.zeros(1))
    row, original = Row(Dataset("", split, encoding=encoding)), Example.of(split, 0)
    wanted = [draws.draw(st.integers(0, (count or 9) - 1)) for count in level_counts]
    for at, value in enumerate(wanted):
        row.change(at, value, original)
    changed = row.applied_to(original)
    assert [row.value(changed.raw, at) for at in range(len(wanted))] == wanted
    assert (changed.label is None) == any(wanted)
