"""What the page says: the arithmetic of the coming step, and how the run is turning out."""

import re

import numpy as np
from numpy import ndarray

from nnviz.descent import measurements as measured
from nnviz.descent.landscapes import EXAMPLES, Landscape
from nnviz.descent.run import MOST_STEPS, Descent, Racer
from nnviz.descent.settings import Settings
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import number
from nnviz.ui.pages.descent.base_views import racer_ink
from nnviz.ui.theme import look

GAP = Span("     ")  # between the clauses of a line
HINTS = {
    "ball": "Click the landscape to choose a start, then press Space to roll the ball.",
    "circle": "Drag Δv round the circle. Which way lowers the cost most?",
    "batches": "All three see the same examples in the same order. Space starts the race.",
    "optimisers": "Three rules, with the same start and learning rate. Space starts the race.",
}


def signed(value: float) -> str:
    return f"{'+' * bool(value > 0)}{number(value)}"


def vector(values: ndarray, factor: bool = False) -> str:
    """One number stands alone, unless it is a negative factor."""
    text = ", ".join(map(number, values.tolist()))
    return f"({text})" if len(values) > 1 or (factor and values[0] < 0) else text


def variable_names(settings: Settings) -> tuple[str, ...]:
    if settings.landscape == "neuron":
        return ("Θ₁", "Θ₀") if notation.is_ng() else ("w", "b")
    return ("v",) if settings.surface.variables == 1 else ("v₁", "v₂")


def axis_titles(settings: Settings) -> tuple[str, str]:
    names = variable_names(settings)
    if settings.landscape == "neuron":
        return f"Weight {names[0]}", f"Bias {names[1]}"
    return names[0], names[1] if len(names) > 1 else f"Cost {notation.cost()}"


def slope_name(surface: Landscape) -> str:
    return f"{notation.cost()}′" if surface.variables == 1 else f"∇{notation.cost()}"


def minimum_name(surface: Landscape, rank: int) -> str:
    return "minimum" if len(surface.minima) == 1 else f"{measured.minimum_kind(rank)} minimum"


def arithmetic(descent: Descent, concealed: bool) -> list[Span]:
    def answer(text: str, ink: str = "text") -> Span:
        return Span("?" if concealed else text, ink, True)

    settings, ball, cost = descent.settings, descent.ball, notation.cost()
    if settings.mode == "circle":
        change, length = measured.coming_change(descent), number(descent.gradient_length)
        return [
            Span(f"∇{cost}·Δv", "gradient"),
            Span(f" = ε‖∇{cost}‖ cos θ = {number(settings.length)} × "),
            Span(length, "gradient"),
            Span(f" × cos {settings.angle:g}° = "),
            answer(signed(round(float(change.estimated), 12)), "gradient"),
            GAP,
            Span(f"True Δ{cost}", "ball"),
            Span(f" = {cost}(v + Δv) − {cost}(v) = "),
            answer(signed(float(change.true)), "ball"),
        ]
    if settings.mode == "batches":
        line = [Span(f"Updates from {descent.steps:,} examples", "muted")]
        for index, racer in enumerate(descent.racers):
            division = Span(f"{descent.steps:,} ÷ {racer.batch} → ", racer_ink(index))
            line += [GAP, division, answer(f"{racer.updates:,}", racer_ink(index))]
        return line
    if descent.has_ended and len(descent.racers) == 1:
        return [
            Span("At the end", "muted"),
            GAP,
            Span(f"v = {vector(ball.position)}", "ball"),
            GAP,
            Span(f"{slope_name(descent.surface)} = ", "gradient"),
            Span(vector(descent.gradient), "gradient", True),
            GAP,
            Span(f"{cost} = "),
            answer(number(ball.cost)),
        ]
    if settings.mode == "optimisers":
        line = [Span("Step lengths ‖Δv‖", "muted")]
        for at, (racer, later) in enumerate(zip(descent.racers, descent.next.racers, strict=True)):
            stride = float(np.linalg.norm(later.position - racer.position))
            line += [
                GAP,
                Span(f"{racer.title} ", racer_ink(at)),
                answer(number(stride), racer_ink(at)),
            ]
        return line
    symbols, size, direction = _rule_terms(descent)
    slope, before = slope_name(descent.surface), f" − {symbols}"
    terms = [
        Span(part, "gradient" if part == slope else "text")
        for part in re.split(f"({slope})", before)
    ]
    return [
        Span(f"Step {descent.steps + 1}", "muted"),
        GAP,
        Span("v", "ball"),
        *terms,
        Span(" = "),
        Span(vector(ball.position), "ball"),
        Span(f" − {number(size)} × "),
        Span(
            vector(direction, factor=True), "gradient" if settings.rule == "sgd" else "text", True
        ),
        Span(" = "),
        answer(vector(descent.next.ball.position)),
    ]


