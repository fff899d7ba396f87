"""A box that is typed into gives the keys back."""

import pytest
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from nnviz.analysis.selection import Edge
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Field

BIAS = Edge(1, 0, None)


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize(("key", "bias"), [("Return", 7), ("Enter", 7), ("Esc", -30)])
def test_a_weights_box_closes_and_the_inputs_can_be_flipped(launch, presenting, key, bias):
    user = launch("gates")
    user.press(*["F5"] * presenting)
    user.window.fit_scale()
    user.settle()
    view = user.find("network-view")
    user.double_click(view, view.place_of(BIAS))
    assert view.editor.hasFocus()
    user.press("7", key, "1")
    assert not view.editor.isVisible()
    assert (view.scene.value(BIAS), look.presenting) == (bias, presenting)
    assert user.find("gate-x1").isChecked()


def test_a_click_elsewhere_closes_a_weights_box_that_was_not_typed_in(launch):
    user = launch("gates")
    view = user.find("network-view")
    user.double_click(view, view.place_of(BIAS))
    user.click(user.find("regions"))
    assert not view.editor.isVisible()


@pytest.mark.parametrize("page", ["gates", "digits", "descent", "table"])
def test_no_box_keeps_the_keys_and_escape_takes_back_what_was_typed(launch, page):
    user = launch(page)
    user.page.change_view(user.page.spec.usable({"tabs": {"details": "inspect"}}))
    fields = [field for field in user.page.findChildren(Field) if field.isVisible()]
    assert fields
    for field in fields:
        for key, typed in [("Esc", "3"), ("Return", "")]:
            before = field.text()
            field.setFocus()
            QTest.keyClicks(field, typed)
            user.press(key)
            assert field.text() == before
            assert not isinstance(QApplication.focusWidget(), Field)
