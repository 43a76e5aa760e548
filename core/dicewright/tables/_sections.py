"""Where one list ends and the next begins, in lines that have no headings between them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from dicewright.tables._grid import Check, Grid, Line, paced
from dicewright.tables._header import is_dice_header
from dicewright.tables._lines import BULLET, grid_of_lines
from dicewright.tables._numbering import lead_of
from dicewright.tables._ranges import follows

_MOST_ABOVE = 3
_LOOK_AHEAD = 12


def grids_of_lines(
    lines: Sequence[Line], first: Grid, check: Check, plain: Callable[[str], str]
) -> list[Grid]:
    """``first`` holds what is known from above the lines. They are cut only into clear lists."""
    if cuts := _cuts(lines, check):
        grids = []
        for start, end in pairwise([0, *cuts, len(lines)]):
            grid = (
                Grid(rows=[], scale=first.scale) if start else replace(first, notes=[*first.notes])
            )
            grids.append(grid_of_lines(lines[start:end], grid, check, plain))
        if all(grid.marked for grid in grids):
            return grids
    return [grid_of_lines(lines, first, check, plain)]


def _cuts(lines: Sequence[Line], check: Check) -> list[int]:
    cuts: list[int] = []
    last_item = None
    for place, (_, text) in paced(enumerate(lines), check):
        bare = text.lstrip()
        bullet = BULLET.match(text)
        if bullet or bare[0].isdigit():
            if last_item is not None and (last_item < place - 1 or _apart(lines, place)):
                if bullet and not BULLET.match(lines[last_item][1]):
                    restarts = last_item < place - 1 and _apart(lines, last_item + 1)
                else:
                    restarts = (
                        last_item < place - 1 if bullet else _restarts(lines, last_item, place)
                    )
                if restarts and (cut := _title_start(lines, last_item, place)):
                    cuts.append(cut)
            if not is_dice_header(bare):
                last_item = place
        elif bare.rstrip().endswith(":") and (not place or _apart(lines, place)):
            if place + 1 < len(lines) and not _apart(lines, place + 1):
                cuts += [place] * bool(place)
                last_item = None
    return sorted(set(cuts))


def _apart(lines: Sequence[Line], place: int) -> bool:
    return lines[place][0] > lines[place - 1][0] + 1


def _restarts(lines: Sequence[Line], last_item: int, place: int) -> bool:
    lead, last = lead_of(lines[place][1].strip()), lead_of(lines[last_item][1].strip())
    if not lead or (last and last.span[1] < lead.span[0]) or lines[place][1][:2].isspace():
        return False
    if lead.span[0] > 3 and lead.span[0] != 11:
        return False
    coming = (lead_of(text.strip()) for _, text in lines[place + 1 : place + _LOOK_AHEAD])
    return any(each and follows(lead.span, each.span) for each in coming)


def _title_start(lines: Sequence[Line], last_item: int, place: int) -> int:
    """The first line of the next list's title, or 0 if nothing sets that list apart."""
    for start in range(max(last_item + 1, place - _MOST_ABOVE), place + 1):
        text = lines[start][1]
        if start < place and text[:2].isspace() and lines[last_item][1][:1].strip():
            continue  # A further paragraph of the item above.
        if start == place and BULLET.match(text):
            break
        if _apart(lines, start) or (
            start == place - 1 and (is_dice_header(text) or text.endswith(":"))
        ):
            return start
    return 0
