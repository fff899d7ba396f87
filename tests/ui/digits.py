"""What the tests of the Digits page share."""

from functools import cache

from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.training.trainer import Trainer

SEVEN = [[0.25, 0.2], [0.75, 0.2], [0.45, 0.8]]
SMALL_SEVEN_IN_A_CORNER = [[0.05, 0.05], [0.35, 0.05], [0.17, 0.45]]


@cache
def trained():
    trainer = Trainer(State.begin(BOOK))
    trainer.advance(5000)
    return trainer.state()


def open_with(launch, state=None):
    user = launch("digits")
    user.page.session.restart("test", state or trained())
    user.settle()
    return user


def draw(user, stroke):
    pad = user.page.pad
    user.drag(pad, *map(pad.place_of, stroke))


def answer(user):
    return user.page.target("answer").accessibleDescription()
