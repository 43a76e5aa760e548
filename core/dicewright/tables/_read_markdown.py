"""Markdown and Obsidian notes: every list and table in them, and none of the prose."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from dicewright.tables._grid import Check, Grid, Line, paced
from dicewright.tables._header import is_dice_header
from dicewright.tables._lines import BULLET, NUMBER, grid_of_lines, pipe_cells
from dicewright.tables._markup import markdown_text
from dicewright.tables._model import Note
from dicewright.tables._numbering import lead_of
from dicewright.tables._ranges import follows
from dicewright.tables._table_dice import declared_dice, dice_of_title
from dicewright.tables._tags import declared_scale

FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w\"' -]{1,60}:|---)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)

_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_QUOTE = re.compile(r" {0,3}(?:> ?)+(?:\[![\w-]+\][+-]?)?")
_FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r"#{1,6}(?:\s+|$)")
_RULE = re.compile(r"(?:[-*_=] ?){3,}")
_ANCHOR = re.compile(r"(?:^|(?<=[ |]))\^([A-Za-z0-9-]{1,100})[ |]*$")
_OWN_BLOCK = re.compile(r"(dice: ?\d{0,2}d?\[\[)(?=#|\^)")
_LONGEST_CAPTION = 80


@dataclass
class _Block:
    heading: str
    section: int
    above: list[str]
    """The last lines of prose before it."""
    is_table: bool = False
    lines: list[Line] = field(default_factory=list)
    anchor: str = ""


def is_delimiter(text: str) -> bool:
    """The row of dashes under a table's header."""
    return "|" in text and "-" in text and not text.strip("|-: \t")


def read_markdown(text: str, stem: str, check: Check) -> list[Grid]:
    title = ""
    if front := FRONT_MATTER.match(text):
        title = found[1].strip(" \"'") if (found := _TITLE.search(front[1])) else ""
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _OWN_BLOCK.sub(lambda found: found[1] + stem, text)
    notes: list[Note] = []
    lines, scale = [], None
    for line, each in paced(_seen_lines(text, notes), check):
        if (declared := declared_scale(line, each, notes)) is None:
            lines.append((line, each))
        scale = declared or scale
    found_in = [(block, _grid(block, scale, check)) for block in _blocks(lines, check)]
    found_in = [(block, grid) for block, grid in found_in if grid.rows and grid.marked]
    sharing = Counter(block.section for block, _ in found_in)
    for block, grid in found_in:
        own = _caption(block.above) or block.anchor.replace("-", " ")
        alone = sharing[block.section] == 1
        grid.name = (block.heading or title or own) if alone else (own or block.heading or title)
    if found_in:
        found_in[-1][1].notes += notes
    return [grid for _, grid in found_in]


def _seen_lines(text: str, notes: list[Note]) -> Iterator[Line]:
    """Those that are not blank, code or comments, without any marks of quotation."""
    closer, opened = "", 0
    for line, each in enumerate(text.split("\n"), start=1):
        if ">" in each[:4] and (quote := _QUOTE.match(each)):
            each = each[quote.end() :]
        if not (bare := each.strip()):
            continue
        if closer:
            closer = "" if closer in bare else closer
        elif fence := _FENCE.match(bare):
            # Obsidian's admonitions hold Markdown, and their closing fence has nothing after it.
            if not bare[fence.end() :].startswith("ad-") and opened >= 0:
                closer, opened = fence[1], line
            else:
                opened = 0 if opened < 0 else -1
        elif bare.startswith(("<!--", "%%")) and "-->" not in bare and bare.count("%%") < 2:
            closer, opened = "-->" if bare[0] == "<" else "%%", line
        elif not (bare.startswith(("<!--", "%%")) and bare.endswith(("-->", "%%"))):
            yield line, each.rstrip()
    if closer:
        notes.append(Note(opened, "This block never ends, so the rest of the file was skipped."))


