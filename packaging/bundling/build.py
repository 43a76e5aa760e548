"""The steps from the source to an archive."""

import shutil
import struct
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize
from PySide6.QtGui import QImageReader

from bundling import DIST, HERE, WORK, BundleError, licences, linux
from bundling.layout import LINUX, MACOS, THIS, pack, size_of
from dicewright_resources import read_bytes


def main() -> None:
    if THIS is LINUX:
        linux.require_tools()
    WORK.mkdir(exist_ok=True)
    draw_icon(WORK / THIS.icon)
    shutil.rmtree(WORK / "licences", ignore_errors=True)
    # PyInstaller's own code starts the program, but none of what it depends on is included.
    packages = [*licences.dependencies_of("dicewright"), distribution("pyinstaller")]
    licences.gather(WORK / "licences", packages)
    _freeze()
    folder = DIST / THIS.folder
    if THIS is not MACOS:
        shutil.copytree(WORK / "licences", folder / THIS.licences)
    if THIS is LINUX:
        linux.slim(folder)
        licences.gather_system(linux.system_libraries(folder), folder / THIS.licences)
        linux.add_desktop_entry(folder, WORK / THIS.icon)
    pack(THIS, folder, THIS.archive)
    packed, unpacked = THIS.archive.stat().st_size, size_of(folder)
    print(f"{THIS.archive}: {packed / 1e6:.1f} MB, and {unpacked / 1e6:.1f} MB unpacked")


def draw_icon(path: Path) -> None:
    """In the format that its suffix names."""
    drawing = QBuffer()
    drawing.setData(QByteArray(read_bytes("icons/dicewright.svg")))
    reader = QImageReader(drawing)
    is_icns = path.suffix == ".icns"
    side = 512 if is_icns else 256
    reader.setScaledSize(QSize(side, side))
    if not reader.read().save(str(picture := path.with_suffix(".png") if is_icns else path)):
        raise BundleError(f"Qt could not write {picture.name}.")
    if is_icns:  # Qt's own writer makes a table of contents that even Qt calls corrupt.
        png = picture.read_bytes()
        sizes = struct.pack(">4sI4sI", b"icns", 16 + len(png), b"ic09", 8 + len(png))
        path.write_bytes(sizes + png)


def _freeze() -> None:
    places = ["--distpath", str(DIST), "--workpath", str(WORK / "pyinstaller")]
    options = ["--noconfirm", "--clean", "--log-level=WARN", *places]
    command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "dicewright.spec")]
    if subprocess.call(command, cwd=HERE.parent):
        raise BundleError("PyInstaller failed.")
