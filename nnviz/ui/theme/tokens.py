"""Every colour in the app. Nothing elsewhere names one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tokens:
    window: str
    surface: str  # panels
    sunken: str  # wells and quiet fills on a panel
    border: str
    outline: str  # of neurons and controls; strong enough for a projector
    text: str
    muted: str
    accent: str  # what is selected or can be pressed
    accent_soft: str
    on_accent: str
    negative: str  # weights
    positive: str
    active: str  # activations
    good: str
    bad: str
    warning: str
    pointer: str  # the ring round what a lesson is about
    paper: str  # pictures of digits
    ink: str
    series: tuple[str, ...]  # classes and runs


LIGHT = Tokens(
    window="#eef0f6",
    surface="#ffffff",
    sunken="#f3f4f9",
    border="#dcdfea",
    outline="#7d869c",
    text="#171b2b",
    muted="#565f76",
    accent="#5140d4",
    accent_soft="#eae7ff",
    on_accent="#ffffff",
    negative="#dd5f00",
    positive="#1262c9",
    active="#067a69",
    good="#0b7d55",
    bad="#cf2445",
    warning="#9a5700",
    pointer="#d6249f",
    paper="#f3f4f9",
    ink="#171b2b",
    series=(
        *("#e8770e", "#1f74d6", "#0f9d76", "#d1459b", "#b59a00"),
        *("#55606f", "#7b52e0", "#14a5c4", "#d63333", "#8a5a2b"),
    ),
)

DARK = Tokens(
    window="#0e111b",
    surface="#191d2c",
    sunken="#23283b",
    border="#2f354b",
    outline="#76809c",
    text="#eef0f8",
    muted="#a4adc4",
    accent="#9c90ff",
    accent_soft="#322e62",
    on_accent="#13102e",
    negative="#ff9838",
    positive="#58a6ff",
    active="#45e0c2",
    good="#4ad99b",
    bad="#ff7088",
    warning="#ffc266",
    pointer="#ff7ad9",
    paper="#0e111b",
    ink="#ffffff",
    series=(
        *("#ff9838", "#58a6ff", "#35d0a0", "#f47cc3", "#e6cf3c"),
        *("#b9c1d2", "#ab8cff", "#4fd5ef", "#ff6b6b", "#c99662"),
    ),
)

THEMES = {"light": LIGHT, "dark": DARK}
