"""Which column is the label, where the table decides that, and whether it holds classes."""

import numpy as np

from nnviz.data.pixels import are_pictures, sampled, square_side
from nnviz.data.reading import MAX_CLASSES
from nnviz.data.tables import names
from nnviz.data.tables.columns import Column
from nnviz.data.tables.parse_cells import name_key
from nnviz.data.tables.table import Table
from nnviz.data.tables.words import spelling_keys

MAX_NUMBERED_CLASSES = 20  # more different numbers are a quantity, unless they are plainly codes
MOST_CANDIDATES = 5


def holds_classes(column: Column) -> bool:
    different, present = len(column.distinct), len(column.values) - column.missing
    if column.kind in ("empty", "constant", "id", "date", "units"):
        return False
    if column.levels:
        return column.kind == "category" or different <= min(MAX_CLASSES, present / 10)
    if different == 2:
        return True
    if different > min(MAX_CLASSES, present / 2) or not column.is_whole or _is_amount(column):
        return False
    if different <= MAX_NUMBERED_CLASSES:
        return True
    low, high = column.distinct[[0, -1]]
    if names.last_word(column.name) in names.CLASS_WORDS:
        return high - low < 2 * different
    if low not in (0, 1) or high - low >= different:
        return False
    # Sets such as the 26 letters have about as many rows of each. Counts and ages thin out.
    counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)[1]
    return counts.min() >= max(0.8 * counts.mean(), 5) and (
        names.last_word(column.name) not in names.SCALES
    )


def guess_label(table: Table) -> Column | None:
    """None when the table leaves it open."""
    if is_only_pixels(table):
        return None
    if table.has_header and (sure := _named(table.columns, names.LABELS)):
        return sure[0] if len(sure) == 1 else None
    columns = _possible_labels(table)
    if table.has_header and (named := _named_as_label(table, columns)):
        return _uncontested(named, columns)
    if len(columns) < 2:
        return None
    classes = [column for column in columns if holds_classes(column)]
    if table.one_hot:
        joined, parts = table.one_hot
        return joined if set(classes) <= set(parts) else None
    if table.has_header:
        return _last_if_clear(columns, classes)
    return _either_end(columns, classes)


def label_candidates(table: Table) -> list[Column]:
    """The likeliest first."""
    columns = _possible_labels(table) or list(table.columns)
    found = [guess_label(table), *_named(table.columns, names.LABELS)]
    if table.one_hot:
        found.append(table.one_hot[0])
        columns = [column for column in columns if column not in table.one_hot[1]] or columns
    first, last = columns[0], columns[-1]
    found += [last] if names.suggests_label(last.name) else []
    found += [c for c in columns if name_key(c.name) in names.OUTCOMES or _is_amount(c)][:2]
    leads = first.levels or (holds_classes(first) and _is_sorted(first, but=last))
    found += [first, last] if leads and not last.levels else [last, first]
    found += [column for column in columns if names.suggests_label(column.name)]
    found += [column for column in columns if len(column.distinct) == 2][:1]
    return [column for column in dict.fromkeys(found) if column][:MOST_CANDIDATES]


def is_only_pixels(table: Table) -> bool:
    """As the test set of a competition is."""
    columns = [column for column in table.columns if column.kind != "id"]
    if not square_side(len(columns)) or _named(columns, names.LABELS | names.KINDS):
        return False
    if any(column.levels for column in columns):
        return False
    rows = np.column_stack([column.values[sampled(table.rows)] for column in columns])
    return are_pictures(rows, has_own_names=True)


def _possible_labels(table: Table) -> list[Column]:
    return [column for column in table.columns if column.is_usable or holds_classes(column)]


def _named(columns: tuple[Column, ...] | list[Column], among: frozenset[str]) -> list[Column]:
    return [column for column in columns if name_key(column.name) in among]


def _named_as_label(table: Table, columns: list[Column]) -> list[Column]:
    is_coordinate = table.find("x") and len(columns) > 2
    kinds = names.KINDS - {"y"} if is_coordinate else names.KINDS
    return _named(table.columns, names.OUTCOMES) or _named(table.columns, kinds)


