"""What the panels share. It is handed to each; nothing is global."""

from typing import Self

from PySide6.QtGui import QUndoStack

from dicewright.store import Store
from dicewright_desktop.inventories import Inventories
from dicewright_desktop.jobs import JobRunner
from dicewright_desktop.paths import database_file, settings_file
from dicewright_desktop.settings import Settings


class Services:
    def __init__(self) -> None:
        self.settings = Settings(settings_file())
        self.store = Store(database_file())
        self.undo = QUndoStack()
        self.jobs = JobRunner()
        self.inventories = Inventories(self.store, self.settings, self.undo)

    @property
    def notices(self) -> list[str]:
        """What went wrong while the user's data was being opened."""
        return self.store.notices + self.inventories.notices

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.jobs.close()
        self.inventories.save()
        self.settings.save()
        self.store.close()
