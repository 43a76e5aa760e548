"""Data files that ship with Dicewright. Internal: not part of the public library."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


def read_bytes(name: str) -> bytes:
    """The contents of a bundled file, such as ``kcd2/dice.csv``."""
    return files(__name__).joinpath(*name.split("/")).read_bytes()


def names_in(folder: str) -> Iterator[str]:
    """Every bundled file below a folder, as ``read_bytes`` names it."""
    for each in files(__name__).joinpath(*folder.split("/")).iterdir():
        yield from names_in(f"{folder}/{each.name}") if each.is_dir() else [f"{folder}/{each.name}"]


def manual_names() -> list[str]:
    """The pages and pictures of the manual."""
    folder = _manual()
    return [each.name for each in folder.iterdir() if each.is_file()] if folder.is_dir() else []


def read_manual(name: str) -> bytes:
    return _manual().joinpath(name).read_bytes()


def _manual() -> Traversable:
    """A wheel or a bundle has docs/ inside this package. A checkout has it at its root."""
    packed, package = files(__name__).joinpath("docs"), Path(__file__).parent
    in_checkout = package.parent.name == "resources" and not packed.is_dir()
    return package.parents[1] / "docs" if in_checkout else packed
