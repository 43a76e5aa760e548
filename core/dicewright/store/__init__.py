"""The user's own work, in one SQLite file. Internal: the file is promised, this code is not."""

from dicewright.store._journal import Filter, JournalStore, Role, SavedRoll
from dicewright.store._store import Document, Store, StoreError

__all__ = ["Document", "Filter", "JournalStore", "Role", "SavedRoll", "Store", "StoreError"]
