"""Every colour in the app. Nothing elsewhere names one."""

from types import SimpleNamespace

_LIGHT_AND_DARK = {
    "window": ("#f5f6fb", "#12151f"),  # behind a lesson's words
    "surface": ("#ffffff", "#191d2c"),  # the stage
    "sunken": ("#f3f4f9", "#23283b"),  # wells and quiet fills on a panel
    "border": ("#dcdfea", "#2f354b"),
    "outline": ("#7d869c", "#76809c"),  # of neurons and controls; strong enough for a projector
    "text": ("#171b2b", "#eef0f8"),
    "muted": ("#565f76", "#a4adc4"),
    "accent": ("#5140d4", "#9c90ff"),  # what is selected or can be pressed
    "accent_soft": ("#eae7ff", "#322e62"),
    "on_accent": ("#ffffff", "#13102e"),
    "negative": ("#dd5f00", "#ff9838"),  # weights
    "positive": ("#1262c9", "#58a6ff"),
    "active": ("#067a69", "#45e0c2"),  # activations
    "good": ("#0b7d55", "#4ad99b"),
    "bad": ("#cf2445", "#ff7088"),
    "warning": ("#9a5700", "#ffc266"),
    "veil": ("#e6e8f2", "#07090f"),  # over what a lesson is not about
    "paper": ("#f3f4f9", "#0e111b"),  # pictures of digits
    "ink": ("#171b2b", "#ffffff"),
    "ground_low": ("#9d9ff0", "#171a45"),  # Descent's landscape, by cost
    "ground_high": ("#f4f5fe", "#4d5596"),
    "shadow": ("#4a4aa8", "#0a0b1e"),  # on its surface
    "shine": ("#ffffff", "#8890dc"),
    "contour": ("#4b4ca6", "#a9b0f2"),
    "gradient": ("#00704f", "#52eeb2"),
    "ball": ("#cc0f6e", "#ff7ab8"),
    "second_ball": ("#856a00", "#ffe14d"),
    "inactive": ("#a3a7b3", "#62687a"),  # activations below zero, in a neuron's map
    "low": ("#edc500", "#f2d63c"),  # a number that is predicted
    "high": ("#9326b5", "#d07cf5"),
    "classes": (  # none is a weight's or an activation's. The built-in sets name the first six
        (
            *("#edc500", "#9326b5", "#f767ae", "#5b6170", "#c9142f"),
            *("#7a5238", "#cfa3f0", "#15171f", "#7d0f4a", "#c2b59b"),
        ),
        (
            *("#f2d63c", "#c566f2", "#ff8fc4", "#a3a9b8", "#f5455c"),
            *("#a87c5f", "#e3ccfa", "#ffffff", "#c22a7c", "#d9cfae"),
        ),
    ),
    "series": (  # runs
        (
            *("#e8770e", "#1f74d6", "#0f9d76", "#d1459b", "#b59a00"),
            *("#55606f", "#7b52e0", "#14a5c4", "#d63333", "#8a5a2b"),
        ),
        (
            *("#ff9838", "#58a6ff", "#35d0a0", "#f47cc3", "#e6cf3c"),
            *("#b9c1d2", "#ab8cff", "#4fd5ef", "#ff6b6b", "#c99662"),
        ),
    ),
}

THEMES = {
    theme: SimpleNamespace(**{token: pair[at] for token, pair in _LIGHT_AND_DARK.items()})
    for at, theme in enumerate(("light", "dark"))
}
