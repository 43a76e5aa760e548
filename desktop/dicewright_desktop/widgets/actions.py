"""Menu actions in one line."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence


def action(
    parent: QObject,
    text: str,
    run: Callable[[], object],
    shortcut: str | QKeySequence.StandardKey = "",
) -> QAction:
    made = QAction(text, parent)
    if isinstance(shortcut, str):
        made.setShortcut(shortcut)
    else:
        made.setShortcuts(shortcut)
    made.triggered.connect(lambda: run())
    return made
