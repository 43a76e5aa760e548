"""What goes into the bundle on every system, and what is left out."""

import re
from collections.abc import Iterator
from pathlib import Path

from bundling import ROOT

PACKAGES = (
    ROOT / "core" / "dicewright",
    ROOT / "desktop" / "dicewright_desktop",
    ROOT / "resources" / "dicewright_resources",
)

_UNUSED_PARTS = {
    "scipy.": "cluster constants datasets differentiate fft fftpack integrate interpolate io "
    "linalg ndimage odr optimize signal sparse.csgraph sparse.linalg spatial "
    "special.cython_special stats",
    "PySide6.Qt": "DBus Designer Help OpenGL OpenGLWidgets PrintSupport Qml Quick QuickWidgets "
    "Sql UiTools Xml",
    "pyqtgraph.": "examples jupyter opengl",
}
# Optional imports would otherwise pull these in. A test holds the source to this list.
UNUSED_MODULES = (
    *(prefix + name for prefix, names in _UNUSED_PARTS.items() for name in names.split()),
    *("_ssl", "ssl", "_hashlib", "tkinter", "_tkinter", "readline", "curses", "pydoc_data"),
    *("asyncio", "doctest", "pdb", "typing_extensions"),
    # Tools of the build environment, which libraries use if they find them.
    *("_pytest", "pytest", "hypothesis", "mypy", "pygments", "rich", "setuptools", "PyInstaller"),
)

_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland[\w-]*|windows|cocoa)\."
    r"|imageformats/(lib)?qsvg\."
    r"|platformthemes/libqxdgdesktopportal\."
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|wayland-shell-integration/libxdg-shell\."
    r"|(iconengines|styles|wayland-decoration-client)/"
)
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/"
    r"|[^/]+\.dist-info/licenses/"  # They are gathered in one place.
    r"|pyqtgraph/icons/peegee/"
    r"|(.*/)?opengl32sw\.dll"
    r"|(.*/)?Qt6?(Pdf|Qml|Quick|VirtualKeyboard)\w*\.(dll|framework)"
    r"|Qt(Pdf|Qml|Quick|VirtualKeyboard)\w*$"  # macOS links to each framework from the top.
    r"|rapidfuzz/.*_(avx2|sse2|x86_64_v\d)\."  # It falls back on its plain build.
)


def is_wanted(name: str) -> bool:
    """Of a file that PyInstaller has collected, by its path in the bundle."""
    name = name.replace("\\", "/")
    if plugin := re.fullmatch(r"PySide6/(?:Qt/)?plugins/(.*)", name):
        return bool(_QT_PLUGINS.match(plugin[1]))
    return not _UNUSED_FILES.match(name)


def own_modules() -> Iterator[str]:
    """All of them, so that none is missed for being imported late."""
    for package, path in _own_files():
        if path.suffix == ".py" and path.stem != "__main__":
            dotted = ".".join(path.relative_to(package.parent).with_suffix("").parts)
            yield dotted.removesuffix(".__init__")


def own_data() -> Iterator[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    for package, path in _own_files():
        if path.suffix != ".py":
            yield str(path), path.parent.relative_to(package.parent).as_posix()
    for path in manual_files():
        yield str(path), "dicewright_resources/docs"


def manual_files() -> list[Path]:
    return sorted(path for path in (ROOT / "docs").iterdir() if path.is_file())


def _own_files() -> Iterator[tuple[Path, Path]]:
    for package in PACKAGES:
        for path in sorted(package.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield package, path
