"""Finishes the Linux bundle: takes out what nothing loads, and adds the desktop entry."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from bundling import HERE, BundleError, elf, icu

# Every desktop has these, and an older copy would break its graphics drivers or fonts.
# libxkbcommon is not among them, because it must match the libxkbcommon-x11 that is bundled.
_FROM_THE_SYSTEM = re.compile(
    r"lib(stdc\+\+|gcc_s|z|GL\w*|EGL|drm|gbm|X11(-xcb)?|xcb|wayland-\w+|fontconfig"
    r"|freetype|g(lib|thread|io|object|module)-2\.0|dbus-1|expat|uuid)\.so"
)


def require_tools() -> None:
    if missing := [tool for tool in elf.TOOLS if not shutil.which(tool)]:
        raise BundleError(f"Install binutils first. These are missing: {', '.join(missing)}.")


def slim(folder: Path) -> None:
    inside = folder / "_internal"
    _replace_second_blas(inside)
    for path in inside.glob("PySide6/Qt/lib/libicudata.so.*"):
        symbols = {name for name in elf.symbols_of(path, defined=True) if name.startswith("icudt")}
        elf.write_library(path, symbols, icu.slimmed(elf.constants_of(path)))
    needs = {path: elf.needed_by(path) for path in _binaries(inside)}
    for path in unused(needs):
        path.unlink()
    for link in inside.rglob("*"):
        if link.is_symlink() and not link.exists():
            link.unlink()
    for path in _binaries(inside):
        elf.strip(path)
    for path in inside.glob("scipy.libs/*"):
        if (twin := inside / "numpy.libs" / path.name).exists():  # A name holds its file's hash.
            path.unlink()
            path.symlink_to(Path("..", "numpy.libs", twin.name))


def unused(needs: Mapping[Path, set[str]]) -> set[Path]:
    """The libraries that neither Python, a module nor a Qt plugin leads to."""
    waiting = [path for path in needs if _is_loaded_by_name(path)]
    left = set(needs) - set(waiting)
    while waiting:
        names = {name for name in needs[waiting.pop()] if not _FROM_THE_SYSTEM.match(name)}
        found = {path for path in left if path.name in names}
        left -= found
        waiting += found
    return left


def system_libraries(folder: Path) -> list[str]:
    """Those that were copied from this machine, and not from a wheel."""
    found = (folder / "_internal").glob("lib*.so*")
    return sorted(path.name for path in found if not path.is_symlink())


def add_desktop_entry(folder: Path, icon: Path) -> None:
    for source in (icon, HERE / "dicewright.desktop", HERE / "add-to-menu.sh"):
        shutil.copy(source, folder)
    (folder / "add-to-menu.sh").chmod(0o755)


def _binaries(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*.so*") if ".so" in path.suffixes and _is_file(path)]


def _is_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _is_loaded_by_name(path: Path) -> bool:
    is_library = path.name.startswith("lib") and not path.name.startswith("libpython")
    return not is_library or "plugins" in path.parts[-3:-2]


def _replace_second_blas(inside: Path) -> None:
    """scipy.special links a whole OpenBLAS for ellipsoidal harmonics, which no dice need."""
    for library in inside.glob("scipy.libs/libscipy_openblas*"):
        users = [path for path in _binaries(inside) if library.name in elf.needed_by(path)]
        wanted = {name for path in users for name in elf.symbols_of(path, defined=False)}
        wanted &= elf.symbols_of(library, defined=True)
        if wanted <= {"scipy_dstevr_"}:  # If anything else uses it, it stays.
            elf.write_library(library, wanted, bytes(16))
