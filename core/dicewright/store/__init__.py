"""The user's own work, in one SQLite file. Internal: the file is promised, this code is not."""

from dicewright.store._store import Document, Store, StoreError

__all__ = ["Document", "Store", "StoreError"]
