"""Inventories in and out: files, drops and the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Slot
from PySide6.QtWidgets import QApplication, QFileDialog

from dicewright import InputError
from dicewright._files import write_atomically
from dicewright._words import counted
from dicewright.farkle import Inventory, read_inventory, write_inventory
from dicewright.farkle._inventory_file import read_inventory_file
from dicewright_desktop.panels import Panel
from dicewright_desktop.settings import FILE_FOLDER
from dicewright_desktop.widgets.notice import Notice
from dicewright_desktop.widgets.text import Tone

_FILTER = "Inventories (*.json);;All files (*)"
_MOST_DETAILS = 200

# What to call it in a message, what to name the inventory, and how to read it.
_Source = tuple[str, str, Callable[[], tuple[Inventory, tuple[str, ...]]]]


def summarise(inventory: Inventory) -> str:
    dice = counted(sum(inventory.dice.values()), "die", "dice")
    return f"{dice} and {counted(len(inventory.badges), 'badge', 'badges')}"


class Transfer(QObject):
    def __init__(self, panel: Panel, notice: Notice) -> None:
        super().__init__(panel)
        self._panel, self._notice = panel, notice
        self._services, self._inventories = panel.services, panel.services.inventories
        notice.undo_clicked.connect(self._services.undo.undo)
        # After any other step, the notice's Undo would undo the wrong thing.
        self._services.undo.indexChanged.connect(notice.hide)

    def choose_files(self) -> None:
        folder = self._services.settings.get(FILE_FOLDER)
        names, _ = QFileDialog.getOpenFileNames(self._panel, "Import inventory", folder, _FILTER)
        if names:
            self._services.settings.set(FILE_FOLDER, str(Path(names[0]).parent))
            self.import_files([Path(name) for name in names])

    def import_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self._import([(p.name, p.stem, partial(read_inventory_file, p)) for p in paths])

    def import_data(self, data: QMimeData) -> None:
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.import_files(files)
        else:
            text = data.urls()[0].toString() if data.urls() else data.text()
            self._import([("The text", "Imported", partial(read_inventory, text))])

    @Slot()
    def paste(self) -> None:
        self.import_data(QApplication.clipboard().mimeData() or QMimeData())

    def export(self) -> None:
        settings = self._services.settings
        stem = "".join(c if c.isalnum() or c in " -_" else "_" for c in self._inventories.name)
        suggestion = str(Path(settings.get(FILE_FOLDER) or Path.home()) / f"{stem}.json")
        name, _ = QFileDialog.getSaveFileName(self._panel, "Export inventory", suggestion, _FILTER)
        if not name:
            return
        path = Path(name)
        try:
            write_atomically(path, write_inventory(self._inventories.current))
        except InputError as error:
            self._notice.say(str(error), "warning")
            self._panel.attention_wanted.emit()
        else:
            settings.set(FILE_FOLDER, str(path.parent))
            self._panel.status_message.emit(f"Exported {path.name}.")

    def copy(self) -> None:
        QApplication.clipboard().setText(write_inventory(self._inventories.current))
        self._panel.status_message.emit(f"Copied “{self._inventories.name}”.")

    def _import(self, sources: Sequence[_Source]) -> None:
        read, problems = [], []
        for label, name, reader in sources:
            try:
                inventory, warnings = reader()
            except InputError as error:
                problems.append(f"{label}: {error}")
                continue
            problems += [f"{label}: {each}" if len(sources) > 1 else each for each in warnings]
            if inventory != Inventory():
                read.append((name, inventory))
            elif not warnings:
                problems.append(f"{label}: It holds no dice or badges.")
        if len(problems) > _MOST_DETAILS:
            problems[_MOST_DETAILS:] = [f"And {len(problems) - _MOST_DETAILS:,} more."]

        if read:
            self._store(read)
            what = (
                f"{summarise(read[0][1])} into “{self._inventories.name}”"
                if len(read) == 1
                else f"{len(read)} inventories"
            )
            ending = ". Some things were left out:" if problems else "."
            tone: Tone = "warning" if problems else "good"
            self._notice.say(f"Imported {what}{ending}", tone, problems, undoable=True)
        else:
            self._notice.say("Nothing was imported.", "warning", problems)
        self._panel.attention_wanted.emit()

    def _store(self, read: Sequence[tuple[str, Inventory]]) -> None:
        """One step to undo. An import fills an empty inventory, and never overwrites another."""
        self._services.undo.beginMacro("import")
        for name, inventory in read:
            if self._inventories.current == Inventory():
                self._inventories.edit("import", inventory)
            else:
                self._inventories.add("import", name, inventory)
        self._services.undo.endMacro()
