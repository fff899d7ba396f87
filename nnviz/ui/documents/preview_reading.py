"""The part of a table's preview that says how its file was read, and can have it read otherwise."""

import codecs
from collections.abc import Mapping
from typing import Any

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QWidget

from nnviz.data.options import ImportOptions
from nnviz.data.reading import counted
from nnviz.data.tables.table import Table
from nnviz.ui.widgets.controls import STRETCH, Button, Dropdown, Item, Label, column, holder, row
from nnviz.ui.widgets.short_label import ShortLabel

# A menu to overrule the guess from. The guess itself is not limited to these.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
MARKS = {".": "point (1.5)", ",": "comma (1,5)"}
HEADERS = {True: "names", False: "data"}
GAP_CODES = {True: "a gap", False: "a number"}
FORMS = {"table": "a table", "images": "images"}


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1]}…"


class ReadingControls(QWidget):
    """What is seldom wrong stays behind a link, unless it is in question or has been changed."""

    changed = pyqtSignal(dict)  # fields of ImportOptions

    def __init__(
        self, table: Table, options: ImportOptions, could_be_images: bool, is_reread: bool
    ) -> None:
        super().__init__()
        self.menus: dict[str, Dropdown] = {}
        size = f"{counted(table.rows, 'row')}, {counted(len(table.columns), 'column')}"
        first: list[Item] = [ShortLabel(f"{size}  ·  {table.description}", "muted")]
        if len(table.sheets) > 1:
            sheets = {title: shortened(title, 25) for title in table.sheets}
            first += self._menu("sheet", "Sheet", "Which sheet to read", sheets, table.sheet)
        if could_be_images:
            tip = "Whether each row holds features, or the pixels of a picture"
            first += self._menu("form", "Read as", tip, FORMS, "table")
        if table.has_gap_codes:
            tip, is_gap = "What -999 and -9999 stand for", options.gap_codes is not False
            first += self._menu("gap_codes", "−999 is", tip, GAP_CODES, is_gap)
        is_unclear = any(one.unclear_number for one in table.columns)
        self._details = holder(row(*self._detail_menus(table, is_unclear), STRETCH, spacing=18))
        self._link = Button(
            "Misread?", "Choose the header, decimal mark or encoding", self._expand, kind="link"
        )
        top = row(*first, self._link, spacing=18)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._details))
        is_changed = (options.encoding, options.decimal, options.header) != (None, None, None)
        is_expanded = is_unclear or (is_reread and (is_changed or len(first) == 1))
        self._details.setHidden(not is_expanded or not table.decimal)
        self._link.setHidden(is_expanded or not table.decimal)

    def _expand(self) -> None:
        self._details.show()
        self._link.hide()

    def _detail_menus(self, table: Table, is_unclear: bool) -> list[Item]:
        tip = "Whether the first row names the columns"
        items = self._menu("header", "First row", tip, HEADERS, table.has_header)
        mark = None if is_unclear else table.decimal
        items += self._menu("decimal", "Decimal mark", "What comes before a fraction", MARKS, mark)
        if table.encoding not in ("", "ascii"):
            used = codecs.lookup(table.encoding).name
            menu = ENCODINGS | {used: ENCODINGS.get(used, table.encoding)}
            items += self._menu(
                "encoding", "Encoding", "Try another if letters are wrong", menu, used
            )
        return items

    def _menu(
        self, field: str, name: str, tip: str, titles: Mapping[Any, str], current: Any
    ) -> list[Item]:
        menu = self.menus[field] = Dropdown(name, tip, titles)
        menu.setPlaceholderText("choose…")
        menu.show_choice(current)
        menu.chosen.connect(lambda key: None if key == current else self.changed.emit({field: key}))
        return [row(Label(name), menu)]
