"""Data files that ship with Dicewright. Internal: not part of the public library."""

from importlib.resources import files


def read_bytes(name: str) -> bytes:
    """The contents of a bundled file, such as ``kcd2/dice.csv``."""
    return files(__name__).joinpath(*name.split("/")).read_bytes()
