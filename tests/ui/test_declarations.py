"""What `nnviz.pages` declares is what the real pages have."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import nnviz
from nnviz.pages import PAGES
from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.training.trainer import Trainer
from nnviz.ui.model.run_source import Report
from nnviz.ui.model.session import Session

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", PAGES)
def test_each_page_has_the_tabs_targets_and_facts_that_it_declares(launch, name):
    page = launch(name).page
    for panel, hint in get_type_hints(type(page.view().tabs)).items():
        assert set(get_args(get_args(hint)[0])) == set(page.panels[panel].tabs.buttons)
    assert [target for target in page.spec.target_ids if page.target(target) is None] == []
    page.playback.step_epoch()
    page.playback.settle()
    for fact, value in page.facts().items():
        kind = page.spec.facts[fact].kind
        assert isinstance(value, (int, float) if kind is float else kind), fact


def test_the_view_in_the_architecture_page_works(launch):
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    names, user = {}, launch("gates")
    exec(text.split("```python")[1].split("```")[0], names)
    view = names["Winner"](user.page.view_model)
    user.page.output.add_tab("winner", "Winner", "", view)
    user.page.output.show_tab("winner")
    user.settle()
    before = view.grab().toImage()
    user.press("1")
    assert view.grab().toImage() != before


def test_a_misspelt_setting_of_the_view_is_an_error(launch):
    with pytest.raises(AttributeError, match="coloring"):
        launch("gates").page.view_model.set(coloring="weight")


def test_a_lesson_is_checked_and_facts_are_computed_without_qt():
    lesson = ROOT / "resources" / "lessons" / "03-xnor.toml"
    program = f"""
import sys
from nnviz.analysis.scene import Example, Scene
from nnviz.cli import main
from nnviz.pages import spec_of
from nnviz.pages.network_page import Situation

main(["lessons", "--check", {str(lesson)!r}])
spec = spec_of("gates")
state = spec.first_state()
scene = Scene(state, Example.of(state.dataset.train, 0))
facts = spec.facts_of(Situation(scene, spec.view()))
print(facts["updates"], "PyQt6" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split()[-2:] == ["0", "False"], done.stderr


class Recording:
    """A run that happened somewhere else."""

    def __init__(self, states):
        self.states, self.at, self.playing = states, 0, False

    def start(self, state, updates, pace, finding):
        self.playing = updates > 0

    def report(self):
        self.at += self.playing
        state = self.states[self.at]
        return Report(state, (state,), has_ended=not self.playing or state is self.states[-1])

    def stop(self): ...

    def wait(self): ...


def test_a_run_can_come_from_outside(qtbot):
    trainer = Trainer(State.begin(BOOK))
    states = [trainer.state()]
    for _ in range(3):
        trainer.advance(4)
        states.append(trainer.state())
    session = Session(states[0], Recording(states))
    session.play()
    qtbot.waitUntil(lambda: not session.running)
    assert session.state is states[-1]
    session.rewind(states[1])
    assert (session.state, session.tip) == (states[1], states[-1])
    session.shut_down()


def test_no_two_public_classes_share_a_name():
    sources = (path.read_text("utf-8") for path in Path(nnviz.__file__).parent.rglob("*.py"))
    nodes = (node for source in sources for node in ast.parse(source).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, uses in names.items() if uses > 1 and name[0] != "_"] == []
