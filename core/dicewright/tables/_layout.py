"""Tables that are printed one under another, side by side, or across the page."""

from collections.abc import Iterator
from dataclasses import replace

from dicewright.tables._grid import Cells, Check, Grid, columns_of, paced
from dicewright.tables._header import is_range, mostly, role_of, take_header
from dicewright.tables._lines import grid_of_lines
from dicewright.tables._ranges import Span, any_wide, ascend, share_following, span_of, spans_of


def laid_out(grid: Grid, stem: str, check: Check) -> Iterator[Grid]:
    """Each table in the grid, with its header apart and one entry to a row."""
    if grid.from_lines:
        yield grid
        return
    if grid.header is None and len(grid.rows) > 1:
        _drop_margin(grid)
    _turn_upright(grid)
    take_header(grid, stem)
    if grid.verbatim and len(grid.titles) < 4:
        yield grid
    elif len(grid.titles) < 2 and all(len(cells) == 1 for _, cells in grid.rows):
        lines = [(line, cells[0]) for line, cells in grid.rows]
        grid.caption += " ".join(["", *grid.titles])
        yield grid_of_lines(lines, grid, check, wraps=False) if lines else grid
    else:
        for part in _one_under_another(grid, check):
            yield from _side_by_side(part)


def _drop_margin(grid: Grid) -> None:
    """Spreadsheets leave empty columns at either side."""
    for _, cells in grid.rows:
        while not cells[-1]:
            cells.pop()
    if not any(cells[0] for _, cells in grid.rows):
        margin = min(cells.index(next(filter(None, cells))) for _, cells in grid.rows)
        grid.rows = [(line, cells[margin:]) for line, cells in grid.rows]


def _turn_upright(grid: Grid) -> None:
    if len(grid.rows) != 2 or len(across := grid.rows[0][1]) < 4:
        return
    spans = [span for cell in across[1:] if (span := span_of(cell))]
    opens = role_of(across[0]) == "roll" or span_of(across[0])
    if opens and len(spans) == len(across) - 1 and share_following(spans) == 1:
        grid.rows = [(grid.rows[1][0], cells) for cells in columns_of(grid.rows) if any(cells)]


def _one_under_another(grid: Grid, check: Check) -> Iterator[Grid]:
    """A header that comes again opens a new table, unless the ranges run on past it."""
    rows, part = grid.rows, replace(grid, rows=[], notes=list(grid.notes))
    for place, (line, cells) in paced(enumerate(rows), check):
        following = (
            span_of(rows[place + 1][1][0])
            if cells[0][:1] and len(cells) > 1 and not span_of(cells[0]) and place + 1 < len(rows)
            else None
        )
        if following and part.rows and role_of(cells[0]) == "roll":
            before = span_of(part.rows[-1][1][0])
            if before and before[1] < following[0]:
                continue
            name = part.rows.pop()[1][0] if not before and len(part.rows[-1][1]) == 1 else ""
            yield part
            part = Grid(rows=[], name=name or cells[1], titles=cells, scale=grid.scale)
        elif cells != part.titles:
            part.rows.append((line, cells))
    yield part


def _side_by_side(grid: Grid) -> Iterator[Grid]:
    """Blocks whose ranges run on are one table, and those that start afresh are several."""
    if grid.upper_bounds or not grid.rows or max(len(cells) for _, cells in grid.rows) < 4:
        yield grid
        return
    columns = columns_of(grid.rows, len(grid.titles))
    titles = grid.titles + [""] * (len(columns) - len(grid.titles))
    blocks: list[tuple[int, list[Span], bool]] = []
    for place, column in enumerate(columns[:-1]):
        if (blocks and place < blocks[-1][0] + 2) or not mostly(is_range, column):
            continue
        spans = [span for span in spans_of(column)[0] if span]
        named = role_of(titles[place]) == "roll"
        if not blocks:
            blocks.append((place, spans, False))
        elif ascend(spans) and (named or titles[place] in ("", titles[blocks[0][0]])):
            runs_on = share_following([blocks[-1][1][-1], spans[0]]) == 1
            if runs_on or (
                spans[0][0] <= 3
                and (named or any_wide(spans))
                and share_following(spans) == 1
                and not mostly(is_range, columns[place + 1])
            ):
                blocks.append((place, spans, runs_on))
    if len(blocks) < 2 or blocks[0][0]:
        yield grid
        return
    parts: list[Grid] = []
    ends = [start for start, _, _ in blocks[1:]] + [len(columns)]
    for (start, _, runs_on), end in zip(blocks, ends, strict=True):
        rows: list[Cells] = [
            (line, cells[start:end]) for line, cells in grid.rows if any(cells[start:end])
        ]
        if runs_on:
            parts[-1].rows += rows
        else:
            own = titles[start:end] if grid.titles else []
            parts.append(replace(grid, rows=rows, titles=own, notes=list(grid.notes)))
    for place, part in enumerate(parts if len(parts) > 1 else ()):
        part.name = "".join(part.titles[1:2]) or part.name
        part.anchor = "" if place else part.anchor
    yield from parts
