"""The bundle's logic. ``launch.py bundle`` and ``smoke`` build and try the real thing."""

import ast
import configparser
import ctypes
import os
import pkgutil
import shlex
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest
from PySide6.QtGui import QImage

from bundling import HERE, BundleError, build, contents, elf, icu, layout, licences, linux, smoke
from dicewright_resources import names_in

needs_binutils = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, elf.TOOLS)), reason="Linux and binutils"
)
FROM_SOURCE = {"platform": "offscreen", "frozen": False}


def test_every_module_and_resource_is_collected():
    modules = set(contents.own_modules())
    for package in contents.PACKAGES:
        found = {each.name for each in pkgutil.walk_packages([str(package)], f"{package.name}.")}
        assert {name for name in found if not name.endswith("__main__")} <= modules
    data = {f"{folder}/{Path(file).name}" for file, folder in contents.own_data()}
    assert {f"dicewright_resources/{name}" for name in names_in("tables")} <= data
    assert "dicewright_resources/docs/window.md" in data
    assert not [name for name in data if name.endswith((".py", ".pyc"))]


def test_the_source_imports_nothing_that_is_left_out():
    imported = set()
    for path in (path for package in contents.PACKAGES for path in package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {f"{prefix}{alias.name}." for alias in node.names}
    assert any(name.startswith("scipy.sparse.") for name in imported)
    left_out = tuple(f"{name}." for name in contents.UNUSED_MODULES)
    assert [name for name in imported if name.startswith(left_out)] == []


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\plugins\\styles\\qmodernwindowsstyle.dll", True),
        ("PySide6\\plugins\\imageformats\\qsvg.dll", True),
        ("PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets", True),
        ("dicewright_resources/kcd2/dice.csv", True),
        ("rapidfuzz/fuzz_cpp.cpython-311-x86_64-linux-gnu.so", True),
        ("rapidfuzz/fuzz_cpp_x86_64_v3.cpython-311-x86_64-linux-gnu.so", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/tls/libqopensslbackend.so", False),
        ("PySide6\\translations\\qt_de.qm", False),
        ("PySide6\\opengl32sw.dll", False),
        ("PySide6\\Qt6Quick.dll", False),
        ("PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml", False),
        ("QtQml", False),
    ],
)
def test_which_files_are_kept(name, wanted):
    assert contents.is_wanted(name) == wanted


def test_libraries_are_kept_only_if_something_leads_to_them():
    needs = {
        "libpython3.11.so.1.0": [],
        "QtGui.abi3.so": ["libQt6Gui.so.6"],
        "libQt6Gui.so.6": ["libfontconfig.so.1", "libstdc++.so.6"],
        "plugins/platforms/libqxcb.so": ["libxcb-cursor.so.0", "libxcb.so.1"],
        "libfontconfig.so.1": ["libpng16.so.16"],
        "libQt6Quick.so.6": ["libQt6Gui.so.6", "libQt6Qml.so.6"],
    }
    needs |= {name: [] for names in needs.values() for name in names if name not in needs}
    unused = linux.unused({Path(name): set(names) for name, names in needs.items()})
    assert {path.name.split(".")[0] for path in unused} == {
        *("libfontconfig", "libpng16", "libstdc++", "libxcb", "libQt6Quick", "libQt6Qml")
    }


def test_icu_data_is_cut_down_and_stays_aligned():
    header = struct.pack("=H", 32) + b"\xda\x27" + bytes(8) + b"CmnD" + bytes(16)
    kept = ["coll/sv.res", "en_US.res", "res_index.res", "root.res", "zoneinfo64.res"]
    names = sorted([*kept, "cs_CZ.res", "ibm-37_P100-1995.cnv", "zone/en.res"])
    archive = icu.write_archive(header, {f"icudt73l/{name}": name.encode() for name in names})
    header_after, items = icu.read_archive(slim := icu.slimmed(archive))
    assert header_after == header
    assert items == {f"icudt73l/{name}": name.encode().ljust(16, b"\0") for name in kept}
    assert slim.index(b"\0coll/sv.res") % 16 == 15
    with pytest.raises(BundleError, match="ICU"):
        icu.slimmed(b"something else entirely")


