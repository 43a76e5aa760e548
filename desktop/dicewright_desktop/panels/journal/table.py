"""The table of entries, whose cells have a quieter second line."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from dicewright.luck._entry import Entry
from dicewright_desktop.panels.journal.model import Entries

_WIDEST = ("00 May", "Wilhelmina", "", "Defender down", "Outcome", "<0.01%")
_PADDING = 4


class _TwoLines(QStyledItemDelegate):
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        palette, metrics = option.palette, option.fontMetrics
        pens = [palette.text(), palette.placeholderText()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, palette.highlight())
            pens = [palette.highlightedText()] * 2
        lines, height = index.data().split("\n"), metrics.lineSpacing()
        top = option.rect.top() + (option.rect.height() - height * len(lines)) // 2
        box = QRect(option.rect.left() + _PADDING, top, option.rect.width() - _PADDING - 2, height)
        for line, pen in zip(lines, pens, strict=False):
            painter.setPen(pen.color())
            painter.drawText(box, 0, metrics.elidedText(line, option.textElideMode, box.width()))
            box.translate(0, height)


class EntryTable(QTableView):
    delete_pressed = Signal()

    def __init__(self, entries: Entries) -> None:
        super().__init__(showGrid=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._entries = entries
        self.setAccessibleName("Rolls")
        self.setModel(entries)
        self.setItemDelegate(_TwoLines(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(100)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().lineSpacing() + 6)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for column, widest in enumerate(_WIDEST):
            header.resizeSection(column, self.fontMetrics().horizontalAdvance(widest) + 9)
        header.setSectionResizeMode(_WIDEST.index(""), QHeaderView.ResizeMode.Stretch)

    @property
    def chosen(self) -> list[Entry]:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self._entries.entries[row] for row in rows]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit()
        else:
            super().keyPressEvent(event)
