"""The two ends of the picture: the inputs' names, and the outputs' names, bars and answer."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import level
from nnviz.ui.views.examples.answer import answer_text, verdict
from nnviz.ui.views.network.layout import CAPTION_HEIGHT, NetworkLayout
from nnviz.ui.views.network.transition import Transition

NAME_SIZE = 15
MOST_ON_TWO_LINES = 12  # inputs
VALUE_WIDTH = 76  # of an input's own value
BAR, FIGURE = 104, 54
InputValues = Callable[[Scene, Sequence[int]], Sequence[Span]]  # for these inputs


def margins(scene: Scene, width: float, has_values: bool, has_bars: bool) -> tuple[float, float]:
    """The room that each end needs, in a picture of this width."""
    data, left, right = scene.dataset, 0.0, 0.0
    if not scene.image_shape:
        names = data.transform.terms or data.column_names
        left = _widest(names) if names[:1] != ("x1",) else 44 if len(names) > 2 else 26
        if left > 150 and scene.sizes[0] <= MOST_ON_TWO_LINES:
            left = max(left * 0.56, 150)
        left = min(max(left, 26), width * 0.24) + 14 + VALUE_WIDTH * has_values
    if _has_output_names(scene, has_bars) and not _names_fit_inside(scene):
        right = min(_widest(data.class_names), width * 0.22) + 10 + 14 * has_bars
    if has_bars and not data.is_regression:
        bar = min(BAR, width * 0.14) + FIGURE + 12
        right = max(right, bar) if names_go_above_bars(scene, has_bars) else right + bar
    return left, max(right, 110 * has_bars) + 6


def names_go_above_bars(scene: Scene, has_bars: bool) -> bool:
    return has_bars and scene.sizes[-1] <= 10 and _widest(scene.dataset.class_names) > 70


@lru_cache(maxsize=8)
def _widest(names: tuple[str, ...]) -> float:
    longest = sorted(names, key=len)[-20:]
    return max((paint.text_width(name[:99], NAME_SIZE, True) for name in longest), default=0)


def _has_output_names(scene: Scene, has_bars: bool) -> bool:
    return scene.network.output_size > 1 or (has_bars and not scene.dataset.is_regression)


def _names_fit_inside(scene: Scene) -> bool:
    return bool(scene.image_shape) and scene.sizes[-1] > 1 and _are_short(scene.dataset.class_names)


@lru_cache(maxsize=8)
def _are_short(names: tuple[str, ...]) -> bool:
    return max(map(len, names), default=9) <= 2


def name_inside(scene: Scene, unit: int) -> str:
    """What an output neuron has written in it, if anything."""
    return scene.dataset.class_names[unit] if _names_fit_inside(scene) else ""


def headline(scene: Scene, width: float) -> list[Span]:
    if scene.answer_is_hidden:
        return [Span("" if scene.example_is_blank else "It says ?", "muted", True)]
    is_guess = not (scene.state.updates or scene.state.given or scene.state.edited)
    verb, judged = "It guesses " if is_guess else "It says ", verdict(scene)
    if _is_wrong(scene) and paint.text_width(judged.text, 22, True) > 170:
        judged = judged._replace(text="✗ wrong")  # the right one is marked among the outputs
    answer = Span(paint.elided(answer_text(scene), max(width - 520, 150), 22, True), "text", True)
    return [Span(verb, "muted"), answer, judged._replace(text=f"  {judged.text}")]


def _is_wrong(scene: Scene) -> bool:
    return verdict(scene).ink == "bad"


def draw_inputs(
    painter: QPainter, layout: NetworkLayout, scene: Scene, values: InputValues | None
) -> None:
    column = layout.columns[0]
    written = values(scene, column.units) if values else [None] * len(column.units)
    pitch = column.rects[1].y() - column.rects[0].y() if len(column.rects) > 1 else 99
    for unit, rect, value in zip(column.units, column.rects, written, strict=True):
        room = QRectF(0, rect.center().y() - 11, rect.left() - 8, 22)
        if value:
            box = value_place(rect)
            paint.box(painter, box, "sunken", radius=5)
            paint.spans(painter, paint.grown(box, -2), [value], NAME_SIZE, "centre")
            room.setRight(box.left() - 6)
        _draw_name(
            painter, room, notation.input_name(scene.dataset, unit), rect.width() > 55, pitch
        )


def value_place(neuron: QRectF) -> QRectF:
    height = min(neuron.height() + 1, 26)
    return QRectF(
        neuron.left() - VALUE_WIDTH - 2, neuron.center().y() - height / 2, VALUE_WIDTH - 4, height
    )


def _draw_name(painter: QPainter, room: QRectF, name: str, is_large: bool, pitch: float) -> None:
    """On two lines, if that spares cutting it. Its end stays, since that tells names apart."""
    name, width = name[:200], room.width()
    if is_large and paint.text_width(name, 20) <= width:
        paint.text(painter, room, name, 20, align="right")
    elif paint.text_width(name, NAME_SIZE) <= width or pitch < 36:
        paint.text(
            painter,
            room,
            paint.elided(name, width, NAME_SIZE, middle=True),
            NAME_SIZE,
            align="right",
        )
    else:
        breaks = [at + 1 for at, letter in enumerate(name) if letter in " _-./"] or [len(name) // 2]
        cut = min(breaks, key=lambda at: abs(2 * at - len(name)))
        for part, shift in ((name[:cut].strip(), -8), (name[cut:], 8)):
            paint.text(
                painter,
                room.translated(0, shift),
                paint.elided(part, width, middle=True),
                align="right",
            )


def draw_outputs(painter: QPainter, layout: NetworkLayout, transition: Transition) -> None:
    plan, column = layout.plan, layout.columns[-1]
    scene, last = transition.scene_at(column.layer), column.layer
    if plan.has_bars:
        line, left = headline(scene, plan.width), column.rects[0].left()
        left = max(min(left, plan.width - paint.spans_width(line, 22)), 0)
        paint.spans(painter, QRectF(left, 0, plan.width - left, CAPTION_HEIGHT - 2), line, 22)
    if not _has_output_names(scene, plan.has_bars):
        return
    is_single, tracks = scene.sizes[-1] == 1, _tracks(layout)
    for unit, rect, track in zip(column.units, column.rects, tracks, strict=True):
        if not _names_fit_inside(scene):
            wins = (is_single or unit == scene.answer) and not scene.answer_is_hidden
            room = QRectF(rect.right() + 8 + 3 * plan.has_portraits, rect.center().y() - 10, 0, 20)
            name = scene.dataset.class_names[unit + is_single][:200]
            is_missed = (
                plan.has_bars and unit + is_single == scene.example.label and _is_wrong(scene)
            )
            name, ink = (f"✓ {name}", "good") if is_missed else (name, "text" if wins else "muted")
            room.translate(0, -11 * plan.names_above_bars)
            end = plan.width if plan.names_above_bars else track.left()
            name = paint.elided(name, end - room.left() - 2, NAME_SIZE, wins, middle=True)
            paint.text(painter, room, name, NAME_SIZE, ink, "left", wins)
        if plan.has_bars:
            paint.box(painter, track, "sunken", radius=4)
        if plan.has_bars and not scene.answer_is_hidden:
            wins = is_single or unit == scene.answer
            figure = level(scene.a(last)[unit], scene.network.output_activation)
            place = QRectF(track.right(), track.top() - 4, FIGURE + 2, 20)
            paint.text(
                painter, place, figure, 16 + wins, "text" if wins else "muted", "right", wins
            )


def draw_bars(painter: QPainter, layout: NetworkLayout, transition: Transition) -> None:
    column = layout.columns[-1]
    scene, last = transition.scene_at(column.layer), column.layer
    if layout.plan.has_bars and not (scene.answer_is_hidden or scene.dataset.is_regression):
        outputs = transition.mix(last, lambda one: one.a(last))[column.rows]
        lengths = np.interp(outputs, scene.activation_range(last), (0, 1)).tolist()
        for track, length in zip(_tracks(layout), lengths, strict=True):
            if length > 0.005:
                bar = track.adjusted(0, 0, track.width() * (length - 1), 0)
                paint.box(painter, bar, "active", radius=4)


@lru_cache(maxsize=4)
def _tracks(layout: NetworkLayout) -> list[QRectF]:
    plan = layout.plan
    bar = min(BAR, plan.width * 0.14) * plan.has_bars
    left = plan.width - (FIGURE + bar + 6) * plan.has_bars
    drop = 11 * plan.names_above_bars
    if plan.names_above_bars:
        left = layout.columns[-1].rects[0].right() + 8
        bar = plan.width - left - FIGURE - 6
    return [
        QRectF(left, rect.center().y() - 6 + drop, bar, 12) for rect in layout.columns[-1].rects
    ]
