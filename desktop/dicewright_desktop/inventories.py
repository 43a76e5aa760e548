"""The named inventories. Every change is saved at once and can be undone."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple
from uuid import uuid4

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from dicewright import InputError
from dicewright._errors import MAX_NAME_LENGTH
from dicewright.farkle import Inventory, read_inventory, write_inventory
from dicewright.store import Document, Store, StoreError
from dicewright_desktop.settings import CURRENT_INVENTORY, Settings

_KIND = "inventory"
_SET_ASIDE_KIND = "unreadable inventory"


class _Entry(NamedTuple):
    name: str
    inventory: Inventory


@dataclass(frozen=True, slots=True)
class _State:
    """What one key holds, and which inventory is then shown."""

    key: str
    entry: _Entry | None
    shown: str


class _Change(QUndoCommand):
    def __init__(
        self, text: str, apply: Callable[[_State], None], before: _State, after: _State
    ) -> None:
        super().__init__(text.replace("&", "&&"))  # The text goes into a menu.
        self._apply, self._before, self._after = apply, before, after

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)


class Inventories(QObject):
    changed = Signal()
    conflict = Signal(str)
    save_problem = Signal(str)
    """Why changes are not being saved, or "" once they are again."""

    def __init__(self, store: Store, settings: Settings, undo: QUndoStack) -> None:
        super().__init__()
        self._store, self._settings, self._undo = store, settings, undo
        self._unsaved: set[str] = set()
        self._last_seen: dict[str, bytes] = {}
        self.notices: list[str] = []
        self._entries = self._load() or {uuid4().hex: _Entry("My dice", Inventory())}
        remembered = settings.get(CURRENT_INVENTORY)
        self.key = remembered if remembered in self._entries else next(iter(self._entries))

    @property
    def current(self) -> Inventory:
        return self._entries[self.key].inventory

    @property
    def name(self) -> str:
        return self._entries[self.key].name

    def names(self) -> dict[str, str]:
        """Names by key, in alphabetical order."""
        pairs = ((key, entry.name) for key, entry in self._entries.items())
        return dict(sorted(pairs, key=lambda pair: pair[1].casefold()))

    def unused_name(self, wish: str) -> str:
        stem = "".join(filter(str.isprintable, wish)).strip()[: MAX_NAME_LENGTH - 5] or "Inventory"
        taken = set(self.names().values())
        candidates = (stem if n == 1 else f"{stem} {n}" for n in count(1))
        return next(name for name in candidates if name not in taken)

    def select(self, key: str) -> None:
        self.key = key
        self._settings.set(CURRENT_INVENTORY, key)
        self.changed.emit()

    def edit(self, text: str, inventory: Inventory) -> None:
        self._push(text, _State(self.key, _Entry(self.name, inventory), self.key))

    def rename(self, name: str) -> None:
        self._push("rename inventory", _State(self.key, _Entry(name, self.current), self.key))

    def add(self, text: str, name: str, inventory: Inventory) -> None:
        key = uuid4().hex
        self._push(text, _State(key, _Entry(self.unused_name(name), inventory), key))

    def delete(self) -> None:
        """The last inventory is emptied instead, so that there is always one to edit."""
        others = [key for key in self.names() if key != self.key]
        if others:
            self._push(f"delete {self.name}", _State(self.key, None, others[0]))
        else:
            self.edit(f"delete {self.name}", Inventory())

    def save(self) -> None:
        """Writes what has changed, including whatever an earlier attempt could not."""
        try:
            stored = {each.key: each for each in self._store.documents(_KIND)}
            for key in sorted(self._unsaved):
                if key in stored:
                    self._rescue(stored[key])
                self._write(key)
                self._unsaved.remove(key)
        except StoreError as error:
            self.save_problem.emit(str(error))
        else:
            self.save_problem.emit("")

    def _write(self, key: str) -> None:
        if entry := self._entries.get(key):
            body = write_inventory(entry.inventory)
            self._store.put(_KIND, key, entry.name, body)
            self._last_seen[key] = body.encode()
        else:
            self._store.delete(_KIND, key)

    def _rescue(self, stored: Document) -> None:
        """Before a document is replaced, keeps whatever in it this window has not shown."""
        inventory, problems = _read(stored)
        if problems:
            body = stored.body.decode(errors="replace")
            self._store.put(_SET_ASIDE_KIND, uuid4().hex, stored.name, body)
        if stored.body != self._last_seen.get(stored.key):
            key, name = uuid4().hex, self.unused_name(f"{stored.name[:40]} (other window)")
            self._entries[key] = _Entry(name, inventory)
            self._write(key)
            self.conflict.emit(
                f"Another window also changed this inventory. Its dice are in “{name}”."
            )

    def _push(self, text: str, after: _State) -> None:
        before = _State(after.key, self._entries.get(after.key), self.key)
        if before.entry != after.entry:
            self._undo.push(_Change(text, self._apply, before, after))

    def _apply(self, state: _State) -> None:
        if state.entry is None:
            del self._entries[state.key]
        else:
            self._entries[state.key] = state.entry
        self._unsaved.add(state.key)
        self.save()
        self.select(state.shown)

    def _load(self) -> dict[str, _Entry]:
        entries = {}
        try:
            documents = self._store.documents(_KIND)
        except StoreError as error:
            self.notices.append(str(error))
            documents = []
        for document in documents:
            inventory, problems = _read(document)
            if problems:
                self.notices.append(
                    " ".join([f"“{document.name}” cannot be read whole.", *problems])
                )
            entries[document.key] = _Entry(document.name, inventory)
            self._last_seen[document.key] = document.body
        return entries


def _read(document: Document) -> tuple[Inventory, tuple[str, ...]]:
    try:
        return read_inventory(document.body)
    except InputError as error:
        return Inventory(), (str(error),)
