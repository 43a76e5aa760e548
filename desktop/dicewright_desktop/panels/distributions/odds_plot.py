"""Draws a chart, with a cursor that reads it and a target line that can be dragged."""

from html import escape
from itertools import count
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal, Slot

from dicewright._words import figure
from dicewright_desktop.panels.distributions.chart import Chart, Curve
from dicewright_desktop.panels.distributions.marks import colour_of, line_of
from dicewright_desktop.panels.distributions.views import ARMOR, EXACTLY
from dicewright_desktop.theme import Colours, colours_of, tinted
from dicewright_desktop.widgets.plot import Plot

_GROUP_WIDTH = 0.84
_MOST_DOTS = 45
_MOST_CROSSINGS_NAMED = 4


class OddsPlot(Plot):
    """Its x counts from the chart's lowest total, because Qt loses precision far from 0."""

    target_dragged = Signal(object)

    def __init__(self) -> None:
        super().__init__("Plot of the odds")
        self.chart: Chart | None = None
        self.drawn: list[Any] = []
        self._target = self._cursor_at = 0
        self.readout.setWordWrap(True)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.readout.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.target_line = pg.InfiniteLine(movable=True)
        self.target_line.setCursor(Qt.CursorShape.SizeHorCursor)
        self.target_line.addMarker("o", 0.5, 9)
        self.target_label, self.cut_off_label = pg.TextItem(), pg.TextItem()
        for depth, item in enumerate((self.cut_off_label, self.target_label, self.target_line)):
            item.setZValue(10 + depth)
            self.plot.addItem(item)
        self.plot.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        self.target_line.sigDragged.connect(self._on_drag)
        self.plot.getViewBox().sigResized.connect(self._place_ticks)
        self.paint_in(colours_of(self.palette()))

    def show_chart(self, chart: Chart, target: int) -> None:
        same_view = self.chart is not None and self.chart.view.x_title == chart.view.x_title
        if not (same_view and chart.low <= self._cursor_at <= chart.high):
            self._cursor_at = _starting_place(chart)
        self.chart, self._target = chart, target
        self._redraw()

    def show_target(self, target: int) -> None:
        self._target, chart = target, self.chart
        if chart is None:
            return
        shown = chart.view.of_totals and chart.low <= target <= chart.high
        self.target_line.setVisible(shown)
        self.target_label.setVisible(shown)
        if not shown:
            return
        # Bars stand astride their total, so the line goes just before the first that counts.
        x = target - chart.low - 0.5 * chart.as_bars
        self.target_line.setPos(x)
        lines = [f"{c.series.letter}  {c.series.reaching(target)}" for c in chart.curves]
        self.target_label.setText("\n".join([f"Reach {figure(target)}", *lines]))
        self.target_label.setAnchor((-0.05 if x < 0.8 * (chart.high - chart.low) else 1.05, 0))
        self.target_label.setPos(x, chart.top * (0.92 if chart.cut_off else 1))

    def point_at(self, x: float) -> None:
        if self.chart:
            self._read_out(self.chart.low + round(x))

    def step(self, direction: int) -> None:
        if self.chart:
            stride = max(1, (self.chart.high - self.chart.low) // 200)
            self._read_out(self._cursor_at + direction * stride)

    def paint_in(self, colours: Colours) -> None:
        super().paint_in(colours)
        self.target_line.setPen(pg.mkPen(colours.text, width=1.5))
        self.target_line.setHoverPen(pg.mkPen(colours.accent, width=5))
        for label in (self.target_label, self.cut_off_label):
            label.setColor(colours.text)
            label.fill = pg.mkBrush(tinted(colours.base, 0.85))
        self._redraw()

    def _redraw(self) -> None:
        chart, colours = self.chart, colours_of(self.palette())
        if chart is None:
            return
        for item in self.drawn:
            self.plot.removeItem(item)
        self.drawn = []
        for position, curve in enumerate(chart.curves):
            self.drawn += _drawing(chart, curve, position, colours)
        self.drawn += _break_even_marks(chart, colours)
        margin = max(0.7, 0.02 * (chart.high - chart.low))
        lowest = min([0.0, *(float(curve.y.min()) for curve in chart.curves)])
        across = (-margin, chart.high - chart.low + margin)
        self.plot.setRange(xRange=across, yRange=(lowest * 1.1, chart.top), padding=0)
        for item in self.drawn:
            self.plot.addItem(item, ignoreBounds=True)
        self.name_axes(chart.view.x_title, chart.view.y_title)
        self.cut_off_label.setVisible(bool(chart.cut_off))
        self.cut_off_label.setText(chart.cut_off)
        self.cut_off_label.setPos(0.5 - chart.low if chart.cut_off else 0, chart.top)
        self._place_ticks()
        self.show_target(self._target)
        self._read_out(self._cursor_at)

    @Slot()
    def _place_ticks(self) -> None:
        """At whole numbers only, and as many as have room."""
        if chart := self.chart:
            widest = max(
                self.fontMetrics().horizontalAdvance(figure(x)) for x in (chart.low, chart.high)
            )
            room = max(1, self.plot.getViewBox().width() // (widest + 16))
            steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
            step = next(each for each in steps if each * room > chart.high - chart.low)
            totals = range(chart.low + -chart.low % step, chart.high + 1, step)
            self.plot.getAxis("bottom").setTicks([[(x - chart.low, figure(x)) for x in totals]])

    @Slot()
    def _on_drag(self) -> None:
        if chart := self.chart:
            total = chart.low + round(self.target_line.value() + 0.5 * chart.as_bars)
            self.show_target(min(max(total, chart.low), chart.high))
            self.target_dragged.emit(self._target)

    def _read_out(self, place: int) -> None:
        if chart := self.chart:
            self._cursor_at = place = min(max(place, chart.low), chart.high)
            self.cursor_line.setPos(place - chart.low)
            values = ",  ".join(
                f"{curve.series.letter}\N{NO-BREAK SPACE}"
                f"{chart.view.words(curve.series, place, self._target)}"
                for curve in chart.curves
            )
            here = f"{chart.view.place.format(figure(place))}:  {values}" * bool(values)
            self.readout.setText("\n".join(filter(None, [here, chart.caption])))


def _starting_place(chart: Chart) -> int:
    first = next((curve.series for curve in chart.curves), None)
    if first and chart.view.of_totals:
        return first.distribution.median
    builds = (curve.series.build for curve in chart.curves if chart.view is ARMOR)
    return next((build.target.armor_class for build in builds if build), chart.low)


def _drawing(chart: Chart, curve: Curve, position: int, colours: Colours) -> list[Any]:
    slot = curve.series.subject.slot
    colour = colour_of(slot, colours)
    x, y = (curve.x - chart.low).astype(float), np.minimum(curve.y, 2 * chart.top)
    if chart.as_bars:
        width = _GROUP_WIDTH / len(chart.curves)
        x += (position + 0.5) * width - _GROUP_WIDTH / 2
        items = [pg.BarGraphItem(x=x, height=y, width=width, brush=colour, pen=pg.mkPen(None))]
    else:
        pen = pg.mkPen(colour, width=2, style=line_of(slot))
        items = [pg.PlotCurveItem(x, y, pen=pen, antialias=True)]
        if chart.high - chart.low < _MOST_DOTS:
            items.append(pg.ScatterPlotItem(x, y, size=5, brush=colour, pen=pg.mkPen(None)))

    place = _label_place(chart, y, position)
    letter = pg.TextItem(anchor=(0.5, 0.9) if chart.view is EXACTLY else (0.2, 0.9))
    letter.setHtml(f"<b style='color: {colour}'>{escape(curve.series.letter)}</b>")
    letter.setPos(x[place], min(y[place], chart.top))
    return [*items, letter]


def _label_place(chart: Chart, y: Any, position: int) -> int:
    """On the peak, or else at a height of its own, so that letters seldom meet."""
    if chart.view is EXACTLY:
        return int(np.where(y < chart.top, y, -1).argmax())
    share = 1 - (position + 1) / (len(chart.curves) + 1)
    if np.ptp(y) == 0:
        return int(share * len(y))
    return int(np.abs(y - y.min() - share * np.ptp(y)).argmin())


def _break_even_marks(chart: Chart, colours: Colours) -> list[Any]:
    if not chart.crossings:
        return []
    points = [(x - chart.low, y) for x, y in chart.crossings]
    ring = pg.mkPen(colours.text, width=1.5)
    items = [pg.ScatterPlotItem(pos=points, size=11, pen=ring, brush=pg.mkBrush(None))]
    if len(points) <= _MOST_CROSSINGS_NAMED:
        for x, y in points:
            on_left = x < 0.8 * (chart.high - chart.low)
            anchor = (-0.05 if on_left else 1.05, 1.1)
            items.append(pg.TextItem(f"Even at {x + chart.low:.1f}", colours.text, anchor=anchor))
            items[-1].setPos(x, y)
    return items
