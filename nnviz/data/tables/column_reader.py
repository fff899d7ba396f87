"""From a column's cells to its numbers, or to its words."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress, islice

import numpy as np
from numpy import ndarray

from nnviz.data.reading import counted, listed, quoted
from nnviz.data.tables import parse_cells
from nnviz.data.tables.columns import Column, finite
from nnviz.data.tables.parse_cells import MISSING
from nnviz.data.tables.quantities import Notation, Quantity, find_notation
from nnviz.data.tables.words import markers_meant_as_words, spelling_keys

SAMPLED_CELLS = 2000
GAP_CODES = (-999, -999.9, -9999, -9999.9, -99999)
_NO_ANSWER = re.compile(r"(?i)[a-z]{1,2}[./] ?[a-z]\.?|unknown|missing")  # as in n. b. or s/d


class ColumnReader:
    """Takes a column's cells a block at a time, and keeps no text for those that are numbers."""

    def __init__(self, mark: str | None, is_told: bool = False) -> None:
        self._mark = mark  # the table's decimal mark, if its first rows show one
        self._is_told = is_told  # the user gave the mark, so the cells have no say
        self._numbers: list[ndarray] = []
        self._codes: dict[int, ndarray] = {}  # by block, for those that are not plain numbers
        self._texts: dict[str, int] = {}
        self.gap_markers: set[str] = set()  # what stands for a gap among its numbers

    def add(self, cells: Sequence[str]) -> None:
        numbers = self._plain_numbers(cells)
        if numbers is None:
            numbers = self._codes[len(self._numbers)] = self._coded(cells)
        self._numbers.append(numbers)

    def finish(self, name: str, gap_markers: Collection[str]) -> Column:
        """`gap_markers` are those of all the table's columns."""
        if not self._texts:
            return Column(name, finite(self._joined(np.empty(0))))
        texts = [parse_cells.tidy(text) for text in self._texts]
        counts = self._counts()
        counts[[text in MISSING for text in texts]] = 0
        plain = sum(
            np.count_nonzero(~np.isnan(block))
            for index, block in enumerate(self._numbers)
            if index not in self._codes
        )
        sample = slice(None, None, math.ceil(len(texts) / SAMPLED_CELLS))
        notation = find_notation(texts[sample], bool(plain))
        bare = [notation.read(text).number for text in texts[sample]]
        is_word = [not parse_cells.is_number(text) and text != "None" for text in bare]
        words = counts[sample][is_word].sum() / max(counts[sample].sum(), 1) * counts.sum()
        # Among a few numbers, a word that recurs is a category of its own, as in 0, 1, 2, 3+.
        recurring = compress(bare, (counts[sample] > 2) & is_word)
        recurs = not plain and len(texts) <= 12 and not all(map(_NO_ANSWER.fullmatch, recurring))
        if words > (plain + counts.sum()) / 5 or recurs:
            return replace(self._as_words(name, gap_markers), mixes_units=notation.mixes_units)
        return self._as_numbers(name, texts, counts, notation)

    def _plain_numbers(self, cells: Sequence[str]) -> ndarray | None:
        joined = "\n".join(cells)
        if joined.count("\n") >= len(cells):
            return None
        # Whole numbers, such as pixels, are read several times faster this way.
        if joined.encode().replace(b"\n", b"").isdigit():
            whole = np.fromstring(joined, np.int64, sep="\n")
            if len(whole) == len(cells) and whole.max() < 2**53:
                return whole.astype(float)
        if self._mark == ",":
            if "." in joined:
                return None
            cells = joined.replace(",", ".").split("\n")
        if "_" in joined:  # Python would read 1_2 as 12
            return None
        with suppress(ValueError):
            return np.fromiter(map(float, cells), float, len(cells))
        with suppress(ValueError):
            numbers = np.array([math.nan if cell in MISSING else float(cell) for cell in cells])
            gaps = np.flatnonzero(np.isnan(numbers))
            if len(gaps) < len(cells):  # markers alone may be words
                self.gap_markers.update(cells[at] for at in gaps.tolist())
                return numbers
        return None

    def _as_numbers(
        self, name: str, texts: list[str], counts: ndarray, notation: Notation
    ) -> Column:
        cells = [notation.read(text) for text in texts]
        mark, unclear = self._own_mark([cell.number for cell in cells])
        numbers = np.array([parse_cells.parse(cell.number, mark) for cell in cells], float)
        notes = _bring_within_bounds(name, numbers, cells, texts, counts)
        if notation.unit:
            notes.append(f"Read {quoted(name)} as numbers, in {notation.unit}.")
        odd = np.isnan(numbers) & (counts > 0)
        if odd.any():
            notes.append(
                f"{counted(int(counts[odd].sum()), 'cell')} of {quoted(name)} counted as missing, "
                f"for not being a number: {quoted(texts[odd.argmax()])}."
            )
        values = finite(self._joined(numbers))
        return Column(name, values, notes=tuple(notes), unclear_number=unclear, unit=notation.unit)

    def _own_mark(self, texts: list[str]) -> tuple[str, str]:
        """The column's decimal mark and, if that is only a guess, a cell that it matters for."""
        marked = (text for text in texts if "," in text or "." in text)
        own = None if self._is_told else parse_cells.decimal_mark(islice(marked, SAMPLED_CELLS))
        if mark := own or self._mark:
            return mark, ""
        return ".", next((t for t in texts if "," in t and parse_cells.is_number(t)), "")

    def _as_words(self, name: str, gap_markers: Collection[str]) -> Column:
        for index, block in enumerate(self._numbers):
            if index not in self._codes:
                self._codes[index] = self._coded([parse_cells.number_text(n) for n in block])
        words = [parse_cells.tidy(text) for text in self._texts]
        meant = markers_meant_as_words(words, gap_markers)
        gaps = MISSING - meant
        by_count = [
            at for at in self._counts().argsort(kind="stable").tolist() if words[at] not in gaps
        ]
        present = [words[at] for at in by_count]
        keys = spelling_keys(present)
        commonest = dict(zip(keys, present, strict=True))
        place = {key: index for index, key in enumerate(sorted(commonest))}
        value_of_text = np.full(len(words), np.nan)
        value_of_text[by_count] = [place[key] for key in keys]
        values = self._joined(value_of_text)
        notes = []
        if meant:
            notes.append(f"Read {listed(sorted(meant))} in {quoted(name)} as a value, not a gap.")
        spellings = zip(present, keys, strict=True) if len(place) < len(keys) else ()
        if respelled := {word: commonest[key] for word, key in spellings if commonest[key] != word}:
            pairs = (f"{quoted(word)} as {quoted(usual)}" for word, usual in respelled.items())
            more = ", and others likewise" if len(respelled) > 4 else ""
            notes.append(f"In {quoted(name)}, read {', '.join(islice(pairs, 4))}{more}.")
        return Column(name, values, tuple(commonest[key] for key in place), notes=tuple(notes))

    def _coded(self, cells: Sequence[str]) -> ndarray:
        texts = self._texts
        return np.array([texts.setdefault(cell, len(texts)) for cell in cells], np.int32)

    def _counts(self) -> ndarray:
        return np.bincount(np.concatenate(list(self._codes.values())))

    def _joined(self, value_of_text: ndarray) -> ndarray:
        blocks, self._numbers = self._numbers, []
        for index, codes in self._codes.items():
            blocks[index] = value_of_text[codes]
        return np.concatenate(blocks)


def without_gap_codes(column: Column) -> Column:
    """Instruments and surveys write -999 for a gap. Among numbers like it, it is a number."""
    lowest = np.fmin.reduce(column.values)
    if lowest not in GAP_CODES:
        return column
    is_code = column.values == lowest
    if (column.values[~is_code] < lowest / 4).any():
        return column
    note = f"Read {parse_cells.number_text(lowest)} in {quoted(column.name)} as a gap."
    values = np.where(is_code, np.nan, column.values)
    return replace(column, values=values, notes=(*column.notes, note))


def _bring_within_bounds(
    name: str, numbers: ndarray, cells: list[Quantity], texts: list[str], counts: ndarray
) -> list[str]:
    """A value under a limit of detection is taken as half of it, as laboratories do."""
    notes = []
    for bound in "<>":
        if found := [at for at, cell in enumerate(cells) if cell.bound == bound]:
            if bound == "<":
                numbers[found] = np.minimum(numbers[found], numbers[found] / 2)
            notes.append(
                f"In {quoted(name)}, read {counted(int(counts[found].sum()), 'cell')} such as "
                f"{quoted(texts[found[0]])} as {parse_cells.number_text(numbers[found[0]])}."
            )
    return notes
