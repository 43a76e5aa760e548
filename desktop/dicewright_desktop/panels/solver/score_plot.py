"""How a turn can end: the chance of each score."""

from collections.abc import Mapping

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from dicewright._words import percent
from dicewright.farkle._rules import GRID
from dicewright_desktop.theme import colours_of
from dicewright_desktop.widgets.text import Label

Scores = Mapping[int, float]

_NEGLIGIBLE_TAIL = 0.002


class ScorePlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._best: Scores = {}
        self._compared: Scores = {}
        self._cursor_at = 0
        self.setAccessibleName("Chance of each turn score")
        self.setAccessibleDescription("Left and right read out each score.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setMinimumSize(240, 150)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setAcceptDrops(False)  # Drops belong to the window.
        self.plot.setAntialiasing(True)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.disableAutoRange()
        self.plot.getPlotItem().setContentsMargins(2, 8, 14, 2)
        self.bars = pg.BarGraphItem(x=[0], height=[0], width=GRID * 0.8)
        self.dots = pg.ScatterPlotItem(size=5)
        self._cursor = pg.InfiniteLine()
        self._overflow_labels = [pg.TextItem(anchor=(0, 0)), pg.TextItem(anchor=(1, 0))]
        for item in (self._cursor, self.bars, self.dots, *self._overflow_labels):
            self.plot.addItem(item)
        self.plot.scene().sigMouseMoved.connect(self._on_mouse)
        self.readout = Label(tone="quiet")
        self.readout.setMinimumWidth(1)

        layout = QVBoxLayout(self)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self.readout)
        self._apply_colours()

    def show_best(self, scores: Scores) -> None:
        self._best = scores
        self._redraw()

    def show_compared(self, scores: Scores) -> None:
        if scores != self._compared:
            self._compared = scores
            self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._apply_colours()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scores = sorted({*self._best, *self._compared})
        if event.key() == Qt.Key.Key_Right:
            self._read_out(next((s for s in scores if s > self._cursor_at), self._cursor_at))
        elif event.key() == Qt.Key.Key_Left:
            self._read_out(next((s for s in scores[::-1] if s < self._cursor_at), self._cursor_at))
        else:
            super().keyPressEvent(event)

    def _apply_colours(self) -> None:
        colours = colours_of(self.palette())
        self.plot.setBackground(colours.base)
        self.bars.setOpts(brush=colours.accent, pen=pg.mkPen(None))
        self.dots.setBrush(colours.contrast)
        self.dots.setPen(pg.mkPen(None))
        self._cursor.setPen(pg.mkPen(colours.quiet, style=Qt.PenStyle.DotLine))
        for label in self._overflow_labels:
            label.setColor(colours.text)
        for side, title in (("bottom", "Points the turn ends on"), ("left", "Chance, %")):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickLength=4)
            axis.setPen(colours.line)
            axis.setTextPen(colours.quiet)
            axis.setLabel(title, color=colours.quiet)

    def _redraw(self) -> None:
        if not self._best:
            return
        best, compared = self._best, self._compared
        self.bars.setOpts(x=list(best), height=[100 * chance for chance in best.values()])
        self.dots.setData(x=list(compared), y=[100 * chance for chance in compared.values()])

        # Busts pile up at 0 and wins at the goal. Neither may flatten the scores between.
        ends = (0, max(*best, *compared, GRID))
        points = [*best.items(), *compared.items()]
        tallest = max(chance for _, chance in points)
        between = max((chance for score, chance in points if score not in ends), default=tallest)
        top = 100 * min(tallest * 1.1, between * 1.3)
        right = max(_last_likely(best), _last_likely(compared))
        self.plot.setRange(xRange=(-GRID, right + GRID), yRange=(0, top), padding=0)
        for label, score, shift in zip(self._overflow_labels, ends, (0.4, -0.4), strict=True):
            chance = best.get(score, 0)
            label.setVisible(100 * chance > top)
            label.setText(f"↑ {percent(chance)} {'bust' if score == 0 else f'reach {score:,}'}")
            label.setPos(score + shift * GRID, top)
        self._read_out(self._cursor_at if self._cursor_at in best else 0)

    @Slot(object)
    def _on_mouse(self, position: QPointF) -> None:
        x = self.plot.getViewBox().mapSceneToView(position).x()
        self._read_out(min({0, *self._best, *self._compared}, key=lambda score: abs(score - x)))

    def _read_out(self, score: int) -> None:
        def describe(scores: Scores) -> str:
            exactly = percent(scores.get(score, 0))
            if score == 0:
                return f"{exactly} of turns end in a bust"
            return (
                f"{exactly} end on {score:,}, {percent(_at_least(scores, score))} on at least that"
            )

        self._cursor_at = score
        self._cursor.setPos(score)
        second = f"Compared (dots): {describe(self._compared)}" if self._compared else ""
        self.readout.setText(f"Best six (bars): {describe(self._best)}\n{second}")


def _at_least(scores: Scores, floor: int) -> float:
    return sum(chance for score, chance in scores.items() if score >= floor)


def _last_likely(scores: Scores) -> int:
    """Where the plot can end without hiding more than a negligible tail."""
    tail = 0.0
    for score in sorted(scores, reverse=True):
        tail += scores[score]
        if tail > _NEGLIGIBLE_TAIL:
            return score
    return 0
