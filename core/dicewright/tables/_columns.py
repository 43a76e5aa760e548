"""What each column of a grid is for: the roll, the weight, an id or part of the text."""

import re
from typing import NamedTuple

from dicewright._errors import quoted
from dicewright.tables._grid import Check, Grid, columns_of, paced
from dicewright.tables._header import is_range, mostly, role_of
from dicewright.tables._model import Overrides
from dicewright.tables._range_column import RangeColumn, find_ranges
from dicewright.tables._tags import weight_of_tag
from dicewright.tables._weights import is_number, number_of

_MEASURE = re.compile(r"[\d½¼¾][\d/.,½¼¾ ]{0,12}[^\W\d]")


class Columns(NamedTuple):
    titles: list[str]
    cells: list[list[str]]
    ranges: RangeColumn | None
    weights: int | None
    fields: list[int]
    """The places of those that make up the text."""
    choices: tuple[str, ...]


def columns_in(grid: Grid, chosen: Overrides) -> Columns | None:
    """``None`` if there is no text, as in a form that is yet to be filled in."""
    _mend_overflow(grid)
    titles, cells = _filled(grid)
    if not cells or (len(cells) == 1 < len(grid.titles) and mostly(is_number, cells[0])):
        return None
    if len(cells) == 1 < len(grid.titles) and role_of(titles[0]) in ("roll", "weight"):
        return None
    found = find_ranges(grid, titles, cells)
    fields = [at for at in range(len(cells)) if not found or at != found.place]
    ranges, weights = found if found and found.rolled else None, None
    if not ranges or chosen.kind == "frequency":
        weights = _weight_column(grid, titles, cells, fields)
        fields = [at for at in fields if at != weights]
    ids = {at for at in fields if role_of(titles[at]) == "id" and mostly(str.isdecimal, cells[at])}
    fields = [at for at in fields if at not in ids] or fields
    if found and not ranges:  # A row with no number has its text in the numbers' column.
        for place, span in enumerate(found.spans):
            if not span and not any(cells[at][place] for at in fields):
                cells[fields[0]][place] = cells[found.place][place]
    choices = tuple(titles[at] or f"Column {at + 1}" for at in fields) if fields[1:] else ()
    if chosen.column is not None and chosen.column in range(len(fields)):
        fields = [fields[chosen.column]]
    elif chosen.column is not None:
        grid.note(None, "The column that was chosen is not there, so that choice was ignored.")
    ranges = ranges if weights is None else None
    return Columns(titles, cells, ranges, weights, fields, choices)


def texts_of(columns: Columns, check: Check) -> list[str]:
    if len(columns.fields) == 1:
        return columns.cells[columns.fields[0]]
    titles = [columns.titles[at].rstrip(":") for at in columns.fields]
    labels = [f"{title}: " if title else "" for title in titles]
    return [
        "; ".join([label + cell for label, cell in zip(labels, cells, strict=True) if cell])
        for cells in paced(zip(*(columns.cells[at] for at in columns.fields), strict=True), check)
    ]


def _mend_overflow(grid: Grid) -> None:
    """A separator that was typed in the text, unquoted, makes a few rows longer than the header."""
    width = len(grid.titles)
    long = [(line, cells) for line, cells in grid.rows if any(cells[width:])] if width > 1 else []
    texts = [at for at, title in enumerate(grid.titles) if role_of(title) in ("text", "field", "")]
    if grid.upper_bounds or not texts or len(long) == len(grid.rows):
        return
    for line, cells in long:
        end = texts[-1] + len(cells) - width + 1
        cells[texts[-1] : end] = [", ".join(filter(None, cells[texts[-1] : end]))]
        grid.note(line, "It has more cells than the header, so they were joined to its text.")


def _filled(grid: Grid) -> tuple[list[str], list[list[str]]]:
    """The columns that hold anything, with a pair such as Min and Max made one."""
    cells = columns_of(grid.rows, len(grid.titles))
    titles = grid.titles + [""] * (len(cells) - len(grid.titles))
    roles = [role_of(title) for title in titles]
    if "from" in roles and "to" in roles:
        low, high = roles.index("from"), roles.index("to")
        pairs = zip(cells[low], cells[high], strict=True)
        joined = [f"{a} to {b}" if a and b and a != b else a or b for a, b in pairs]
        if abs(low - high) == 1 and "roll" not in roles and mostly(is_range, joined):
            titles[low], cells[low], cells[high] = "Range", joined, []
    for title, role, column in zip(titles, roles, cells, strict=True):
        if role in ("roll", "weight") and not any(column):
            grid.note(None, f"The column {quoted(title)} is empty.")
    kept = [at for at, column in enumerate(cells) if any(column)]
    return [titles[at] for at in kept], [cells[at] for at in kept]


def _weight_column(
    grid: Grid, titles: list[str], cells: list[list[str]], fields: list[int]
) -> int | None:
    def is_tag(cell: str) -> bool:
        return weight_of_tag(cell, grid.scale) is not None

    if len(fields) < 2:
        return None
    named = [at for at in fields if role_of(titles[at]) == "weight"]
    named.sort(key=lambda at: titles[at].casefold() == "weight")  # It may be in pounds.
    usable = [at for at in named if mostly(lambda cell: is_number(cell) or is_tag(cell), cells[at])]
    if usable:
        if usable[1:]:
            grid.note(None, f"The chances come from the column {quoted(titles[usable[0]])}.")
        return usable[0]
    last = cells[fields[-1]]
    if sum(map(is_tag, last)) * 3 >= sum(map(bool, last)):
        return fields[-1]
    for at in (fields[0], fields[-1]):
        percentages = all(cell.endswith("%") for cell in cells[at])
        if percentages and abs(sum(number_of(cell) or 0 for cell in cells[at]) - 100) <= 1:
            return at
    for at in named:
        if not mostly(_MEASURE.match, cells[at]):
            grid.note(None, f"The column {quoted(titles[at])} holds no weights, so it is text.")
    for at in (fields[0], fields[-1]) if len(fields) == 2 and not named else ():
        if not titles[at] and mostly(is_range if at == fields[0] else is_number, cells[at]):
            advice = "To use them as chances, head their column Weight or Roll."
            grid.note(None, f"The numbers were read as part of the text. {advice}")
            break
    return None
