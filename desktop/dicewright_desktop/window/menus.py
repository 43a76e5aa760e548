"""The menu bar, and the buttons that switch workspace."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QMessageBox, QToolButton

from dicewright import __version__
from dicewright_desktop.panels import Panel
from dicewright_desktop.services import Services
from dicewright_desktop.settings import THEME, Settings
from dicewright_desktop.widgets.actions import action
from dicewright_desktop.window.workspaces import Workspaces

_Key = QKeySequence.StandardKey
_THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
_ABOUT = f"""<h3>Dicewright {__version__}</h3>
<p>An offline dice companion. It never opens a network connection.</p>
<p>Face weights come from the game's item table, as published in muyuanjin/kcd2-mod-docs, and
from treyburn/farkle. Built with Qt for Python, pyqtgraph, NumPy, SciPy and RapidFuzz.</p>
<p>Not affiliated with Warhorse Studios, the makers of Kingdom Come: Deliverance II.</p>"""


def build_menus(
    window: QMainWindow,
    services: Services,
    panels: Iterable[Panel],
    docks: Mapping[str, QDockWidget],
    workspaces: Workspaces,
) -> None:
    file, edit, view, help_menu = (
        window.menuBar().addMenu(title) for title in ("&File", "&Edit", "&View", "&Help")
    )
    undo = services.undo.createUndoAction(window, "&Undo")
    undo.setShortcuts(_Key.Undo)
    redo = services.undo.createRedoAction(window, "&Redo")
    redo.setShortcuts(_Key.Redo)
    edit.addActions([undo, redo])
    for panel in panels:
        edit.addSeparator()
        edit.addActions(panel.edit_actions)
        file.addActions(panel.file_actions)
    file.addSeparator()
    file.addAction(action(window, "&Quit", window.close, "Ctrl+Q"))

    _add_workspaces(window, view, workspaces)
    view.addSeparator()
    view.addActions([dock.toggleViewAction() for dock in docks.values()])
    view.addAction(action(window, "&Reset layout", workspaces.reset))
    view.addSeparator()
    _add_themes(view.addMenu("&Theme"), services.settings)

    about = partial(QMessageBox.about, window, "About Dicewright", _ABOUT)
    help_menu.addAction(action(window, "&About Dicewright", about))


def _add_workspaces(window: QMainWindow, menu: QMenu, workspaces: Workspaces) -> None:
    group = QActionGroup(menu)
    for number, workspace in enumerate(workspaces.all, 1):
        switch = partial(workspaces.switch, workspace)
        choice = action(group, workspace.title, switch, f"Ctrl+{number}")
        _offer(menu, group, choice, chosen=workspace is workspaces.current)
        button = QToolButton(autoRaise=True)
        button.setDefaultAction(choice)
        window.statusBar().addPermanentWidget(button)


def _add_themes(menu: QMenu, settings: Settings) -> None:
    group = QActionGroup(menu)
    for theme, title in _THEMES.items():
        choice = action(group, title, partial(settings.set, THEME, theme))
        _offer(menu, group, choice, chosen=theme == settings.get(THEME))


def _offer(menu: QMenu, group: QActionGroup, choice: QAction, *, chosen: bool) -> None:
    choice.setCheckable(True)
    choice.setChecked(chosen)
    menu.addAction(group.addAction(choice))
