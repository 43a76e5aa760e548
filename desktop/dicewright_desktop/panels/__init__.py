"""The dockable panels. They share only ``Services``, and never import each other."""

from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from dicewright_desktop.services import Services


class Panel(QWidget):
    title: ClassVar[str]

    attention_wanted = Signal()
    """Asks the window to show this panel and bring it to the front."""
    status_message = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setAccessibleName(self.title)
        self.services = services
        self.file_actions: list[QAction] = []
        self.edit_actions: list[QAction] = []

    def take_focus(self) -> None:
        """Moves the keyboard to where the player would start."""
        self.focusNextChild()
