import threading

import numpy as np
import openpyxl

from nnviz.files.importing.table_choice import tried
from tests.ui.desk import answer, begin_opening, birds, dialog, written


def tick(user, preview, at):
    grid = preview.grid
    user.click(grid.viewport(), grid.visualRect(preview.model.index(0, at)).center())


def read_again(user, field, title):
    user.choose(dialog().reading.menus[field], title)
    user.settle()
    return dialog()


def test_the_preview_chooses_what_is_learned(launch, tmp_path):
    user = launch("gates")
    preview = begin_opening(user, birds(tmp_path))
    assert preview.status.text() == "60 rows  ·  3 features  →  2 classes"
    assert "Left out 'id'" in preview.notes.toPlainText()
    assert not preview.question.isVisible()
    assert not any(menu.isVisible() for menu in preview.reading.menus.values())
    user.click(user.button("Numbers", preview))
    user.settle()
    assert "holds words" in preview.status.text()
    assert not preview.yes.isEnabled()

    user.choose(preview.label, "mass")
    user.choose(preview.held_out, "none")
    user.click(user.button("Numbers", preview))
    tick(user, preview, 1)
    answer(user)
    data = user.state.dataset
    assert [feature.name for feature in data.encoding] == ["coast", "species"]
    assert (data.label_name, data.is_regression, len(data.train)) == ("mass", True, 60)
    assert user.page.playback.undo_stack.labels() == ("", "")
    assert user.find("answer").accessibleDescription().endswith(f"{data.train.labels[0]:.0f}")


def test_a_tick_before_the_trial_arrives_goes_with_the_new_label(launch, tmp_path, monkeypatch):
    rows = [f"{n * 7 % 11}.5,{n * 3 % 7}.5,{n % 3},{'xyz'[n % 3]},{n % 2}" for n in range(60)]
    user = launch("gates")
    path = written(tmp_path / "t.csv", "\n".join(["a,b,code,name,label", *rows]))
    preview, release = begin_opening(user, path), threading.Event()
    monkeypatch.setattr("nnviz.ui.documents.preview.tried", lambda c: release.wait() and tried(c))
    try:
        user.choose(preview.label, "name")
        tick(user, preview, 0)
        preview.yes.click()
        user.window.documents.settle()
    finally:
        release.set()
    assert [feature.name for feature in user.state.dataset.encoding] == ["b", "label"]


def test_an_unclear_label_is_a_question_with_candidates(launch, tmp_path):
    rows = [f"{900 + n * 37 % 500},{n * 7 % 11}.5,{'NSW'[n % 3]}" for n in range(30)]
    user = launch("gates")
    preview = begin_opening(user, written(tmp_path / "t.csv", "\n".join(["rent,area,side", *rows])))
    assert preview.question.isVisible()
    assert [button.text() for button in preview.candidates.buttons.values()] == ["rent", "side"]
    user.click(user.button("side", preview))
    assert preview.label.currentText() == "side"
    answer(user)
    assert user.state.dataset.class_names == ("N", "S", "W")


def test_the_decimal_mark_is_asked_for_and_the_encoding_overruled(launch, tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("длина;b;label\n7.702;1;0\n1.267;2;1\n2.100;4;0\n".encode("cp1251"))
    user = launch("gates")
    preview = begin_opening(user, path)
    assert "could mean" in preview.status.text() and not preview.yes.isEnabled()
    read_again(user, "decimal", "comma (1,5)")
    assert "not utf-8" in read_again(user, "encoding", "Unicode (UTF-8)").status.text()
    read_again(user, "encoding", "Greek")
    answer(user)
    data = user.state.dataset
    assert data.column_names[0] == "длина".encode("cp1251").decode("cp1253")
    assert data.train.inputs[:, 0].tolist() == [7702, 1267, 2100]


def test_another_sheet_can_be_chosen(launch, tmp_path):
    book = openpyxl.Workbook()
    for sheet, count in ((book.active, 12), (book.create_sheet("Spring"), 15)):
        for row in [["a", "label"], *([n / 4, n % 2] for n in range(count))]:
            sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    user = launch("gates")
    assert begin_opening(user, tmp_path / "t.xlsx").status.text().startswith("12 rows")
    read_again(user, "sheet", "Spring")
    answer(user)
    assert len(user.state.dataset.train) == 15


def test_a_table_can_be_read_as_images(launch, tmp_path):
    rows = np.column_stack([np.random.default_rng(0).normal(size=(30, 36)), np.arange(30) % 3])
    names = ",".join([*(f"v{n}" for n in range(36)), "label"])
    np.savetxt(tmp_path / "t.csv", rows, "%g", ",", header=names, comments="")
    user = launch("gates")
    begin_opening(user, tmp_path / "t.csv")
    read_again(user, "form", "images")
    assert (user.page.name, user.state.dataset.transform.image_shape) == ("digits", (6, 6))
