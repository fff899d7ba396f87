"""Numbers as they are written on screen."""

import math

_SUPERSCRIPTS = str.maketrans("0123456789-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def cut(name: str, most: int = 44) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


def superscript(text: object) -> str:
    return str(text).translate(_SUPERSCRIPTS)


def subscript(text: object) -> str:
    return str(text).translate(_SUBSCRIPTS)


def number(value: float, digits: int = 3) -> str:
    """To so many significant digits, with a real minus sign: −30, 0.125, 4.54×10⁻⁵."""
    if not math.isfinite(value):
        return "∞" if value > 0 else "−∞" if value < 0 else "undefined"
    if value == 0:
        return "0"
    if abs(value) < 1e-3 or abs(value) >= 1e6:
        mantissa, exponent = f"{value:.{min(digits, 3) - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{superscript(int(exponent))}"
    else:
        text = f"{value:.0f}" if abs(value) >= 10**digits - 0.5 else f"{value:.{digits}g}"
    return text.replace("-", "−")


def fixed(value: float, places: int = 2) -> str:
    """To so many decimal places, unless it is whole or long: 1, 0.50, −0.03, 125."""
    if not abs(value) < 100:
        return number(value)
    return f"{value:z.{0 if value == int(value) else places}f}".replace("-", "−")


SMOOTH = ("sigmoid", "softmax", "tanh")  # activations that come near their ends, and no further


def rounded(value: float, activation: str) -> str:
    """Such an activation always has its two decimals, which show that it was rounded."""
    return f"{value:z.2f}".replace("-", "−") if activation in SMOOTH else fixed(value)


def level(value: float, activation: str) -> str:
    """An activation, to two decimals. One that only comes near 1 is never written as 1."""
    return ">0.99" if activation in SMOOTH and value >= 0.995 else rounded(value, activation)


def short(value: float) -> str:
    """At most about five characters."""
    if 0 < abs(value) < 0.0005:
        return "≈0"
    return number(round(value, 2 if abs(value) >= 0.01 else 3))


def coordinate(value: float, step: float) -> str:
    """Written finely enough to show a change of `step`."""
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    if abs(value) < 1000 * step and (places > 4 or step >= 1e5):
        return number(value)
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    return "100 %" if share == 1 else f"{min(share * 100, 99.9):.1f} %"


def score_text(score: float, is_regression: bool) -> str:
    return number(score) if is_regression else percent(score)