def _uncontested(named: list[Column], columns: list[Column]) -> Column | None:
    """A name decides, unless the last column has a claim too."""
    if not columns or columns[-1] in named:
        return columns[-1] if columns else named[0]
    (column, *others), last = named, columns[-1]
    key, is_first = name_key(column.name), column is columns[0]
    if key == "class" and not is_first and names.last_word(last.name) in names.VERDICTS:
        return last if holds_classes(last) else None
    if others:
        return None
    if key in names.OUTCOMES | {"y"}:
        has_claim = names.suggests_label(last.name) or _is_amount(last)
        return column if is_first or not has_claim else None
    if names.suggests_label(last.name) or _is_amount(last):
        return None
    if is_first:  # a sheet of pupils starts with their class, and ends with whether they passed
        return None if key == "class" and len(last.distinct) == 2 else column
    return None if key == "class" or holds_classes(last) else column


def _last_if_clear(columns: list[Column], classes: list[Column]) -> Column | None:
    first, last = columns[0], columns[-1]
    is_surface = [name_key(column.name) for column in columns] == ["x", "y", "z"]
    if names.suggests_label(last.name) or is_surface:
        return last
    if _is_amount(last):
        return None if first in classes and names.suggests_label(first.name) else last
    if last not in classes:
        is_pair = len(columns) == 2 and not first.levels and len(first.distinct) > 2
        return last if is_pair else None
    rivals = columns[:1] if _is_yes_or_no(last) else columns[:-1]
    if any(map(_is_amount, rivals)) or any(_is_verdict(column) for column in classes[:-1]):
        return None
    first_has_claim = first in classes and first.levels and name_key(first.name) not in names.SEXES
    if first_has_claim and (not last.levels or _is_sorted(first, but=last)):
        return None
    if not last.levels and len(last.distinct) > 2 and names.is_plural(last.name):
        return None  # a count, as of rooms
    if (
        len(last.levels) > 2
        and not _is_sorted(last, but=first)
        and any(map(_is_yes_or_no, classes))
    ):
        return None  # it may be one more attribute, and the yes or no what happened
    return last if _stands_out(columns, classes) else None


def _either_end(columns: list[Column], classes: list[Column]) -> Column | None:
    """With no header, the custom is the last column. Many of UCI's sets have it first."""
    first, last = columns[0], columns[-1]
    is_coded = first.levels or len(first.distinct) == 2 or _is_sorted(first, but=last)
    first_has_claim = first in classes and is_coded and not _are_alike(first, columns[1])
    if last in classes:
        is_contested = first_has_claim and (first.levels or len(last.distinct) > 2)
        return last if _stands_out(columns, classes) and not is_contested else None
    if first_has_claim:
        is_clear = classes == [first] and (not last.is_whole or _is_sorted(first, but=last))
        return first if is_clear else None
    return None if first in classes or any(column.levels for column in classes) else last


def _stands_out(columns: list[Column], classes: list[Column]) -> bool:
    """Whether a last column of classes is more than one more attribute, answer or count."""
    last = columns[-1]
    if len(columns) > 4 and all(_are_alike(last, column) for column in columns[-4:-1]):
        return _are_alike(last, columns[0]) and last.is_bit
    is_count = not last.levels and len(last.distinct) > 2
    return not is_count or classes == [last] or _is_sorted(last, but=columns[0])


def _is_amount(column: Column) -> bool:
    return not column.levels and names.last_word(column.name) in names.AMOUNTS


def _is_yes_or_no(column: Column) -> bool:
    is_answer = spelling_keys(column.levels[:3]) in ([], ["no", "yes"], ["false", "true"])
    return len(column.distinct) == 2 and is_answer


def _is_verdict(column: Column) -> bool:
    word = names.last_word(column.name)
    return word in names.VERDICTS and word != "status"  # which is more often marital


def _are_alike(one: Column, other: Column) -> bool:
    return one.levels == other.levels and np.array_equal(one.distinct, other.distinct)


def _is_sorted(column: Column, but: Column) -> bool:
    """Its rows stand class by class, and those of the other column do not."""
    changes, others = (np.count_nonzero(np.diff(c.values)) for c in (column, but))
    return bool(changes < len(column.distinct) <= others)
