"""The two plots of "What karma does": a heat map, and fair beside karmic."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from dicewright._words import percent
from dicewright_desktop.panels.roller.karma_figures import Bars, Grid
from dicewright_desktop.theme import Colours, colours_of
from dicewright_desktop.widgets.plot import Plot

_ROWS = {Qt.Key.Key_Down.value: -1, Qt.Key.Key_Up.value: 1}
_DOUBLINGS = 2  # The colours run from a quarter of a fair die's chance to four times it.


def _ticks(last: int) -> list[list[tuple[int, str]]]:
    step = 1 if last <= 12 else last // 4
    return [[(place, str(place)) for place in sorted({1, *range(step, last + 1, step)})]]


class HeatMap(Plot):
    def __init__(self) -> None:
        super().__init__("Next roll against last roll")
        self.grid: Grid | None = None
        self._last = self._next = 1
        self.image, self._key, self._marker = pg.ImageItem(), pg.ImageItem(), pg.ScatterPlotItem()
        for item in (self.image, self._key, self._marker):
            self.plot.addItem(item)
        self.plot.showAxis("right")
        self.cursor_line.hide()
        self.paint_in(colours_of(self.palette()))

    def show_grid(self, grid: Grid) -> None:
        sides = len(grid.chances)
        if self.grid is None or len(self.grid.chances) != sides:
            self._last, self._next = 1, sides
        self.grid, levels = grid, (-_DOUBLINGS, _DOUBLINGS)
        doublings = np.log2(np.maximum(grid.chances * sides, 1e-9))
        self.image.setImage(doublings, levels=levels, rect=QRectF(0.5, 0.5, sides, sides))
        key = QRectF(0.5 + 1.03 * sides, 0.5, 0.04 * sides, sides)
        self._key.setImage(np.linspace(*levels, 64)[None], levels=levels, rect=key)
        self.plot.setRange(xRange=(0.5, key.right()), yRange=(0.5, sides + 0.5), padding=0)
        for side in ("bottom", "left"):
            self.plot.getAxis(side).setTicks(_ticks(sides))
        marks = ((0.06, "≤¼×"), (0.25, "½×"), (0.5, "fair"), (0.75, "2×"), (0.94, "≥4×"))
        self.plot.getAxis("right").setTicks([[(0.5 + at * sides, text) for at, text in marks]])
        self._read_out(self._last, self._next)

    def point_to(self, place: QPointF) -> None:
        self._read_out(round(place.x()), round(place.y()))

    def step(self, direction: int) -> None:
        self._read_out(self._last + direction, self._next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ROWS:
            self._read_out(self._last, self._next + _ROWS[event.key()])
        else:
            super().keyPressEvent(event)

    def paint_in(self, colours: Colours) -> None:
        super().paint_in(colours)
        self.name_axes("Last roll", "Next roll")
        shades = pg.ColorMap(None, [colours.contrast, colours.base, colours.accent])
        for image in (self.image, self._key):
            image.setLookupTable(shades.getLookupTable())
        self._marker.setPen(pg.mkPen(colours.text, width=1.5))
        self._marker.setBrush(pg.mkBrush(None))

    def _read_out(self, last: int, coming: int) -> None:
        if self.grid:
            sides = len(self.grid.chances)
            self._last, self._next = (min(sides, max(1, face)) for face in (last, coming))
            chance = self.grid.chances[self._last - 1, self._next - 1]
            self._marker.setData(x=[self._last], y=[self._next], size=9)
            self.readout.setText(
                f"{self._next} after {self._last}: {percent(max(chance, 1e-9))}, "
                f"{chance * sides:.2f}× a fair die's chance"
            )


class PairedBars(Plot):
    def __init__(self) -> None:
        super().__init__("Fair beside karmic")
        self.bars: Bars | None = None
        self._place = 1
        self._fair, self._karmic = (pg.BarGraphItem(x=[0], height=[0], width=0.4) for _ in range(2))
        self._key = pg.TextItem(anchor=(1, 0))
        for item in (self._fair, self._karmic, self._key):
            self.plot.addItem(item)
        self.paint_in(colours_of(self.palette()))

    def show_bars(self, bars: Bars) -> None:
        if self.bars is None or len(self.bars.fair) != len(bars.fair):
            self._place = bars.start_at
        self.bars, places = bars, np.arange(1, len(bars.fair) + 1)
        self._fair.setOpts(x=places - 0.2, height=bars.fair)
        self._karmic.setOpts(x=places + 0.2, height=bars.karmic)
        right, top = len(places) + 0.6, 1.25 * max(bars.fair.max(), bars.karmic.max())
        self.plot.setRange(xRange=(0.4, right), yRange=(0, top), padding=0)
        self.plot.getAxis("bottom").setTicks(_ticks(len(places)))
        self._key.setPos(right, top)
        self.name_axes(bars.x_title, bars.y_title)
        self.point_at(self._place)

    def point_at(self, x: float) -> None:
        if self.bars:
            self._place = min(len(self.bars.fair), max(1, round(x)))
            self.cursor_line.setPos(self._place)
            self.readout.setText(self.bars.readouts[self._place - 1])

    def step(self, direction: int) -> None:
        self.point_at(self._place + direction)

    def paint_in(self, colours: Colours) -> None:
        super().paint_in(colours)
        self._fair.setOpts(brush=pg.mkBrush(None), pen=pg.mkPen(colours.quiet))
        self._karmic.setOpts(brush=colours.accent, pen=pg.mkPen(None))
        self._key.setHtml(
            f"<span style='color: {colours.quiet}'>□ fair</span> &nbsp; "
            f"<span style='color: {colours.accent}'>■ karmic</span>"
        )
        if self.bars:
            self.name_axes(self.bars.x_title, self.bars.y_title)
