"""Whether the numbers that open a list's lines are ranges, numbering or just quantities."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dicewright._errors import quoted
from dicewright.tables._grid import Cells, Check, Grid, Line, paced
from dicewright.tables._header import is_dice_header, take_preamble
from dicewright.tables._ranges import (
    LEADING,
    Span,
    any_wide,
    ascend,
    follows,
    share_following,
    span_of,
)
from dicewright.tables._table_dice import is_usual

_LEAD = re.compile(
    rf"[(\[#]?({LEADING})(?:([.):\]]{{1,2}})(?:\s+|$|(?=[^\W\d]))"
    r"|\s{0,9}(::|[-–—=|>→:,]|[-=]>)\s+|\s+|$)"
)
_DASHED = re.compile(r"(\d{1,6}) [-–—] ")
_INSIDE = re.compile(rf"(?<= ){LEADING}[.):]?(?= )")
_MOST_ABOVE = 4
_LOOK_AHEAD = 3


class Lead(NamedTuple):
    place: int
    cell: str
    span: Span
    marked: bool
    """Whether punctuation sets it off from the text, as no quantity is."""
    rest: str


def lead_of(text: str, place: int = 0) -> Lead | None:
    if (found := _LEAD.match(text)) and (span := span_of(found[1])):
        return Lead(place, found[1], span, bool(found[2] or found[3]), text[found.end() :])
    return None


def numbered_rows(
    grid: Grid, lines: Sequence[Line], wraps: bool, check: Check
) -> list[Cells] | None:
    """A number and a text for each entry, or ``None`` if the numbers are part of the text."""
    leads = _dashed(lines) or [
        lead
        for place, (_, text) in paced(enumerate(lines), check)
        if (lead := lead_of(text, place))
    ]
    if not any(lead.rest for lead in leads) and len(leads) in (0, len(lines)):
        return None
    above = lines[: leads[0].place]
    named = bool(grid.dice) or any(is_dice_header(text) for _, text in above[-_MOST_ABOVE:])
    everywhere = len(leads) == len(lines) - len(above)
    if not (everywhere and _all_count(leads, named)):
        chain = _chain(leads)
        if not _convinces(chain, len(leads), lines, named):
            if everywhere and len(leads) > 2 and ascend([lead.span for lead in leads]):
                grid.note(
                    lines[leads[0].place][0], "The numbers were read as quantities, not rolls."
                )
            return None
        leads = chain
    elif above and not (named or _is_strong(leads) or _reads_as_title(lines, len(above))):
        return None
    if len(above) > max(_MOST_ABOVE, len(leads)):
        return None
    take_preamble(grid, above)
    return _two_across(grid, leads, _joined(grid, leads, lines, wraps))


def _dashed(lines: Sequence[Line]) -> list[Lead]:
    """In "1 - 2 wolves" and "2 - 6 rats", the dash only follows the numbering."""
    leads = []
    for place, (_, text) in enumerate(lines):
        if not (found := _DASHED.match(text)) or int(found[1]) != place + 1:
            return []
        leads.append(Lead(place, found[1], (place + 1, place + 1), True, text[found.end() :]))
    return leads


def _all_count(leads: list[Lead], named: bool) -> bool:
    spans = [lead.span for lead in leads]
    if leads[0].cell[0] == "+" and not named:
        return False  # +1 sword, +2 shield
    if all(lead.marked for lead in leads):
        return True
    if named or any_wide(spans):
        return (ascend(spans) and (named or len(spans) > 1)) or (
            len(spans) > 1 and share_following(sorted(spans)) == 1
        )
    if len(spans) < 2 or not ascend(spans):
        return False
    return share_following(spans) > 0.6 and (spans[0][0] in (0, 1) or len(spans) > 4)


def _chain(leads: list[Lead]) -> list[Lead]:
    """Leaves out the wrapped lines that happen to begin with a number."""
    chain, capitals = leads[:1], not leads[0].rest[:1].islower()
    for at, lead in enumerate(leads[1:], start=2):
        last = chain[-1]
        if lead.span[0] < last.span[0] and not lead.marked:
            continue
        unlike = (capitals and lead.rest[:1].islower()) or (last.marked and not lead.marked)
        if unlike or lead.span[0] == lead.span[1]:
            coming = leads[at : at + _LOOK_AHEAD]
            replaced = any(follows(last.span, each.span) for each in coming)
            if follows(last.span, lead.span):
                if unlike and replaced:
                    continue
            elif replaced or (unlike and not any(follows(lead.span, each.span) for each in coming)):
                if unlike or not capitals:
                    continue
        chain.append(lead)
    return chain


def _convinces(chain: list[Lead], count: int, lines: Sequence[Line], named: bool) -> bool:
    spans = [lead.span for lead in chain]
    if len(chain) < 2 or len(chain) * 2 <= count or (chain[0].cell[0] == "+" and not named):
        return False
    if named or any_wide(spans) or all(lead.marked for lead in chain):
        overlapping = sum(0 <= b[0] - a[1] <= 1 for a, b in zip(spans, spans[1:], strict=False))
        return overlapping * 2 >= len(spans) - 1
    # With nothing else to go by, the lines between must look like wrapped ones.
    places = {lead.place for lead in chain}
    between = [lines[at][1] for at in range(chain[0].place, len(lines)) if at not in places]
    if share_following(spans) < 1 or not (spans[0][0] == 1 or is_usual(spans)):
        return False
    if count == len(lines):
        return False
    return _is_strong(chain) or all(text[0].islower() for text in between)


def _is_strong(leads: list[Lead]) -> bool:
    spans = [lead.span for lead in leads]
    return len(leads) > 3 or (len(leads) > 1 and (any_wide(spans) or leads[0].marked))


def _reads_as_title(lines: Sequence[Line], count: int) -> bool:
    return lines[count - 1][1].endswith(":") or lines[count][0] > lines[count - 1][0] + 1


def _joined(grid: Grid, leads: list[Lead], lines: Sequence[Line], wraps: bool) -> list[Cells]:
    rows = []
    for lead, end in zip(leads, [*(lead.place for lead in leads[1:]), len(lines)], strict=True):
        line, parts = lines[lead.place][0], [lead.rest]
        for at in range(lead.place + 1, end):
            number, text = lines[at]
            apart = number > lines[at - 1][0] + 1 and not text[0].islower() and any(parts)
            if (
                apart
                or (
                    is_dice_header(text)
                    and text[0] in "dD"
                    and text.partition(" ")[2][:1].isupper()
                )
                or not wraps
            ):
                grid.note(number, f"Skipped {quoted(text)}, which has no number.")
                continue
            if lead_of(text):
                grid.note(number, "Its number is out of step, so it was joined to the line above.")
            elif text[0].isupper() and at == len(lines) - 1 and any(parts):
                grid.note(number, "It has no number, so it was joined to the line above.")
            broken = parts[-1][-1:] == "-" and parts[-1][-2:-1].isalpha()
            parts.append(text if broken else f" {text}")
        rows.append((line, [lead.cell, "".join(parts).strip()]))
    return rows


def _two_across(grid: Grid, leads: list[Lead], rows: list[Cells]) -> list[Cells]:
    """A page's two columns, once pasted, give lines such as "01 Ash 51 Oak"."""
    left, right, before = [], [], leads[-1].span
    for line, (cell, text) in rows:
        for found in _INSIDE.finditer(text):
            if (span := span_of(found[0])) and follows(before, span):
                right.append((line, [found[0], text[found.end() :].strip()]))
                text, before = text[: found.start()].strip(), span
                break
        else:
            if len(left) < len(rows) - 1:
                return rows
        left.append((line, [cell, text]))
    if len(right) < 3:
        return rows
    grid.note(rows[0][0], "Its lines were read as two columns, side by side.")
    return left + right
