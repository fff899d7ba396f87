"""Shortcuts as this platform names them."""

import re
import sys

_MAC_MODIFIERS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in the order that macOS writes them
_MODIFIERS = re.compile(rf"\b(?:(?:{'|'.join(_MAC_MODIFIERS)})\+)+(?=\S)")


def native_shortcuts(text: str) -> str:
    """Any words, with each shortcut in them rewritten: on a Mac, Ctrl+Shift+Z becomes ⇧⌘Z."""
    if sys.platform != "darwin":
        return text
    return _MODIFIERS.sub(
        lambda held: "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in held[0]), text
    )
