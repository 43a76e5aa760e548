"""Writing a table in the app, beside how it reads."""

from collections.abc import Collection

import numpy as np
from dicewright.tables._reading import read_tables
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from dicewright._errors import MAX_NAME_LENGTH, InputError
from dicewright._words import counted, first_few
from dicewright.tables._library import Library
from dicewright.tables._odds import chances_of
from dicewright_desktop.panels.tables.preview import Preview
from dicewright_desktop.widgets.form_dialog import FormDialog
from dicewright_desktop.widgets.layouts import beside
from dicewright_desktop.widgets.name_dialog import free_name
from dicewright_desktop.widgets.text import Label

_HELP = (
    "One entry a line. For a dice table, start each with a range, as in “1-3 Wolves”. For "
    "frequencies, end each with a tag, as in “Rope :common:”. Inside an entry, 2d6 rolls, "
    "[red/green] picks one, and <<Weather>> draws from that table."
)


class TableEditor(FormDialog[tuple[str, str]]):
    def __init__(
        self, parent: QWidget, links: Library, draft: tuple[str, str], taken: Collection[str]
    ) -> None:
        super().__init__(parent, "Write a table")
        self._links, self._taken = links, taken
        self.name = QLineEdit(draft[0], maxLength=MAX_NAME_LENGTH)
        self.text = QPlainTextEdit(draft[1], tabChangesFocus=True)
        self.text.setAccessibleName("Entries")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview, self.notes = Preview(), Label(wrap=True)
        halves = beside(self.text, self.preview)
        for place, view in enumerate((self.text, self.preview)):
            view.setMinimumSize(360, 320)
            halves.setStretch(place, 1)
        self.form.addRow("&Name", self.name)
        for part in (Label(_HELP, tone="quiet", wrap=True), halves, self.notes):
            self.form.addRow(part)
        for signal in (self.name.textChanged, self.text.textChanged):
            signal.connect(self.check)
        self.text.setFocus()
        self.check()

    @property
    def draft(self) -> tuple[str, str]:
        return self.name.text(), self.text.toPlainText()

    def value(self) -> tuple[str, str]:
        name, text = self.draft
        self.preview.show_table(None, np.zeros(0), ())
        self.notes.clear()
        if not text.strip():
            raise InputError("Type some entries.")
        first, *others = read_tables(text, name)
        notes = self._links.notes_on(first)
        self.preview.show_table(first, chances_of(first), notes)
        more = [f"And {counted(len(others), 'more table', 'more tables')}."] * bool(others)
        self.notes.setText("\n".join([*first_few([str(note) for note in notes], 3), *more]))
        name = free_name(name, self._taken)
        if not all(part.strip(". ") for part in name.split("/")):
            raise InputError("A slash puts the table in a folder, so it needs a name on each side.")
        return name, text
