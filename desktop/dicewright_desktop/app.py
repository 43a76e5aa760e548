"""``dicewright [FILE...]``: starts the app."""

import argparse
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from dicewright import __version__
from dicewright_desktop.crash import CrashHandler
from dicewright_desktop.paths import data_folder
from dicewright_desktop.services import Services
from dicewright_desktop.theme import Theme
from dicewright_desktop.window.main_window import MainWindow
from dicewright_resources import read_bytes


def main() -> int:
    parser = argparse.ArgumentParser(prog="dicewright", description="An offline dice companion.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files to import")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    files = parser.parse_args().files

    app = QApplication(sys.argv[:1])
    app.setApplicationName("Dicewright")
    app.setApplicationVersion(__version__)
    # Python's own handler would wait for the next event. Work is saved as it changes.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with CrashHandler(data_folder()) as crashes, Services() as services:
        window = open_window(app, services)
        window.open_files(files)
        crashes.offer_last_crash()
        gc.freeze()  # Start-up's objects live for good; skipping them keeps collections short.
        return app.exec()


def open_window(app: QApplication, services: Services) -> MainWindow:
    icon = QPixmap()
    icon.loadFromData(read_bytes("icons/dicewright.svg"))
    app.setWindowIcon(QIcon(icon))
    theme = Theme(services.settings)
    window = MainWindow(services)
    theme.setParent(window)
    window.show()
    window.show_notices(services.notices)
    return window
