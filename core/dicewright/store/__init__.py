"""The user's own work, in one SQLite file. Internal: the file is promised, this code is not."""

from dicewright.store._store import Store, StoreError

__all__ = ["Store", "StoreError"]