def _rule_terms(descent: Descent) -> tuple[str, float, ndarray]:
    """Every rule subtracts a size times a direction: their symbols, and their values."""
    settings, slope, rate = descent.settings, slope_name(descent.surface), notation.rate()
    size = settings.length if settings.has_fixed_length else settings.rate
    symbols = {
        "sgd": f"{rate}{slope}",
        "fixed": f"ε sign({slope})" if descent.surface.variables == 1 else f"ε{slope}/‖{slope}‖",
        "momentum": f"{rate}({descent.ball.optimizer.momentum:g}u + {slope})",
        "adam": f"{rate} mean({slope})/rms({slope})",
    }
    return symbols[settings.rule], size, -measured.coming_change(descent).steps / size


def standing(racer: Racer, to_go: float) -> str:
    updates = f"{racer.updates:,} update{'s' * (racer.updates != 1)}"
    endings = {"settled": "settled", "diverged": "diverged", "still": "stopped"}
    if racer.ending:
        return f"{endings.get(racer.ending, 'stuck')} after {updates}"
    return f"{updates}, {number(to_go, 2)} away"


def outcome(descent: Descent) -> tuple[str, str]:
    """A sentence for the notice line, and its kind."""
    settings = descent.settings
    if len(descent.racers) > 1:
        return _race_outcome(descent)
    if verdict := _ball_outcome(descent):
        return verdict
    if settings.mode == "circle" and not descent.gradient.any():
        return f"Here ∇{notation.cost()} = 0, so the estimate is 0 in every direction.", "title"
    if settings.mode == "circle" and settings.angle == 180:
        best = measured.best_angle(descent)
        advice = "too." if best == 180 else "instead, and nearer for a smaller ε."
        truly = f"the true change is lowest at {best:g}° {advice}"
        return f"The estimate is lowest here; {truly}", "title"
    if settings.mode == "ball" and descent.steps:
        change = descent.ball.cost - descent.ball.costs[-2]
        verb = "raised" if change > 0 else "lowered"
        return f"The last step {verb} the cost by {number(abs(change))}.", "muted"
    return _hint(settings), "muted"


def _hint(settings: Settings) -> str:
    return "" if look.presenting else HINTS[settings.mode]


def _ball_outcome(descent: Descent) -> tuple[str, str] | None:
    ball, surface, settings = descent.ball, descent.surface, descent.settings
    rank, rate = measured.minimum_reached(descent), f"{notation.rate()} = {number(settings.rate)}"
    where = f"{'a' if rank > 1 else 'the'} {minimum_name(surface, rank)}"
    after = f"after {descent.steps:,} step{'s' * (descent.steps != 1)}"
    if ball.ending == "diverged":
        far = f"far off the map at a cost of {number(ball.cost)}"
        if settings.has_fixed_length:
            return f"Diverged {after}, {far}: steps at this angle lead away.", "error"
        return f"Diverged {after}, {far}: {rate} is too large.", "error"
    if ball.ending == "still":
        return f"It stays put: {slope_name(surface)} = 0 here, so no way is downhill.", "title"
    if ball.ending == "settled":
        deepest = number(float(surface.cost(surface.minima[0])))
        missed = f" The global minimum is lower, at {deepest}." if rank > 1 else ""
        return f"Settled in {where} {after}, at a cost of {number(ball.cost)}.{missed}", "title"
    if measured.is_bouncing(descent):
        within = f"within ε = {number(settings.length)} of {where}"
        return f"Bouncing {within}: the steps never shrink.", "warning"
    if ball.ending == "repeating":
        return "Oscillating for ever between the same two points.", "warning"
    if descent.has_ended:
        return f"Stopped {after}, the most that a run takes, without settling.", "warning"
    if ball.is_oscillating:
        strides = np.linalg.norm(np.diff(ball.path[-4:], axis=0), axis=1)
        growth = round(float(strides[-1] / strides[0]), 6)
        trend = (
            "are growing" if growth > 1 else "are shrinking" if growth < 1 else "keep their size"
        )
        return f"Oscillating: each step overshoots, and the swings {trend}.", "warning"
    return None


def _race_outcome(descent: Descent) -> tuple[str, str]:
    if not descent.steps:
        return _hint(descent.settings), "muted"
    if lost := [racer.title for racer in descent.racers if racer.ending == "diverged"]:
        return f"{' and '.join(lost)} diverged: the learning rate is too large.", "error"
    kind = "title" if descent.has_ended else "muted"
    if settled := [racer for racer in descent.racers if racer.ending == "settled"]:
        first = min(settled, key=lambda racer: racer.updates)
        return f"{first.title} settled first, after {first.updates:,} steps.", kind
    lead = f"{descent.leader.title} has the lowest cost, {number(descent.leader.cost)}."
    if descent.settings.mode == "batches":
        lead = f"After {descent.steps / EXAMPLES:.1f} epochs, {lead[0].lower()}{lead[1:]}"
    return f"{'The race is over. ' * (descent.steps >= MOST_STEPS)}{lead}", kind
