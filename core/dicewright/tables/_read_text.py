"""Plain text: lists, columns and rows pasted from a PDF. Org's reader builds on it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from dicewright._errors import quoted
from dicewright.tables._grid import Check, Grid, Line, paced
from dicewright.tables._header import take_preamble
from dicewright.tables._lines import pipe_cells
from dicewright.tables._markup import without_links
from dicewright.tables._model import Note
from dicewright.tables._sections import grids_of_lines
from dicewright.tables._table_dice import declared_dice
from dicewright.tables._tags import declared_scale

_RULE = re.compile(r"[-=_~*+|:─═━ ]{3,}")
_KEYWORD = re.compile(r"#\+(title|name|caption|tblname):(.*)", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6}\s+(?!-\*-)(.*)")
_MOST_ABOVE = 3


@dataclass
class Block:
    """Lines of one sort, between headings."""

    grid: Grid
    piped: bool = False
    lines: list[Line] = field(default_factory=list)


class Blocks:
    """Sorts a file's lines into blocks, and takes in its comments, keywords and rules."""

    def __init__(self, plain: Callable[[str], str]) -> None:
        self.blocks = [Block(Grid(rows=[]))]
        self.plain = plain
        self.title = self.comment = ""
        self.scale: dict[str, float] | None = None
        self.notes: list[Note] = []

    def heading(self, text: str) -> None:
        self._open().grid.name = self.plain(text.strip())

    def add(self, line: int, text: str) -> None:
        bare, block = text.strip(), self.blocks[-1]
        if bare[0] == "#" and (bare[1:2] in " +#" and "\t" not in bare):
            self._comment(line, bare)
        elif not bare[0].isalnum() and _RULE.fullmatch(bare):
            self._rule(line, bare)
        elif (
            bare[0] in "RrDd*_"
            and "|" not in bare
            and "\t" not in bare
            and (dice := declared_dice(bare))
        ):
            grid = self._open().grid
            grid.dice, grid.upper_bounds = dice
        else:
            piped = bare[0] == "|"
            if piped != block.piped:
                block = self._open()
                block.piped = piped
            if self.comment and not block.lines:
                block.grid.caption, self.comment = self.comment, ""
            block.lines.append((line, text))

    def _open(self) -> Block:
        if self.blocks[-1].lines:
            self.blocks.append(Block(Grid(rows=[])))
        return self.blocks[-1]

    def _comment(self, line: int, text: str) -> None:
        if (scale := declared_scale(line, text, self.notes)) is not None:
            self.scale = scale
            self.blocks[-1].grid.scale = self.blocks[-1].grid.scale or scale
        elif found := _KEYWORD.match(text):
            if found[1].lower() == "title":
                self.title = self.plain(found[2].strip())
            else:
                self.heading(found[2])
        elif found := _HEADING.match(text):
            self.comment = found[1]

    def _rule(self, line: int, text: str) -> None:
        block = self.blocks[-1]
        if not block.lines or block.lines[-1][0] != line - 1 or not text.strip("| "):
            return
        apart = len(block.lines) == 1 or block.lines[-2][0] < line - 2
        if block.piped and apart:
            header = block.lines.pop()
            block = self._open()
            block.piped, block.lines, block.grid.header = True, [header], True
        elif (
            apart
            and len(set(text)) == 1
            and (len(block.lines) == 1 or abs(len(text) - len(block.lines[-1][1])) < 3)
        ):
            if block.lines[-1][1][0].isalpha() and not set(block.lines[-1][1]) & set("|\t"):
                self.heading(block.lines.pop()[1])

    def grids(self, check: Check) -> list[Grid]:
        *_, last = blocks = self.blocks
        if not last.lines and last.grid.dice and len(blocks) > 1 and not blocks[-2].grid.dice:
            blocks[-2].grid.dice, blocks[-2].grid.upper_bounds = (
                last.grid.dice,
                last.grid.upper_bounds,
            )
        grids: list[Grid] = []
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            check()
            block.grid.scale = block.grid.scale or self.scale
            if block.piped:
                grids.append(self._piped(block, check))
            elif following and _introduces(block, following):
                grid = following.grid
                grid.name, grid.scale = grid.name or block.grid.name, grid.scale or block.grid.scale
                if block.grid.dice:
                    grid.dice, grid.upper_bounds = block.grid.dice, block.grid.upper_bounds
                take_preamble(
                    grid, [(line, self.plain(text.strip())) for line, text in block.lines]
                )
            elif block.lines:
                grids += grids_of_lines(block.lines, block.grid, check, self.plain)
        grids = _without_prose([grid for grid in grids if grid.rows])
        if grids:
            grids[0].notes += self.notes
        return grids

    def _piped(self, block: Block, check: Check) -> Grid:
        rows = ((line, [*map(self.plain, pipe_cells(text))]) for line, text in block.lines)
        grid = block.grid
        grid.rows, grid.marked = [row for row in paced(rows, check) if any(row[1])], True
        grid.header = bool(grid.header and grid.rows and grid.rows[0][0] == block.lines[0][0])
        return grid


def read_text(text: str, check: Check) -> list[Grid]:
    blocks = Blocks(without_links)
    for line, each in paced(filled_lines(text), check):
        blocks.add(line, each)
    return titled(blocks.grids(check), blocks.title)


def filled_lines(text: str) -> Iterable[Line]:
    return (each for each in enumerate(text.split("\n"), start=1) if each[1].strip())


def titled(grids: list[Grid], title: str) -> list[Grid]:
    """The file's title names its only table, or else those that have no name of their own."""
    for grid in grids:
        grid.caption += f" {grid.name}"
        grid.name = (title or grid.name) if len(grids) == 1 else (grid.name or title)
    return grids


def _introduces(block: Block, following: Block) -> bool:
    if not (following.lines and (following.piped or following.grid.dice) and block.lines):
        return False
    return (
        len(block.lines) <= _MOST_ABOVE
        and all(text.strip()[0].isalpha() for _, text in block.lines)
        and not (block.grid.dice and following.grid.dice)
    )


def _without_prose(grids: list[Grid]) -> list[Grid]:
    """Beside real tables, a line or two with no bullets is only a remark."""
    tables = [grid for grid in grids if grid.marked or grid.dice or len(grid.rows) > 2]
    if not tables:
        return grids
    for grid in grids:
        if not (grid.marked or grid.dice or len(grid.rows) > 2):
            for line, cells in grid.rows:
                tables[0].note(line, f"Skipped {quoted(cells[0])}, which is outside the table.")
    return tables
