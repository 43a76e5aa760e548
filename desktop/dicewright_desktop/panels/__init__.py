"""The dockable panels. They share only ``Services``, and never import each other."""

from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from dicewright_desktop.services import Services
from dicewright_desktop.sources import Importer
from dicewright_desktop.widgets.document_bar import DocumentBar


class Panel(QWidget):
    title: ClassVar[str]

    attention_wanted = Signal()
    """Asks the window to show this panel and bring it to the front."""
    status_message = Signal(str)
    import_wanted = Signal(object)
    """Hands the window some ``Source`` objects, for whichever panels recognise them."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setAccessibleName(self.title)
        self.services = services
        self.file_actions: list[QAction] = []
        self.edit_actions: list[QAction] = []
        self.importer: Importer | None = None

    def take_in(self, bar: DocumentBar[Any]) -> None:
        """Makes the bar's commands, messages and imports those of this panel."""
        self.importer = bar.importer
        self.file_actions += bar.file_actions
        self.edit_actions.append(bar.copy_action)
        bar.attention_wanted.connect(self.attention_wanted)
        bar.status_message.connect(self.status_message)
        bar.import_wanted.connect(self.import_wanted)

    def take_focus(self) -> None:
        """Moves the keyboard to where the player would start."""
        self.focusNextChild()