def _blocks(lines: list[Line], check: Check) -> list[_Block]:
    blocks: list[_Block] = []
    block, heading, section, above, before = None, "", 0, [], 0
    for place, (line, text) in paced(enumerate(lines), check):
        bare, adjoins, before = text.lstrip(), line == before + 1, line
        following = lines[place + 1][1].strip() if place + 1 < len(lines) else ""
        underlined = bool(following) and lines[place + 1][0] == line + 1
        if "^" in bare and (anchor := _ANCHOR.search(bare, max(0, len(bare) - 300))):
            if blocks and not above and (block or not blocks[-1].anchor):
                blocks[-1].anchor = anchor[1]
            if not bare[: anchor.start()].strip("| "):
                block = None
                continue
            text = text[: len(text) - len(bare) + anchor.start()].rstrip()
        if bare[0] == "#" and (mark := _HEADING.match(bare)) and not is_delimiter(following):
            block, heading, section, above = (
                None,
                markdown_text(bare[mark.end() :].removesuffix(" #").removesuffix(" ##")),
                line,
                [],
            )
        elif (
            block
            and block.is_table
            and adjoins
            and ("|" in bare)
            and not (len(block.lines) > 1 and is_delimiter(following) and bare[0] != "|")
        ):
            if not is_delimiter(bare):
                block.lines.append((line, text))
        elif ("|" in bare and underlined and is_delimiter(following)) or (
            bare[0] == "|" and bare[-1] == "|"
        ):
            if not (block and block.is_table and not is_delimiter(following)):
                blocks.append(block := _Block(heading, section, above, is_table=True))
                block.above, above = above, []
            block.lines.append((line, text))
        elif _RULE.fullmatch(bare):
            if above and adjoins and bare[0] in "-=" and not block:
                heading, section, above = markdown_text(above[-1]), line, []
            block = None
        elif (
            block and not block.is_table and (adjoins or text[0].isspace()) and not _opens(bare, "")
        ):
            bulleted = BULLET.match(block.lines[0][1])
            block.lines.append((line, f"    {text}" if bulleted else text))
        elif _opens(bare, following) or (block and not block.is_table and lead_of(bare)):
            if not block or block.is_table or _starts_afresh(block, text, adjoins):
                blocks.append(block := _Block(heading, section, above))
                above = []
            block.lines.append((line, text))
        else:
            block, above = None, [*above[-2:], bare]
    return blocks


def _opens(text: str, following: str) -> bool:
    """Whether it is a list's item, or the first of some rows pasted from a book."""
    if BULLET.match(text) or NUMBER.match(text):
        return True
    lead = lead_of(text.replace("*", ""))
    if not lead or not lead.rest or lead.span[0] > 3:
        return False
    after = lead_of(following.replace("*", ""))
    return bool(after and follows(lead.span, after.span)) or lead.span[0] == 1 < lead.span[1]


def _starts_afresh(block: _Block, text: str, adjoins: bool) -> bool:
    if adjoins or text[0].isspace():
        return False
    first, last = block.lines[0][1], block.lines[-1][1]
    return bool(BULLET.match(text)) != bool(BULLET.match(first)) or (
        text[:2] == "1." != last[:2] and not last[0].isspace()
    )


def _grid(block: _Block, scale: dict[str, float] | None, check: Check) -> Grid:
    above = [markdown_text(text) for text in block.above]
    grid = Grid(rows=[], anchor=block.anchor, scale=scale, caption=" ".join(above[-1:]))
    for text in block.above:
        # A roller in backticks above a table is a button, not a statement of its dice.
        if text[0] != "`" and (declared := declared_dice(text)):
            grid.dice, grid.upper_bounds = declared
    if not block.is_table:
        if above and not grid.dice and is_dice_header(above[-1]) and lead_of(block.lines[0][1]):
            grid.dice = dice_of_title(above[-1])
        return grid_of_lines(block.lines, grid, check, markdown_text)
    rows = ((line, [*map(markdown_text, pipe_cells(text))]) for line, text in block.lines)
    grid.rows, grid.marked = [row for row in paced(rows, check) if any(row[1])], True
    ruled = len(block.lines) == 1 or block.lines[1][0] > block.lines[0][0] + 1
    grid.header = bool(ruled and grid.rows and grid.rows[0][0] == block.lines[0][0])
    return grid


def _caption(above: list[str]) -> str:
    """A short line above a table, such as one in bold."""
    for text in reversed(above):
        if "dice:" not in text and not declared_dice(text):
            caption = markdown_text(text).removeprefix("Table:").strip(": ")
            return caption if len(caption) <= _LONGEST_CAPTION and caption[-1:] != "." else ""
    return ""
