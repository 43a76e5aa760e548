"""The small window that holds the board over the game."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from dicewright_desktop.settings import COMPACT_GEOMETRY, Settings
from dicewright_desktop.widgets.layouts import stacked

_SIZE = QSize(440, 450)
_EDGE = 40


class CompactWindow(QWidget):
    """It has no parent, or it would be minimised with the main window."""

    closed = Signal()

    def __init__(self, content: QWidget, panel: QWidget, settings: Settings) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        self._settings = settings
        self.setWindowTitle("Dicewright Advisor")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        stacked(content, parent=self).setContentsMargins(6, 6, 6, 6)
        restored = self.restoreGeometry(settings.get(COMPACT_GEOMETRY))
        if not restored or not QGuiApplication.screenAt(self.geometry().center()):
            room = panel.screen().availableGeometry()
            self.resize(_SIZE)
            self.move(room.right() - _SIZE.width() - _EDGE, room.top() + _EDGE)
        owner: QWidget | None = panel
        while owner and not isinstance(owner, QMainWindow):
            owner = owner.parentWidget()
        if owner:
            owner.installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.close()
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.set(COMPACT_GEOMETRY, self.saveGeometry())
        self.closed.emit()
        super().closeEvent(event)
