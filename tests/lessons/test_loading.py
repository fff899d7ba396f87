import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.cli import main
from nnviz.errors import UserError
from nnviz.lessons.checks import parse_check
from nnviz.lessons.loading import built_in, find_lesson
from nnviz.lessons.text import pieces

COURSE = (
    "neuron gates xnor scaling forward features one-vs-all "
    "steepest valleys online digits no-hidden binary backprop"
)
LESSON = """id = "mine"
title = "Café"

[[steps]]
title = "One"
page = "gates"
text = "Look."

[[steps]]
title = "Two"
text = "Look again."
"""


def test_the_command_lists_the_course_in_order(capsys):
    assert main(["lessons"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == COURSE.split()


def test_the_decoders_bounds_are_those_of_the_algebra():
    words = " ".join(text for step in built_in()["binary"].steps for text in step.texts())
    for margin in (0.49, 0.48, 0.45, 0.40):
        assert f"{math.ceil(math.log(99) / margin * 100) / 100:.2f}" in words


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "a.toml").write_text(LESSON, "utf-8")
    (tmp_path / "b.toml").write_text(LESSON, "utf-8-sig", newline="\r\n")
    assert find_lesson(str(tmp_path / "a.toml")) == find_lesson(str(tmp_path / "b.toml"))


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("colour = 1", "step 2: Object contains unknown field `colour`"),
        ("setup = { gain = 0 }", "step 2, setup, gain: Expected"),
        ('goal = "Do it"', "step 2: `goal` .* go together"),
        ('choices = ["a", "b"]', "step 2: `answer` must be"),
        ('expect = ["__import__(1)"]', "step 2: .* is not a check"),
        ('then = "costs $5"', r"step 2: '\$5' is not closed"),
        (r'then = "$\sigma$"', "line 12.*Put LaTeX in"),
        ("then = ", "line 12"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, addition, message):
    path = tmp_path / "mine.toml"
    path.write_text(f"{LESSON}{addition}\n", "utf-8")
    with pytest.raises(UserError, match=f"^mine.toml.*{message}"):
        find_lesson(str(path))


@given(st.integers(0, len(LESSON)), st.binary(max_size=12))
def test_a_damaged_lesson_is_read_or_refused_in_words(tmp_path, place, damage):
    path, whole = tmp_path / "mine.toml", LESSON.encode()
    path.write_bytes(whole[:place] + damage + whole[place + 3 :])
    with contextlib.suppress(UserError):
        assert find_lesson(str(path)).steps[0].page == "gates"


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ("cost < 0.5", True),
        ("cost >= limit", False),
        ("truth == '01'", True),
        ("truth == 1", False),
        ("ended == true", True),
        ("unmeasured < 1", False),
        ("missing == 0", False),
    ],
)
def test_checks_compare_facts(check, holds):
    facts = {"cost": 0.2, "limit": 1, "truth": "01", "ended": True, "unmeasured": math.nan}
    assert parse_check(check).holds(facts) == holds


def test_words_follow_the_chosen_notation():
    words = r"So $[[\sigma|g]](z)$ is $$1$$"
    assert pieces(words, "ng") == [
        ("prose", "So "),
        ("inline", "g(z)"),
        ("prose", " is "),
        ("display", "1"),
    ]
    assert pieces(words, "nielsen")[1].text == r"\sigma(z)"