@needs_binutils
def test_a_library_of_data_loads_after_it_is_stripped(tmp_path):
    path = tmp_path / "libdata.so.1"
    elf.write_library(path, ["first", "second"], b"sixteen bytes...")
    elf.strip(path)
    assert (ctypes.c_char * 16).in_dll(ctypes.CDLL(path), "second").raw == b"sixteen bytes..."
    assert elf.constants_of(path) == b"sixteen bytes..."
    assert {"first", "second"} <= elf.symbols_of(path, defined=True)
    assert "libQt6Core.so.6" in elf.needed_by(Path(PySide6.__file__).with_name("QtCore.abi3.so"))


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("system", [layout.LINUX, layout.WINDOWS, layout.MACOS])
def test_each_icon_is_drawn(tmp_path, system):
    build.draw_icon(tmp_path / system.icon)
    icon = QImage(str(tmp_path / system.icon))
    assert icon.width() >= 256
    assert icon.pixelColor(0, 0).alpha() == 0
    assert icon.pixelColor(icon.width() // 10, icon.height() // 2).name() == "#7a3d10"


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_the_archive_adds_itself_to_the_menu_from_wherever_it_is_unpacked(tmp_path):
    (folder := tmp_path / "Dicewright").mkdir()
    (folder / "dicewright").write_bytes(bytes(1000))
    (folder / "link").symlink_to("dicewright")
    assert layout.size_of(folder) == 1000 + len("dicewright")
    (tmp_path / "dicewright.png").touch()
    linux.add_desktop_entry(folder, tmp_path / "dicewright.png")
    layout.pack(layout.LINUX, folder, tmp_path / "it.tar.gz")
    moved = layout.unpack(layout.LINUX, tmp_path / "it.tar.gz", tmp_path / 'my "100%" games')
    assert (moved / "link").is_symlink()

    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path / "share")}
    subprocess.run([moved / "add-to-menu.sh"], env=environment, check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "share" / "applications" / "dicewright.desktop")
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    assert shlex.split(command) == [str(moved / "dicewright"), "%F"]
    assert list(tmp_path.glob(f"share/icons/*/*/apps/{entry['Desktop Entry']['Icon']}.png"))


def test_every_dependency_has_its_licence(tmp_path, monkeypatch):
    for name in ("LGPL-3", "GPL-3"):
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(licences, "GNU_FOLDERS", [tmp_path / "nowhere", tmp_path])
    packages = licences.dependencies_of("dicewright")
    licences.gather(tmp_path / "out", packages)
    names = {package.name for package in packages}
    assert {"numpy", "mdurl", "shiboken6"} <= names
    assert "pytest" not in names
    for name in (*names, "Python"):
        texts = [path.name for path in (tmp_path / "out" / name).rglob("*") if path.is_file()]
        assert any(text.startswith(("LICEN", "LGPL-3")) for text in texts), name
        assert f"\n{name} " in (tmp_path / "out" / "README.txt").read_text()


def test_the_smoke_test_passes_the_source_and_notices_each_wrong_answer(tmp_path):
    left_out = f"dict.fromkeys({contents.UNUSED_MODULES})"
    code = f"import runpy, sys; sys.modules.update({left_out}); runpy.run_module('bundling.entry')"
    environment = {**os.environ, "PYTHONPATH": str(HERE.parent)}
    report = smoke.try_out([sys.executable, "-c", code], environment, tmp_path / "run")
    assert smoke.faults(report, FROM_SOURCE) == []

    wrong = {
        "error": "ImportError",
        "exits": [0, -11],
        "platform": "minimal",
        "best_six": ["ordinary"] * 6,
        "mean": "10.5",
        "painted": 0.0,
        "total": "100",
        "rows": [],
        "drawn": "",
        "manual": [],
        "help": "",
        "output": "Traceback (most recent call last):",
    }
    found = smoke.faults(report | wrong, FROM_SOURCE)
    assert {fault.split(":")[0] for fault in found} == set(wrong)


def test_the_smoke_test_fails_a_program_that_does_nothing(tmp_path):
    report = smoke.try_out([sys.executable, "-c", ""], os.environ, tmp_path / "run")
    assert {"exits", "best_six", "mean", "faces", "rows"} <= {
        fault.split(":")[0] for fault in smoke.faults(report, FROM_SOURCE)
    }
