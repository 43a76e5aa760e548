"""Data files that ship with Dicewright. Internal: not part of the public library."""

from collections.abc import Iterator
from importlib.resources import files


def read_bytes(name: str) -> bytes:
    """The contents of a bundled file, such as ``kcd2/dice.csv``."""
    return files(__name__).joinpath(*name.split("/")).read_bytes()


def names_in(folder: str) -> Iterator[str]:
    """Every bundled file below a folder, as ``read_bytes`` names it."""
    for each in files(__name__).joinpath(*folder.split("/")).iterdir():
        yield from names_in(f"{folder}/{each.name}") if each.is_dir() else [f"{folder}/{each.name}"]
